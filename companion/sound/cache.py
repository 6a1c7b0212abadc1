"""Our sounds on disk. What is missing is synthesised by a child process, one at a time.

A folder is named after the recipes that filled it, and a file after its own checksum, so that
neither an upgrade nor a power cut can leave a wrong sound in use.
"""

import contextlib
import fcntl
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from companion.sound.catalogue import TAKES
from hardware.child import Stalled, lines_of

POLL_S = 0.1
OLD_FOLDERS_KEPT = 1  # an older table may still be running

OnTake = Callable[[str, Path], None]


class SynthesisFailed(Exception):
    """Says why."""


def recipes_folder(cache: Path) -> Path:
    here = Path(__file__).parent
    sources = [here / "catalogue.py", *sorted((here / "recipes").glob("*.py"))]
    return cache / "sounds" / f"{zlib.crc32(b''.join(map(Path.read_bytes, sources))):08x}"


def name_by_checksum(take: str, file: Path) -> str:
    checksum = 0
    with file.open("rb") as reader:
        while block := reader.read(1 << 18):
            checksum = zlib.crc32(block, checksum)
    return f"{take}.{checksum:08x}.wav"


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._spare: Path | None = None
        self._child: subprocess.Popen[bytes] | None = None
        self._closed = threading.Event()

    def fetch(self, on_take: OnTake) -> None:
        """Hand over each take as soon as it exists. Returns when all have, or on closing."""
        wanted = list(TAKES)
        try:
            self._fill(recipes_folder(self._folder), wanted, on_take)
        except (OSError, SynthesisFailed):
            # A full or read-only disk need not cost the evening its sound.
            try:
                self._spare = self._spare or Path(tempfile.mkdtemp(prefix="table-companion-"))
                self._fill(recipes_folder(self._spare), wanted, on_take)
            except OSError as error:
                raise SynthesisFailed(error) from None

    def close(self) -> None:
        self._closed.set()
        if (child := self._child) is not None:
            child.kill()
        if self._spare is not None:
            shutil.rmtree(self._spare, ignore_errors=True)

    def _fill(self, folder: Path, wanted: list[str], on_take: OnTake) -> None:
        def collect() -> None:
            for take, file in _whole_files(folder, wanted):
                wanted.remove(take)
                on_take(take, file)

        collect()
        if not wanted:
            return
        folder.mkdir(parents=True, exist_ok=True)
        with (folder.parent / "lock").open("ab") as lock:
            while wanted and not _try_lock(lock):
                if self._closed.wait(POLL_S):
                    return
                collect()
            collect()
            while wanted and not self._closed.is_set():
                _remove_old_folders(folder)
                with contextlib.suppress(Stalled):
                    self._synthesise(folder, wanted, lock, collect)

    def _synthesise(
        self, folder: Path, wanted: list[str], lock: IO[bytes], collect: Callable[[], None]
    ) -> None:
        with subprocess.Popen(
            [sys.executable, "-P", "-m", "companion.sound.synthesise", folder, *wanted],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            pass_fds=[lock.fileno()],
            start_new_session=True,
        ) as child:
            assert child.stdout is not None
            self._child = child
            last_line = b"no reason given"
            if not self._closed.is_set():
                for line in lines_of(child):  # one for each take, or a complaint
                    last_line = line
                    collect()
        if wanted and not self._closed.is_set():
            why = last_line.decode(errors="replace").strip()
            raise SynthesisFailed(why if child.returncode > 0 else "the synthesis was stopped")


def _whole_files(folder: Path, takes: list[str]) -> Iterator[tuple[str, Path]]:
    files = {file.name.partition(".")[0]: file for file in folder.glob("*.wav")}
    for take in [take for take in takes if take in files]:
        try:
            is_whole = files[take].name == name_by_checksum(take, files[take])
        except OSError:
            continue
        if is_whole:
            yield take, files[take]


def _try_lock(lock: IO[bytes]) -> bool:
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _remove_old_folders(current: Path) -> None:
    with contextlib.suppress(OSError):
        others = [other for other in current.parent.glob("[0-9a-f]" * 8) if other != current]
        others.sort(key=lambda other: other.stat().st_mtime, reverse=True)
        for other in others[OLD_FOLDERS_KEPT:]:
            shutil.rmtree(other)
