"""Background sound, streamed from its file and joined at any offset.

SDL seeks in a WAV by whole seconds only, so the file is cut into pieces here and queued on a
channel. It is in the mixer's own format.
"""

import wave
from pathlib import Path

from hardware.sdl import pygame
from hardware.speaker.protocol import RATE

PIECE_S = 2
FADE_OUT_MS = 40  # sharp, without a click


class Reel:
    """A WAV on a channel, one piece playing and one waiting."""

    def __init__(
        self, path: Path, channel: pygame.mixer.Channel, offset_s: float, endless: bool
    ) -> None:
        self._file = wave.Wave_read(str(path))
        self._channel = channel
        self._endless = endless
        first, length = round(offset_s * RATE), self._file.getnframes()
        if not length:
            raise wave.Error("it is empty")
        self._file.setpos(first % length if endless else min(first, length))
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
        frames = bytearray(self._file.readframes(PIECE_S * RATE))
        while self._endless and (lacking := PIECE_S * RATE - len(frames) // 2):
            self._file.rewind()
            if not (more := self._file.readframes(lacking)):
                break
            frames += more
        return pygame.mixer.Sound(buffer=bytes(frames)) if frames else None
