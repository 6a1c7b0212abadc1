"""A database in the first format, with a game of every mode. It must always open, whole."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from companion.games import rules_of
from companion.store import database
from tests.daemon import Daemon
from tests.store.evening import stored

MODES = [
    ("dice", "box"),
    *(
        (name, mode)
        for name in ("power2", "meltdown", "squad-seven", "six-million")
        for mode in ("boxless", "box")
    ),
]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "data").mkdir()
    fixture = Path(__file__).with_name("format-1.sqlite3")
    return Path(shutil.copy(fixture, tmp_path / "data" / database.FILE_NAME))


def is_within(old, new):
    """Later versions may add fields, and may lose none."""
    if isinstance(old, dict):
        return all(key in new and is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


def check_nothing_is_lost(saved):
    for record in (saved.current, *saved.aside):
        rules = rules_of(record.saved.seating.name, record.saved.seating.mode)
        for text in (record.saved.game, *(step.game for step in record.steps)):
            again = msgspec.json.encode(msgspec.json.decode(text, type=rules))
            assert is_within(json.loads(bytes(text)), json.loads(again))


def test_every_game_and_undo_step_decodes_with_nothing_lost(path):
    saved = stored(path)
    assert len(saved.aside) == len(MODES)
    check_nothing_is_lost(saved)


def test_the_table_comes_back_with_its_history_and_every_game_plays_on(path, tmp_path):
    with Daemon(tmp_path) as daemon:
        state = daemon.state()
        assert [event["value"] for event in state["log"] if event["type"] == "rolled"][:2] == [3, 3]
        assert state["sound"] == {"volume": 4, "muted": False, "voice": False}
        assert [(game["name"], game["mode"]) for game in state["aside"]] == MODES
        history = daemon.get("/api/history")
        assert [len(history["games"]), history["games"][0]["scores"]] == [5, [3, 4]]
        assert history["wins"][0] == {"player": "Zoé", "games": 1, "wins": 1}
        for _ in range(3):
            daemon.must({"type": "undo"})

        for game in state["aside"]:
            daemon.must({"type": "reopen", "game": game["id"]})
            reopened = daemon.state()
            assert reopened["game"]["players"] == ["Ana", "Zoé", "李"]
            daemon.must(reopened["actions"][0])
        assert "ERROR" not in daemon.output()
