"""Turns any sound file into our own format, at our own loudness.

It runs as a worker, since its libraries are large: the daemon asks through `decoder.Decoder`.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

import av
import numpy as np

from companion.host.drafts import replacing
from companion.host.steady_file import SteadyFile
from companion.sound.catalogue import LONGEST_EFFECT_S
from companion.sound.decoder import Decode, Extract, Job, Kind, Mix
from companion.sound.export import mix_mission
from companion.sound.faults import Fault, reason
from companion.sound.piercing import make_piercing
from companion.sound.reading import is_bulky, read_blocks
from companion.sound.recipes import signals as s
from companion.sound.recipes.signals import Samples
from companion.sound.trimming import SILENCE, trim_effect, trim_scream
from companion.sound.wav import FULL_SCALE, write_wav
from companion.sound.worker import serve
from hardware.speaker.protocol import RATE

WINDOW = s.count(0.5)  # loudness is that of the loudest half second


class Level(NamedTuple):
    loudness: float  # as a root mean square
    peak: float
    squeeze: float  # how far peaks may be pressed down to reach that loudness
    read_s: int  # no more of a file is read
    trim: Callable[[Samples], Samples] | None = None


LEVELS: dict[Kind, Level] = {
    "effect": Level(0.1, s.EFFECT_PEAK, squeeze=1, read_s=60, trim=trim_effect),
    "scream": Level(0.25, s.SCREAM_PEAK, squeeze=3, read_s=60, trim=trim_scream),
    "bed": Level(0.06, s.BED_PEAK, squeeze=2, read_s=20 * 60),
    "demo": Level(0.25, s.BED_PEAK + s.SCREAM_PEAK, squeeze=1, read_s=20 * 60),
    "mission": Level(0.25, s.BED_PEAK + s.SCREAM_PEAK, squeeze=1, read_s=3 * 60 * 60 + 60),
}


def work(jobs: list[Job]) -> Iterator[Fault | None]:
    for job in jobs:
        try:
            with replacing(job.target) as draft, SteadyFile(draft) as file:
                match job:
                    case Decode():
                        decode(job.source, job.kind, file, may_be_silent=job.may_be_silent)
                    case Extract():
                        extract(job.source, job.kind, file)
                    case Mix():
                        write_wav(file, mix_mission(job.cues, job.ours))
        except Fault as fault:
            yield fault
        except OSError as error:
            yield Fault(job.source, "not_stored", why=reason(error))
        except av.error.PyAVCallbackError as error:  # from closing a FLAC after a write has failed
            yield Fault(job.source, "not_stored", why=reason(error.__context__ or error))
        else:
            yield None


def decode(source: Path, kind: Kind, file: IO[bytes], *, may_be_silent: bool = True) -> None:
    """Writes a WAV, and then levels it in place, so that a long track needs little memory.

    Raises Fault.
    """
    level = LEVELS[kind]
    blocks = read_blocks(source, level.read_s)
    if level.trim:
        whole = np.concatenate(list(blocks))
        sound = level.trim(whole)
        if len(whole) >= s.count(level.read_s):
            raise Fault(source, "too_long", seconds=level.read_s)
        if len(sound) > s.count(LONGEST_EFFECT_S + 0.1):
            raise Fault(source, "too_long", seconds=LONGEST_EFFECT_S)
        blocks = iter([make_piercing(sound) if kind == "scream" else sound])
    meter = _Meter()
    write_wav(file, map(meter.measure, blocks))
    if meter.peak >= SILENCE:
        _bring_to(level, meter, file)
    elif not may_be_silent:
        raise Fault(source, "silent")


def extract(source: Path, kind: Kind, file: IO[bytes]) -> None:
    """Writes what is worth keeping: the file itself, or if it is bulky, its sound as mono FLAC.

    Raises Fault.
    """
    most_s = LEVELS[kind].read_s
    if not is_bulky(source) and source.stat().st_size <= 2 * s.count(most_s):
        with source.open("rb") as whole:
            shutil.copyfileobj(whole, file)
        return
    with av.open(file, "w", "flac") as flac:
        stream = flac.add_stream("flac", RATE, layout="mono", format="s16")
        assert isinstance(stream, av.AudioStream)
        for block in read_blocks(source, most_s):
            frame = av.AudioFrame.from_ndarray(block[np.newaxis], "flt", "mono")
            frame.sample_rate = RATE
            flac.mux(stream.encode(frame))
        flac.mux(stream.encode(None))


class _Meter:
    def __init__(self) -> None:
        self.peak = self.loudness = 0.0
        self.length = 0

    def measure(self, block: Samples) -> Samples:
        self.length += len(block)
        self.peak = max(self.peak, float(np.abs(block).max()))
        for window in np.array_split(block, max(1, len(block) // WINDOW)):
            self.loudness = max(self.loudness, float(np.sqrt(np.mean(window**2))))
        return block


def _bring_to(level: Level, meter: _Meter, file: IO[bytes]) -> None:
    gain = min(level.loudness / meter.loudness, level.squeeze * level.peak / meter.peak)
    is_squeezed = level.squeeze > 1 and gain * meter.peak > level.peak
    position = file.seek(-2 * meter.length, os.SEEK_END)
    while raw := file.read(1 << 18):
        block = np.frombuffer(raw, np.int16) * np.float32(gain / FULL_SCALE)
        if is_squeezed:
            block = level.peak * np.tanh(block / level.peak)
        file.seek(position)
        position += file.write(np.rint(block * FULL_SCALE).astype(np.int16).tobytes())


if __name__ == "__main__":
    serve(work)
