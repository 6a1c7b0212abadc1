"""Following a child process, which shows that it is alive by writing a line now and then."""

import contextlib
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from queue import Empty, SimpleQueue

PULSE_S = 0.5
SILENT_S = 3.5
LOADING_S = 120.0  # before the first line: a slow Pi's imports


class Stalled(Exception):
    """The child has been killed."""


def lines_of(child: "subprocess.Popen[bytes]") -> Iterator[bytes]:
    """What it writes, until it ends. An empty line is only a pulse."""
    lines: SimpleQueue[bytes] = SimpleQueue()

    def read() -> None:
        with contextlib.suppress(ValueError):  # the pipe was closed
            for line in child.stdout or ():
                lines.put(line)
        lines.put(b"")

    threading.Thread(target=read, name="child", daemon=True).start()
    patience_s = LOADING_S  # counted down, not timed: we may have been asleep ourselves
    while patience_s > 0:
        try:
            if not (line := lines.get(timeout=PULSE_S)):
                return
        except Empty:
            patience_s = 0 if _is_stopped(child.pid) else patience_s - PULSE_S
            continue
        patience_s = SILENT_S
        if line.strip():
            yield line
    child.kill()
    raise Stalled


def _is_stopped(pid: int) -> bool:
    """Linux can tell, even of a child that is still loading."""
    try:
        return sys.platform == "linux" and bool(os.waitid(os.P_PID, pid, os.WSTOPPED | os.WNOHANG))
    except ChildProcessError:
        return False
