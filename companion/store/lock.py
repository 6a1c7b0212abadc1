"""One daemon to a data folder."""

import fcntl
import os
from pathlib import Path


class FolderInUse(Exception):
    pass


class FolderLock:
    """Locks the folder itself, which works on a read-only disk and ends with the process."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._descriptor: int | None = None

    def hold(self) -> None:
        """Makes the folder and locks it, unless that is done and it is still the same folder."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if self._descriptor is not None:
            if os.path.samestat(os.fstat(self._descriptor), self._folder.stat()):
                return
            self.release()
        self._descriptor = os.open(self._folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.release()
            raise FolderInUse(
                f"Another table is already using {self._folder}:"
                " stop it, or choose another --data folder"
            ) from None

    def release(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None
