"""The database file, through deletion, replacement and damage that is hard to see."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from companion.games.actions import Refused
from companion.store import database, history
from companion.store.keeper import Keeper, NotSaved
from companion.store.lock import FolderInUse
from tests.table.playing import Players

COUNT = [{"alive": 1, "treasures": 10}, {"alive": 2, "treasures": 4}]


class Evening(Players):
    def __init__(self, folder):
        self.keeper = Keeper(folder)
        super().__init__(saved=self.keeper.load(20))

    def save(self):
        self.keeper.write(*self.table.snapshot(self.now_s))

    def close(self):
        self.keeper.close()


@pytest.fixture
def folder(tmp_path):
    """One finished game, one put aside, and Meltdown on the table."""
    with closing(Evening(tmp_path / "data")) as evening:
        evening.start("squad-seven", "Ana", "Bo")
        evening.do("score", players=COUNT)
        evening.start("meltdown", "Cy")
        evening.start("meltdown", "Di")
        evening.do("roll", value=3)
        evening.save()
    return tmp_path / "data"


def alter(folder, statement):
    with closing(sqlite3.connect(folder / database.FILE_NAME)) as connection, connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    "delete", [shutil.rmtree, lambda folder: (folder / database.FILE_NAME).unlink()]
)
def test_saved_games_deleted_during_play_are_all_written_again(folder, delete):
    with closing(Evening(folder)) as evening:
        evening.save()
        delete(folder)
        evening.do("roll", value=5)
        evening.save()
        with pytest.raises(FolderInUse):
            Keeper(folder)
    with closing(Evening(folder)) as again:
        assert again.game()["value"] == 5
        assert [game["players"] for game in again.state()["aside"]] == [["Cy"]]
        assert len(history.summary(again.keeper.path)["games"]) == 1


def test_a_database_that_the_table_has_not_read_is_never_written(folder, tmp_path):
    before = (folder / database.FILE_NAME).read_bytes()
    with closing(Evening(tmp_path / "other")) as evening:
        evening.save()
        shutil.rmtree(tmp_path / "other")
        folder.rename(tmp_path / "other")
        with pytest.raises(NotSaved, match="replaced"):
            evening.save()
    assert evening.keeper.path.read_bytes() == before


def test_of_two_tables_whose_folder_could_not_be_made_only_one_ever_saves(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as read_only:
        read_only.setattr("pathlib.Path.mkdir", refuse)
        first, second = Evening(tmp_path / "data"), Evening(tmp_path / "data")
        with pytest.raises(NotSaved, match="writable"):
            first.save()
    with closing(second):
        with closing(first):
            first.save()
            with pytest.raises(NotSaved, match="Another table"):
                second.save()
        with pytest.raises(NotSaved, match="left alone"):
            second.save()


def test_an_empty_file_is_a_new_database_but_a_log_beside_it_is_kept(folder):
    path = folder / database.FILE_NAME
    for log, kept in ((b"", None), (b"games" * 100, folder / "damaged-1.sqlite3")):
        path.write_bytes(b"")
        database.parts_of(path)[0].write_bytes(log)
        with closing(Evening(folder)) as evening:
            evening.save()
            assert evening.keeper.moved_aside == kept
    assert (folder / "damaged-1.sqlite3-wal").read_bytes() == log


@pytest.mark.parametrize("damage", ["DROP TABLE wins", "ALTER TABLE steps RENAME step TO stop"])
def test_a_missing_table_or_column_is_damage(folder, damage):
    alter(folder, damage)
    with closing(Evening(folder)) as evening:
        evening.save()
        assert evening.keeper.moved_aside.exists()


def test_a_statement_that_fails_does_not_cost_the_saved_games(folder, monkeypatch):
    monkeypatch.setattr(database, "write", lambda connection, *_: connection.execute("SELEKT"))
    with closing(Evening(folder)) as evening:
        with pytest.raises(NotSaved):
            evening.save()
        assert (evening.keeper.moved_aside, evening.keeper.path.exists()) == (None, True)


@pytest.mark.parametrize(
    "field", ["'$.value', 33", "'$.spinning', json('{\"value\": 9}')", "'$.log', json('[]')"]
)
def test_a_save_that_decodes_but_cannot_be_played_blocks_no_start(folder, field):
    alter(folder, f"UPDATE games SET saved = json_set(saved, {field}) WHERE shelf = 'table'")
    with closing(Evening(folder)) as evening:
        evening.spin()
        assert evening.lit() == [evening.of_type("spun")[0]["value"]]
        assert [game["players"] for game in evening.state()["aside"]] == [["Di"], ["Cy"]]


@pytest.mark.parametrize("result", ["'{'", "CAST(x'7b22ee223a317d' AS TEXT)"])
def test_a_damaged_result_hides_no_other(folder, result):
    alter(folder, f"INSERT INTO results VALUES (NULL, 99, {result})")
    assert len(history.summary(folder / database.FILE_NAME)["games"]) == 1


def test_a_damaged_undo_is_refused_and_the_game_goes_on(folder):
    alter(folder, "UPDATE steps SET step = json_remove(step, '$.game.chance')")
    with closing(Evening(folder)) as evening:
        with pytest.raises(Refused, match="unreadable"):
            evening.do("undo")
        evening.do("roll", value=5)
        assert evening.game()["value"] == 5
