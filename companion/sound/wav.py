"""Samples between -1 and 1, to and from mono 16-bit WAV."""

import wave
from collections.abc import Iterable
from pathlib import Path
from typing import IO

import numpy as np

from companion.sound.recipes.signals import Samples, samples
from hardware.speaker.protocol import RATE

FULL_SCALE = 32767


def write_wav(file: IO[bytes], blocks: Iterable[Samples], length: int = 0) -> None:
    """Given the true `length` in samples, the file need not be seekable."""
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, RATE, length, "NONE", ""))
        for block in blocks:
            writer.writeframesraw(np.rint(block * FULL_SCALE).astype(np.int16).tobytes())


def read_wav(path: Path, first: int = 0, count: int | None = None) -> Samples:
    """Up to `count` samples from the `first`, which wraps round the end of the file."""
    with wave.open(str(path)) as reader:
        reader.setpos(first % reader.getnframes())
        frames = reader.readframes(reader.getnframes() if count is None else count)
    return samples(np.frombuffer(frames, np.int16) / np.float32(FULL_SCALE))
