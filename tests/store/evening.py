"""A simulated table on a real database file."""

import sqlite3
from contextlib import closing

from msgspec.structs import replace

from companion.store import database, rows
from companion.store.file import DatabaseFile
from tests.table.playing import Players


class Evening(Players):
    def __init__(self, folder):
        self.file = DatabaseFile(folder, lambda stored: self.table.take_in(stored, self.now_s))
        self._unsaved = []
        super().__init__(saved=self.file.load())

    def save(self):
        """What could not be saved is tried again, as the writer would."""
        now = self.table.snapshot(self.now_s)
        self._unsaved = list({each.saved.id: each for each in self._unsaved + now.games}.values())
        self.file.write(replace(now, games=self._unsaved))
        self._unsaved = []

    def notices(self):
        return [notice.key for notice in self.file.notices + self.table.matches.notices]

    def aside(self):
        return [game["players"] for game in self.state()["aside"]]

    def close(self):
        self.file.close()


def stored(path):
    with closing(database.open_to_read(path)) as connection:
        return rows.load(connection)


def alter(folder, statement):
    with closing(sqlite3.connect(folder / database.FILE_NAME)) as connection, connection:
        connection.execute(statement)
