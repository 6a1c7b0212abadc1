"""Background sound, streamed from its file and joined at any offset.

SDL seeks in a WAV by whole seconds only, so a WAV at the mixer's rate (ours, or a CD's) is cut
into pieces here and queued on a channel. Anything else is left to SDL's music player.
"""

import contextlib
import io
import math
import time
import wave
from pathlib import Path

from hardware.sdl import pygame
from hardware.speaker.protocol import RATE

PIECE_S = 2
FADE_OUT_MS = 40  # sharp, without a click


class Reel:
    """A WAV on a channel, one piece playing and one waiting."""

    def __init__(
        self, file: wave.Wave_read, channel: pygame.mixer.Channel, offset_s: float, endless: bool
    ) -> None:
        self._file = file
        self._channel = channel
        self._endless = endless
        first, length = round(offset_s * RATE), file.getnframes()
        file.setpos(first % length if endless else min(first, length))
        if piece := self._next_piece():
            channel.play(piece)
            self.feed()

    def feed(self) -> None:
        if self._channel.get_queue() is None and (piece := self._next_piece()):
            self._channel.queue(piece)

    def stop(self) -> None:
        # pygame starts the waiting piece when a channel stops, so it is swapped for silence.
        self._channel.queue(pygame.mixer.Sound(buffer=bytes(2)))
        if self._channel.get_volume():
            self._channel.fadeout(FADE_OUT_MS)
        else:
            self._channel.stop()  # SDL would not fade a muted channel, and it would play on
        self._file.close()

    def _next_piece(self) -> pygame.mixer.Sound | None:
        frame_bytes = self._file.getsampwidth() * self._file.getnchannels()
        frames = self._file.readframes(PIECE_S * RATE)
        while self._endless and (lacking := PIECE_S * RATE - len(frames) // frame_bytes):
            self._file.rewind()
            if not (more := self._file.readframes(lacking)):
                break
            frames += more
        if not frames:
            return None
        piece = io.BytesIO()  # as a WAV of its own, which SDL converts to the mixer's format
        with wave.open(piece, "wb") as writer:
            writer.setparams(self._file.getparams()._replace(nframes=0))
            writer.writeframes(frames)
        piece.seek(0)
        return pygame.mixer.Sound(file=piece)


class Music:
    """Any file that SDL can stream."""

    def __init__(self, path: Path, offset_s: float, endless: bool) -> None:
        pygame.mixer.music.load(path)
        with path.open("rb") as file:
            seeks_by_seconds = file.read(4) == b"RIFF"
        self._endless = endless
        self._from_s = math.ceil(offset_s) if seeks_by_seconds else offset_s
        self.due_at_s: float | None = time.monotonic() + self._from_s - offset_s
        self.feed()

    def feed(self) -> None:
        if self.due_at_s is None or time.monotonic() < self.due_at_s:
            return
        self.due_at_s = None
        try:
            pygame.mixer.music.play(-1 if self._endless else 0, start=self._from_s)
        except pygame.error:  # the offset is past the end
            if self._endless:
                pygame.mixer.music.play(-1)
            else:
                pygame.mixer.music.stop()

    def stop(self) -> None:
        pygame.mixer.music.unload()


def start_bed(
    path: Path, channel: pygame.mixer.Channel, offset_s: float, endless: bool
) -> Reel | Music:
    if file := _open_reel(path):
        return Reel(file, channel, offset_s, endless)
    return Music(path, offset_s, endless)


def check_bed(path: Path) -> None:
    """Raise now what `start_bed` would raise in the middle of a game."""
    if file := _open_reel(path):
        file.close()
    else:
        pygame.mixer.music.load(path)
        pygame.mixer.music.unload()


def _open_reel(path: Path) -> wave.Wave_read | None:
    with contextlib.suppress(wave.Error, EOFError, RuntimeError):
        file = wave.Wave_read(str(path))
        # At another rate each piece would be resampled alone, and the joins would click.
        if file.getframerate() == RATE and file.getnframes():
            return file
        file.close()
    return None
