"""One daemon to a data folder."""

import fcntl
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.files import BadFile

log = logging.getLogger(__name__)


class FolderInUse(Exception):
    pass


@contextmanager
def claim(folder: Path) -> Iterator[None]:
    """Locks the folder itself, which works on a read-only disk and ends with the process."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except (FileExistsError, NotADirectoryError):
        raise BadFile(folder, "is not a folder; name a folder with --data") from None
    except OSError as error:
        log.warning("The data folder %s cannot be opened: %s", folder, error.strerror)
        descriptor = None
    try:
        if descriptor is not None:
            _lock(descriptor, folder)
        yield
    finally:
        if descriptor is not None:
            os.close(descriptor)


def _lock(descriptor: int, folder: Path) -> None:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise FolderInUse(
            f"Another table is already using {folder}: stop it, or choose another --data folder"
        ) from None
