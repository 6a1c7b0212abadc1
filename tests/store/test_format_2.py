"""A database in the second format, which brought people. It must always open, whole."""

import shutil
from pathlib import Path

import pytest

from companion.store import database
from tests.daemon import Daemon
from tests.store.evening import stored
from tests.store.test_format_1 import check_nothing_is_lost

ASIDE = 11  # every mode of every game, and the tools that are put aside


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    fixture = Path(__file__).with_name("format-2.sqlite3")
    return Path(shutil.copy(fixture, tmp_path / "data" / database.FILE_NAME))


def test_every_game_and_undo_step_decodes_with_nothing_lost(path):
    saved = stored(path)
    assert len(saved.aside) == ASIDE
    check_nothing_is_lost(saved)


def test_the_people_come_back_with_their_history_and_every_game_reopens(path, tmp_path):
    with Daemon(tmp_path) as daemon:
        state = daemon.state()
        people = {person["name"]: person for person in state["people"]}
        assert people.keys() == {"Ana", "Zoé", "李", "Bo"}
        assert (people["Zoé"]["language"], people["Zoé"]["help"]) == ("fr", 1)
        games = {row["player"]: row["games"] for row in daemon.get("/api/history")["wins"]}
        assert games["Zoé"] == 2  # one of them under a name that was merged into hers
        for game in state["aside"]:
            daemon.must({"type": "reopen", "game": game["id"]})
            assert daemon.state()["game"]["players"][0] == "Ana"
        assert "ERROR" not in daemon.output()
