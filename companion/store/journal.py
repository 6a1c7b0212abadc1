"""Saves the table on a thread of its own, so that play never waits for the disk."""

import logging
import threading
from collections.abc import Iterable
from pathlib import Path

from companion.store import database
from companion.store.keeper import FAILURES, Keeper, NotSaved
from companion.store.records import Entry, Saved, TableRecord
from hardware.health import Health, OnHealth
from hardware.reporter import Reporter

log = logging.getLogger(__name__)

RETRY_S = 2.0


class Journal:
    """Saves pile up into one transaction, and are kept and retried while the disk fails."""

    def __init__(self, folder: Path, on_health: OnHealth) -> None:
        self._keeper = Keeper(folder)
        self.path = self._keeper.path
        self._report = Reporter(on_health)
        self._changed = threading.Condition()
        self._table: TableRecord | None = None
        self._entries: dict[int, Entry] = {}
        self._asked = self._tried = self._saved = 0
        self._closing = False
        self._thread = threading.Thread(target=self._keep_writing, name="journal", daemon=True)

    @property
    def moved_aside(self) -> Path | None:
        """Where a damaged database is kept."""
        return self._keeper.moved_aside

    def open(self, at_hand: int) -> Saved:
        saved = self._keeper.load(at_hand)
        self._thread.start()
        return saved

    def fetch(self, number: int) -> Entry | None:
        """A game that was put aside, if it can be read. Not for the loop: this may wait."""
        with self._changed:
            if number in self._entries:
                return self._entries[number]
        try:
            return database.load_game(self.path, number)
        except FAILURES as error:
            log.warning("Saved game %d cannot be read: %s", number, error)
            return None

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
        self._keeper.close()

    def _forget(self, written: list[Entry]) -> None:
        for entry in written:
            if self._entries.get(entry.saved.id) is entry:
                del self._entries[entry.saved.id]

    def _write(self, table: TableRecord, entries: list[Entry]) -> bool:
        try:
            self._keeper.write(table, entries)
        except NotSaved as error:
            self._report(Health("faulty", str(error)))
            return False
        except Exception as error:  # a bug, which must neither end this thread nor go unseen
            self._report(Health("faulty", f"saving failed ({error!r}); please report this"))
            return False
        kept = self.moved_aside and f"a damaged database is kept as {self.moved_aside}"
        self._report(Health("ok", kept or ""))
        return True
