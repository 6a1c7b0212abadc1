"""Ears for the tests: what the mixer wrote."""

import contextlib
import wave
from pathlib import Path

import numpy as np

from tests.daemon import eventually
from tests.sound.measures import RATE


def children_of(pid):
    children = set()
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with contextlib.suppress(OSError):  # the thread has just ended
            children.update(map(int, (thread / "children").read_text().split()))
    return children


def pcm(path, from_s=0.0, length_s=None):
    """A mono 16-bit WAV's bytes, as the mixer passes them on at full volume."""
    with wave.open(str(path)) as file:
        file.setpos(round(from_s * RATE))
        return file.readframes(file.getnframes() if length_s is None else round(length_s * RATE))


def as_samples(raw):
    return np.frombuffer(raw[: len(raw) // 2 * 2], np.int16) / 32767


def as_pcm(samples):
    return np.rint(samples * 32767).astype(np.int16).tobytes()


def write_steps(path, hz, rate=RATE, step_s=0.5):
    """A stereo WAV that holds each of these pitches for a while."""
    pitch = np.repeat(hz, round(step_s * rate))
    tone = (8000 * np.sin(2 * np.pi * np.cumsum(pitch) / rate)).astype(np.int16)
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, rate, 0, "NONE", ""))
        file.writeframes(np.repeat(tone, 2).tobytes())
    return path


class Listener:
    def __init__(self, card):
        self.card = card
        self.healths = []
        self.voice_healths = []
        self._since = 0

    def wait_for(self, state):
        eventually(lambda: self.healths[-1].state == state)
        return self.healths[-1]

    def heard(self):
        return self.card.read_bytes()[self._since :] if self.card.exists() else b""

    def wait_to_hear(self, raw):
        """Returns the byte at which it began."""
        return eventually(lambda: self.heard().find(raw) + 1) - 1

    def wait_for_silence(self):
        """Forgets all that was heard before."""
        quiet = bytes(RATE // 2)
        eventually(lambda: self.heard().endswith(quiet))
        self._since += len(self.heard()) // 2 * 2 - len(quiet)

    def settle(self, state="ok"):
        """Lets the chime finish, so that what follows is heard alone."""
        self.wait_for(state)
        self.first_sound(0.01)
        self.wait_for_silence()
        return self

    def first_sound(self, length_s):
        def enough():
            samples = as_samples(self.heard())
            sounding = np.flatnonzero(samples)
            if len(sounding) and len(samples) - sounding[0] >= length_s * RATE:
                return [samples[sounding[0] :][: round(length_s * RATE)]]
            return None

        return eventually(enough)[0]
