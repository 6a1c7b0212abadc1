"""One daemon to a data folder. The lock ends with the process, however that ends."""

import os
import sys
from pathlib import Path

from hardware.health import Health


class FolderInUse(Exception):
    def __init__(self, folder: Path) -> None:
        super().__init__(Health.of("faulty", "saving.in_use", folder=folder).detail)


if sys.platform == "win32":
    from filelock import FileLock, Timeout

    class FolderLock:
        """Locks a file in the folder, which Windows then lets nobody move or delete."""

        def __init__(self, folder: Path) -> None:
            self._folder = folder
            self._lock = FileLock(folder / "lock", blocking=False, thread_local=False)

        def hold(self) -> None:
            """Makes the folder and locks it, unless that is done."""
            if self._lock.is_locked:
                return
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except Timeout:
                raise FolderInUse(self._folder) from None

        def release(self) -> None:
            self._lock.release()

else:
    import fcntl

    class FolderLock:
        """Locks the folder itself: a file could be deleted, or not made on a read-only disk."""

        def __init__(self, folder: Path) -> None:
            self._folder = folder
            self._descriptor: int | None = None

        def hold(self) -> None:
            """Makes the folder and locks it, unless that is done and it is the same folder."""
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
                raise FolderInUse(self._folder) from None

        def release(self) -> None:
            if self._descriptor is not None:
                os.close(self._descriptor)
                self._descriptor = None
