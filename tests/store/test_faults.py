"""Disks and files that let the table down."""

import resource
import shutil
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.cli.running import companion
from tests.daemon import Daemon

MELTDOWN = {"type": "start", "game": "meltdown", "players": ["Ana", "Bo"]}
ROLL = {"type": "roll", "value": 3}

# Root ignores a folder's permissions unless it gives up that privilege (CAP_DAC_OVERRIDE).
WITHOUT_PRIVILEGE = [
    sys.executable,
    "-c",
    "import ctypes, os, sys; ctypes.CDLL(None).prctl(24, 1, 0, 0, 0);"
    "os.execv(sys.executable, [sys.executable, '-m', 'companion', *sys.argv[1:]])",
]


def notices(state):
    return [notice["key"] for notice in state["notices"]]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    with Daemon(tmp_path_factory.mktemp("played")) as daemon:
        daemon.must(MELTDOWN)
        daemon.must(ROLL)
    return daemon.data


@pytest.fixture
def database(played, tmp_path):
    shutil.copytree(played, tmp_path / "data")
    return tmp_path / "data" / "table.sqlite3"


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda raw: b"not a database" * 500, id="overwritten"),
        pytest.param(lambda raw: raw[:9000], id="cut short"),
        pytest.param(lambda raw: raw[:4096] + b"\xff" * (len(raw) - 4096), id="pages lost"),
        pytest.param(lambda raw: raw.replace(b'"seating"', b'"sea\xffing"'), id="a flipped byte"),
    ],
)
def test_a_damaged_database_is_kept_aside_and_the_table_starts_and_saves(
    database, tmp_path, damage
):
    damaged = damage(database.read_bytes())
    database.write_bytes(damaged)
    with Daemon(tmp_path) as daemon:
        assert "notice.damaged" in notices(daemon.state())
        daemon.must(MELTDOWN)
        assert daemon.restart().state()["game"]["name"] == "meltdown"
    assert database.with_name("damaged-1.sqlite3").read_bytes() == damaged


def test_a_game_that_cannot_be_read_is_put_aside_and_the_table_starts(database, tmp_path):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE games SET saved = json_remove(saved, '$.game.chance')")
    with Daemon(tmp_path) as daemon:
        state = daemon.state()
        assert (state["game"]["name"], state["aside"][0]["name"]) == ("six-million", "meltdown")
        assert "notice.lost_game" in notices(state)
        assert daemon.send({"type": "reopen", "game": state["aside"][0]["id"]})[0] == 409


def test_a_newer_format_is_refused_and_left_untouched(database):
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA user_version = 2")
    before = database.read_bytes()
    refused = companion("run", "--mock", "--port", 0, "--data", database.parent)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert "format 2" in refused.stderr
    assert database.read_bytes() == before


def test_a_second_daemon_on_the_same_folder_is_refused(tmp_path):
    with Daemon(tmp_path) as daemon:
        second = companion("run", "--mock", "--port", 0, "--data", daemon.data)
        assert (second.returncode, second.stderr.count("\n")) == (1, 1)
        assert "already using" in second.stderr
        assert daemon.send(ROLL)[0] == 200


def test_on_a_full_disk_play_goes_on_and_all_is_saved_once_there_is_room(tmp_path):
    with Daemon(tmp_path) as daemon:
        daemon.must(MELTDOWN)
        daemon.wait_for(lambda state: state["devices"]["saving"]["state"] == "ok")
        limits = resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (8192, limits[1]))
        assert daemon.must(ROLL)["saved"] is False
        assert daemon.must({"type": "start", "game": "dice"})["saved"] is False
        daemon.wait_for(lambda state: "notice.saving" in notices(state))

        resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, limits)
        daemon.wait_for(lambda state: "notice.saving" not in notices(state))
        daemon.kill()
        daemon.must({"type": "reopen", "game": daemon.start().state()["aside"][0]["id"]})
        assert daemon.state()["game"]["value"] == 3


def test_on_a_read_only_disk_the_saved_game_opens_and_play_goes_on_unsaved(database, tmp_path):
    before = database.read_bytes()
    database.chmod(0o444)
    database.parent.chmod(0o555)
    with Daemon(tmp_path, program=WITHOUT_PRIVILEGE) as daemon:
        assert daemon.state()["game"]["value"] == 3
        assert daemon.must(ROLL)["saved"] is False
        daemon.wait_for(lambda state: "notice.saving" in notices(state))
        assert daemon.get("/api/history")["games"] == []
    database.parent.chmod(0o755)
    assert database.read_bytes() == before
