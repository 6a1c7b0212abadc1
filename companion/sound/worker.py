"""Slow work on sound, done at low priority by a child process, which takes its memory with it."""

import ctypes
import os
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterable
from typing import Any, NoReturn

import msgspec

from hardware.child import PULSE_S, Child, Parent

NICENESS = 10
_WINDOWS_BELOW_NORMAL = 0x4000


class WorkFailed(Exception):
    """Says why."""


class Worker:
    """Runs a module that calls `serve`, one job at a time."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._lock = threading.Lock()
        self._child: Child | None = None
        self._is_held = False
        self._was_interrupted = False

    def run(self, job: object) -> Generator[Any, None, None]:
        """Its results, as they come. May raise WorkFailed, Stalled or OSError."""
        self._was_interrupted = False
        if self._is_held:
            return
        with Child(self._module, OPENBLAS_NUM_THREADS="1") as child:
            with self._lock:
                if self._is_held:
                    return
                self._child = child
            child.send(msgspec.json.encode(job))
            for line in child.lines():
                if (result := msgspec.json.decode(line)) is None:
                    return
                yield result
        if not self._was_interrupted:
            raise WorkFailed(child.last_complaint)

    def hold(self) -> None:
        """Ends the job under way, and does no other until `release`. Never waits."""
        with self._lock:
            self._is_held = self._was_interrupted = True
            if self._child is not None:
                self._child.kill()

    def release(self) -> None:
        self._is_held = False


def serve(prepare: Callable[[Any], Iterable[object]]) -> NoReturn:
    """The child's side. `prepare` may hold up the pulse, to load; the results it yields may not."""
    _give_way()
    parent = Parent()
    try:
        results = prepare(msgspec.json.decode(parent.lines.readline()))
        threading.Thread(target=_pulse, args=[parent], daemon=True).start()
        for result in results:
            parent.tell(msgspec.json.encode(result))
    except Exception as error:  # of any library: the parent words it for the owner
        print(" ".join(str(error).split()) or repr(error), file=sys.stderr, flush=True)
        os._exit(1)
    parent.tell(b"null")
    os._exit(0)


def _pulse(parent: Parent) -> None:
    while True:
        parent.tell()
        time.sleep(PULSE_S)


def _give_way() -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_BELOW_NORMAL)
    else:
        os.nice(NICENESS)
