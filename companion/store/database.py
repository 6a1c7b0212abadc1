"""The SQLite file: its format, and how games are read from it and written to it."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import msgspec

from companion.files import BadFile
from companion.store.records import Entry, Label, Result, Saved, SavedGame, Step, TableRecord

FILE_NAME = "table.sqlite3"
FORMAT = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE the_table (id INTEGER PRIMARY KEY CHECK (id = 1), record TEXT NOT NULL);
CREATE TABLE games (
    id INTEGER PRIMARY KEY, shelf TEXT NOT NULL, position INTEGER NOT NULL, saved TEXT NOT NULL
);
CREATE INDEX games_by_shelf ON games (shelf, position);
CREATE TABLE steps (
    game INTEGER NOT NULL, number INTEGER NOT NULL, step TEXT NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE results (
    position INTEGER PRIMARY KEY, game INTEGER NOT NULL UNIQUE, result TEXT NOT NULL
);
-- A running tally, so that the history does not slow down as results pile up.
CREATE TABLE wins (
    player TEXT PRIMARY KEY, games INTEGER NOT NULL, wins INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX wins_by_count ON wins (wins DESC, games);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class Damaged(Exception):
    pass


def is_damage(error: Exception) -> bool:
    """As against a disk that is full, read-only or failing, where the file itself is sound."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_ERROR:  # otherwise a statement of ours, and no fault of the file's
        return "unsupported file format" in str(error)
    broken = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return code in broken or isinstance(error, Damaged | msgspec.DecodeError | UnicodeError)


def parts_of(path: Path) -> list[Path]:
    """The log comes first: left behind, it would be replayed into the next database."""
    return [_log_of(path), path.with_name(path.name + "-shm"), path]


def open_to_write(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0.5)
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA cache_size = -256")  # KiB: a save touches only a few pages
        if _format_of(connection) == 0:
            connection.executescript(SCHEMA)
    except BaseException:
        connection.close()
        raise
    return connection


def open_to_read(path: Path) -> sqlite3.Connection:
    """Reading a WAL file needs a small index file beside it, which a bad disk may refuse."""
    has_log = _holds_anything(_log_of(path))
    try:
        return _open(path, "mode=ro", "NORMAL")
    except sqlite3.OperationalError:
        return _open(path, "mode=rw", "EXCLUSIVE") if has_log else _open(path, "immutable=1", "")


