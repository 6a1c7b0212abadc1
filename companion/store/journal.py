"""Saves the table on a thread of its own, so that play never waits for the disk."""

import logging
import sqlite3
import threading
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import msgspec

from companion.store import database
from companion.store.records import Entry, Saved, TableRecord
from hardware.health import Health, OnHealth

log = logging.getLogger(__name__)

RETRY_S = 2.0
FAILURES = (sqlite3.Error, OSError, database.Damaged, msgspec.DecodeError, UnicodeError)


class Journal:
    """Saves pile up into one transaction, and are kept and retried while the disk fails."""

    def __init__(self, folder: Path, on_health: OnHealth) -> None:
        self.path = folder / database.FILE_NAME
        self.moved_aside: Path | None = None
        self._on_health = on_health
        self._health: Health | None = None
        self._unread: str | None = None  # why a file that may hold games could not be read
        self._changed = threading.Condition()
        self._table: TableRecord | None = None
        self._entries: dict[int, Entry] = {}
        self._asked = self._tried = self._saved = 0
        self._closing = False
        self._connection: sqlite3.Connection | None = None
        self._thread = threading.Thread(target=self._keep_writing, name="journal", daemon=True)

    def open(self, aside_listed: int) -> Saved:
        """Raises BadFile for a newer format. Anything else lets the table start."""
        saved = Saved()
        try:
            try:
                saved = database.load(self.path, aside_listed)
            except FAILURES as error:
                if not database.is_damage(error):
                    raise
                self._move_aside(error)
        except FAILURES as error:
            self._unread = str(error)
        self._thread.start()
        return saved

    def save(self, table: TableRecord, entries: Iterable[Entry]) -> None:
        with self._changed:
            self._table = table
            for entry in entries:
                self._entries.pop(entry.saved.id, None)  # keeps them in order of their last change
                self._entries[entry.saved.id] = entry
            self._asked += 1
            self._changed.notify_all()

    def wait(self, timeout_s: float) -> bool:
        """Is everything that was handed in so far on the disk?"""
        with self._changed:
            wanted = self._asked
            self._changed.wait_for(lambda: self._tried >= wanted, timeout_s)
            return self._saved >= wanted

    def close(self, timeout_s: float) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify_all()
        self._thread.join(timeout_s)

    def _keep_writing(self) -> None:
        is_last = False
        while not is_last:
            with self._changed:
                retry_s = RETRY_S if self._saved < self._asked else None
                self._changed.wait_for(lambda: self._closing or self._tried < self._asked, retry_s)
                is_last, batch = self._closing, self._asked
                table, entries = self._table, list(self._entries.values())
            if table is None or self._saved == batch:
                continue
            worked = self._write(table, entries)
            with self._changed:
                self._tried = batch
                if worked:
                    self._saved = batch
                    self._forget(entries)
                self._changed.notify_all()
        self._disconnect()

    def _forget(self, written: list[Entry]) -> None:
        for entry in written:
            if self._entries.get(entry.saved.id) is entry:
                del self._entries[entry.saved.id]

    def _write(self, table: TableRecord, entries: list[Entry]) -> bool:
        if self._unread is not None:
            why = f"{self.path} cannot be read ({self._unread}), so it is left alone"
            self._report(Health("faulty", f"{why}; mend the disk and restart"))
            return False
        try:
            try:
                self._commit(table, entries)
            except FAILURES as error:
                self._disconnect()
                if not database.is_damage(error):
                    raise
                self._move_aside(error)
                self._commit(table, entries)
        except FAILURES as error:
            remedy = "free some space, or make the folder writable"
            self._report(Health("faulty", f"not saving to {self.path}: {error}; {remedy}"))
            return False
        kept = self.moved_aside and f"a damaged database is kept as {self.moved_aside}"
        self._report(Health("ok", kept or ""))
        return True

    def _commit(self, table: TableRecord, entries: list[Entry]) -> None:
        if self._connection is None:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = database.open_to_write(self.path)
        database.write(self._connection, table, entries)

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _move_aside(self, why: Exception) -> None:
        names = (self.path.with_name(f"damaged-{number}.sqlite3") for number in count(1))
        target = next(name for name in names if not name.exists())
        # The log goes first: left behind, it would be replayed into the next database.
        for ending in ("-wal", "-shm", ""):
            part = self.path.with_name(self.path.name + ending)
            if part.exists():
                part.rename(target.with_name(target.name + ending))
        log.warning("%s is damaged (%s); it is kept as %s", self.path, why, target.name)
        self.moved_aside = target

    def _report(self, health: Health) -> None:
        if health != self._health:
            self._health = health
            self._on_health(health)
