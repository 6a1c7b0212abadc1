"""The owner's files in our own format: each is decoded once, by a worker, and kept in the cache."""

import contextlib
import hashlib
import os
import shutil
import stat
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Literal

import msgspec

from companion.games.display import Cue
from companion.host.steady_file import SteadyFile
from companion.sound.catalogue import KIT_BED, RECORDING, is_effect
from companion.sound.faults import Fault, reason
from companion.sound.worker import Worker, WorkFailed
from hardware.child import Stalled
from hardware.speaker.protocol import RATE

VERSION = 3  # raise it with any change to what decode.py writes
UNUSED_KEPT_S = 24 * 60 * 60  # another table may share the cache
TRIES = 3

_WAV_HEADER_BYTES = 44

Kind = Literal["effect", "scream", "bed", "demo", "mission"]


class Job(msgspec.Struct):
    target: Path
    source: Path


class Decode(Job):
    kind: Kind
    may_be_silent: bool = True  # an owner turns a sound off with a silent file


class Extract(Job):
    """Takes from an upload what is worth keeping."""

    kind: Kind


class Mix(Job):
    """Mixes our own jungle to the cues of an owner's recording that cannot be used."""

    cues: list[Cue]
    ours: Mapping[str, Path]


def length_s(decoded: Path) -> float | None:
    """None if it is not there."""
    with contextlib.suppress(OSError):
        if (size := decoded.stat().st_size) > _WAV_HEADER_BYTES:
            return (size - _WAV_HEADER_BYTES) / 2 / RATE
    return None


class Decoder:
    """Only one thread may use it at a time. Any thread may call `close`."""

    def __init__(self, folder: Callable[[], Path]) -> None:
        self._folder = folder
        self._worker = Worker("companion.sound.decode")

    def job_for(self, source: Path, sound: str) -> Decode:
        """Raises Fault. A file is known by its size, date and opening, so it may be moved."""
        try:
            status = source.stat()
            if not stat.S_ISREG(status.st_mode):
                raise Fault(source, "not_sound")
            with source.open("rb") as file:
                opening = file.read(1 << 16)
        except (OSError, ValueError) as error:
            raise Fault(source, "unreadable", why=reason(error)) from None
        kind = kind_of(sound)
        target = self._target(kind, status.st_size, status.st_mtime_ns, opening)
        return Decode(target, source, kind)

    def stand_in_for(self, source: Path, cues: list[Cue], ours: Mapping[str, Path]) -> Mix:
        return Mix(self._target(cues, sorted(map(bytes, ours.values()))), source, cues, ours)

    def run(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, Fault | None]]:
        """Each job as it ends. A file that crashes or hangs the worker costs no other."""
        waiting, stalls = deque(jobs), 0
        while waiting:
            try:
                waiting[0].target.parent.mkdir(parents=True, exist_ok=True)
                for fault in self._worker.run(list(waiting)):
                    yield waiting.popleft(), fault
                return
            except Stalled:
                if (stalls := stalls + 1) % TRIES == 0:
                    yield _failed(waiting.popleft(), "not_sound")
            except WorkFailed:  # a crash, whose cause the worker has logged
                yield _failed(waiting.popleft(), "not_sound")
            except OSError as error:
                yield _failed(waiting.popleft(), "not_stored", why=reason(error))

    def finish(self, job: Job) -> None:
        """Runs one job. Raises Fault."""
        outcomes = list(self.run([job]))
        if not outcomes:
            raise Fault(job.source, "stopping")
        if fault := outcomes[0][1]:
            raise fault

    @contextlib.contextmanager
    def received(self, sent: IO[bytes]) -> Iterator[Path]:
        """Copies an upload to a file for the worker. It goes in the cache: /tmp may be in RAM."""
        self._folder().mkdir(parents=True, exist_ok=True)
        path = self._folder() / f"{os.urandom(8).hex()}.sent"
        try:
            with SteadyFile(path) as file:
                shutil.copyfileobj(sent, file)
            yield path
        finally:
            path.unlink(missing_ok=True)

    def tidy(self, in_use: Iterable[Path]) -> None:
        with contextlib.suppress(OSError):
            for file in in_use:
                os.utime(file)
            for file in self._folder().iterdir():
                if file.stat().st_mtime < time.time() - UNUSED_KEPT_S:
                    file.unlink()

    def close(self) -> None:
        self._worker.pause()

    def _target(self, *marks: object) -> Path:
        digest = hashlib.blake2s(msgspec.json.encode([VERSION, *marks]), digest_size=10)
        return self._folder() / f"{digest.hexdigest()}.wav"


def _failed(job: Job, cause: str, **fields: str) -> tuple[Job, Fault]:
    return job, Fault(job.source, cause, **fields)


def kind_of(sound: str) -> Kind:
    if sound.startswith("scream"):
        return "scream"
    if sound.startswith("demo"):  # a background with a scream in it
        return "demo"
    if sound == RECORDING or sound.endswith(KIT_BED):
        return "mission"
    return "effect" if is_effect(sound) else "bed"