def _open(path: Path, query: str, locking: str) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.as_uri()}?{query}", uri=True, timeout=0.5)
    connection.text_factory = lambda raw: raw.decode()
    try:
        if locking:
            connection.execute(f"PRAGMA locking_mode = {locking}")
        _format_of(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def load(path: Path, at_hand: int) -> Saved:
    """The table, with the latest `at_hand` of the games put aside, and the labels of the rest."""
    if not _holds_anything(path):
        if _holds_anything(_log_of(path)):  # which SQLite would delete
            raise Damaged("it is empty, and its log is not")
        return Saved()
    with closing(open_to_read(path)) as connection:
        version = _format_of(connection)
        if version > FORMAT:
            why = f"has format {version}, and this version reads up to {FORMAT}; upgrade again"
            raise BadFile(path, f"{why}, or choose another --data folder")
        if version <= 0:
            if version or connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
                raise Damaged("it is not a Table Companion database")
            return Saved()
        _check(connection)
        row = connection.execute("SELECT record FROM the_table").fetchone()
        table = msgspec.json.decode(row[0], type=TableRecord) if row else TableRecord()
        current = _numbers(connection, "table")
        aside = _numbers(connection, "aside")
        return Saved(
            table,
            _entry(connection, current[0]) if current else None,
            [_entry(connection, number) for number in aside[:at_hand]],
            [Label.of(_saved_game(connection, number)) for number in aside[at_hand:]],
        )


def load_game(path: Path, number: int) -> Entry:
    with closing(open_to_read(path)) as connection:
        return _entry(connection, number)


def write(connection: sqlite3.Connection, table: TableRecord, entries: Iterable[Entry]) -> None:
    with connection:
        connection.execute("REPLACE INTO the_table VALUES (1, ?)", (_json(table),))
        (latest,) = connection.execute(
            "SELECT coalesce(max(position), 0) FROM games WHERE shelf = 'aside'"
        ).fetchone()
        for position, entry in enumerate(entries, start=latest + 1):
            _write_game(connection, entry, position)
            _write_result(connection, entry.saved.id, entry.result)


def _format_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _log_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def _holds_anything(path: Path) -> bool:
    return path.exists() and path.stat().st_size > 0


def _check(connection: sqlite3.Connection) -> None:
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(verdict)
    columns = "SELECT t.name, c.name, c.pk FROM sqlite_schema t, pragma_table_info(t.name) c"
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(SCHEMA)
        if not set(model.execute(columns)) <= set(connection.execute(columns)):
            raise Damaged("a table or a column is missing")


def _numbers(connection: sqlite3.Connection, shelf: str) -> list[int]:
    query = "SELECT id FROM games WHERE shelf = ? ORDER BY position DESC"
    return [number for (number,) in connection.execute(query, (shelf,))]


def _saved_game(connection: sqlite3.Connection, game: int) -> SavedGame:
    row = connection.execute("SELECT saved FROM games WHERE id = ?", (game,)).fetchone()
    if row is None:
        raise Damaged(f"game {game} is missing")
    return msgspec.json.decode(row[0], type=SavedGame)


def _entry(connection: sqlite3.Connection, game: int) -> Entry:
    saved = _saved_game(connection, game)
    (shelf,) = connection.execute("SELECT shelf FROM games WHERE id = ?", (game,)).fetchone()
    rows = connection.execute("SELECT step FROM steps WHERE game = ? ORDER BY number", (game,))
    steps = tuple(msgspec.json.decode(step, type=Step) for (step,) in rows)
    return Entry(saved, steps, shelf, _result_of(connection, game))


def _result_of(connection: sqlite3.Connection, game: int) -> Result | None:
    row = connection.execute("SELECT result FROM results WHERE game = ?", (game,)).fetchone()
    return msgspec.json.decode(row[0], type=Result) if row else None


def _write_game(connection: sqlite3.Connection, entry: Entry, position: int) -> None:
    game = entry.saved.id
    if entry.shelf == "gone":
        connection.execute("DELETE FROM games WHERE id = ?", (game,))
        connection.execute("DELETE FROM steps WHERE game = ?", (game,))
        return
    row = (game, entry.shelf, position, _json(entry.saved))
    connection.execute("REPLACE INTO games VALUES (?, ?, ?, ?)", row)
    rows = connection.execute("SELECT number FROM steps WHERE game = ?", (game,))
    on_disk = {number for (number,) in rows}
    stale = on_disk - {step.number for step in entry.steps}
    fresh = [(game, step.number, _json(step)) for step in entry.steps if step.number not in on_disk]
    connection.executemany(
        "DELETE FROM steps WHERE game = ? AND number = ?", [(game, number) for number in stale]
    )
    connection.executemany("INSERT INTO steps VALUES (?, ?, ?)", fresh)


def _write_result(connection: sqlite3.Connection, game: int, result: Result | None) -> None:
    """A result can be undone, and then entered anew."""
    earlier = _result_of(connection, game)
    if earlier == result:
        return
    if earlier is not None:
        connection.execute("DELETE FROM results WHERE game = ?", (game,))
        _tally(connection, earlier, -1)
    if result is not None:
        connection.execute("INSERT INTO results VALUES (NULL, ?, ?)", (game, _json(result)))
        _tally(connection, result, +1)


def _tally(connection: sqlite3.Connection, result: Result, sign: int) -> None:
    for player, won in result.people().items():
        connection.execute(
            "INSERT INTO wins VALUES (?, ?, ?) ON CONFLICT (player)"
            " DO UPDATE SET games = games + excluded.games, wins = wins + excluded.wins",
            (player, sign, sign * won),
        )
        connection.execute("DELETE FROM wins WHERE player = ? AND games = 0", (player,))


def _json(record: object) -> str:
    return msgspec.json.encode(record).decode()
