"""Writing a long recording while a game is being saved on the same disk."""

import io
import os
from pathlib import Path
from typing import Any

SYNCED_BYTES = 1 << 20


class SteadyFile(io.BufferedRandom):
    """A new file that reaches the disk in pieces, as it is written.

    If it went all at once, a move's save would wait behind the whole of it.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path, "w+"))
        self._unsynced = 0

    def write(self, content: Any, /) -> int:
        written = super().write(content)
        self._unsynced += written
        if self._unsynced >= SYNCED_BYTES:
            self.flush()
            os.fsync(self.fileno())
            self._unsynced = 0
        return written
