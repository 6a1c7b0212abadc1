"""Keeps the database file through whatever befalls it: damage, deletion, replacement.

It writes only to a file that it has read or made. Any other holds games that the table knows
nothing of, under numbers that the table is about to use.
"""

import logging
import os
import sqlite3
from contextlib import suppress
from itertools import count
from pathlib import Path

import msgspec

from companion.files import BadFile
from companion.store import database
from companion.store.lock import FolderInUse, FolderLock
from companion.store.records import Entry, Saved, TableRecord

log = logging.getLogger(__name__)

FAILURES = (sqlite3.Error, OSError, database.Damaged, msgspec.DecodeError, UnicodeError)


class NotSaved(Exception):
    """Says why, and what to do."""


class Keeper:
    def __init__(self, folder: Path) -> None:
        """Raises FolderInUse, or BadFile. A folder that cannot be made is tried at each save."""
        self.path = folder / database.FILE_NAME
        self.moved_aside: Path | None = None
        self._lock = FolderLock(folder)
        self._ours: os.stat_result | None = None
        self._unread = "it appeared or was replaced while the table ran"
        self._connection: sqlite3.Connection | None = None
        self._rescued: sqlite3.Connection | None = None
        try:
            self._lock.hold()
        except (FileExistsError, NotADirectoryError):
            raise BadFile(folder, "is not a folder; name a folder with --data") from None
        except OSError as error:
            log.warning("The data folder %s cannot be opened: %s", folder, error.strerror)

    def load(self, at_hand: int) -> Saved:
        """Raises BadFile for a newer format. Anything else lets the table start."""
        try:
            try:
                saved = database.load(self.path, at_hand)
            except FAILURES as error:
                if not database.is_damage(error):
                    raise
                self._move_aside(error)
                saved = Saved()
            self._ours = self._found()
        except FAILURES as error:
            self._unread = f"it cannot be read ({error})"
            return Saved()
        return saved

    def write(self, table: TableRecord, entries: list[Entry]) -> None:
        try:
            try:
                database.write(self._connect(), table, entries)
            except FAILURES as error:
                self._disconnect()
                if not database.is_damage(error):
                    raise
                self._move_aside(error)
                database.write(self._connect(), table, entries)
        except FolderInUse as error:
            raise NotSaved(str(error)) from None
        except FAILURES as error:
            remedy = "free some space, or make the folder writable"
            raise NotSaved(f"not saving to {self.path}: {error}; {remedy}") from None

    def close(self) -> None:
        self._disconnect()
        self._lock.release()

    def _found(self) -> os.stat_result | None:
        try:
            return self.path.stat()
        except FileNotFoundError:
            return None

    def _connect(self) -> sqlite3.Connection:
        self._lock.hold()
        found = self._found()
        if found and not (self._ours and os.path.samestat(found, self._ours)):
            raise NotSaved(f"{self.path} is left alone, as {self._unread}; check it and restart")
        if found is None:
            self._begin_a_file()
        if self._connection is None:
            self._connection = database.open_to_write(self.path)
        if self._rescued is not None:
            self._rescued.backup(self._connection)
            self._rescued.close()
            self._rescued = None
        return self._connection

    def _begin_a_file(self) -> None:
        if self._connection is not None:
            # SQLite would go on writing to the deleted file, whose games can still be read.
            log.warning("%s was deleted, and is being written again", self.path)
            rescued = sqlite3.connect(":memory:")
            self._connection.backup(rescued)
            self._rescued = rescued
            self._disconnect()
        for part in database.parts_of(self.path):
            part.unlink(missing_ok=True)
        self.path.touch()
        self._ours = self._found()

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _move_aside(self, why: Exception) -> None:
        names = (self.path.with_name(f"damaged-{number}.sqlite3") for number in count(1))
        target = next(name for name in names if not any(map(Path.exists, database.parts_of(name))))
        for part, kept in zip(database.parts_of(self.path), database.parts_of(target), strict=True):
            with suppress(FileNotFoundError):
                part.rename(kept)
        log.warning("%s is damaged (%s); it is kept as %s", self.path, why, target.name)
        self.moved_aside = target
