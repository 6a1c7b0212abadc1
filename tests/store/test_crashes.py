"""`kill -9` at random moments. KILLS=200 runs the long version."""

import http.client
import os
import signal
import sqlite3
import threading
from contextlib import closing
from random import Random

from companion.store import database
from tests.daemon import Daemon
from tests.store.evening import stored

KILLS = int(os.environ.get("KILLS", "5"))


def test_no_command_answered_as_saved_is_lost_to_a_kill(tmp_path):
    luck = Random(KILLS)
    with Daemon(tmp_path) as daemon:
        daemon.must({"type": "start", "game": "dice", "options": {"sides": 8}})
        rolls = []
        for _ in range(KILLS):
            value = luck.randint(1, 8)
            revision = daemon.must({"type": "roll", "value": value})["revision"]
            rolls.append(value)
            saved = len(rolls)
            killer = threading.Timer(luck.uniform(0, 0.15), daemon.process.kill)
            killer.start()
            try:
                while True:
                    rolls.append(luck.randint(1, 8))
                    if daemon.must({"type": "roll", "value": rolls[-1]})["saved"]:
                        newly_saved, saved = len(rolls) - saved, len(rolls)
                        revision += newly_saved
            except (OSError, http.client.HTTPException, ValueError):
                killer.join()
            assert daemon.process.wait() == -signal.SIGKILL

            state = daemon.start().state()
            assert state["revision"] >= revision
            del rolls[saved + state["revision"] - revision :]
            logged = [event["value"] for event in state["log"] if event["type"] == "rolled"]
            assert logged == rolls[-100:]
            assert not list(daemon.data.glob("damaged*"))


def test_a_killed_mission_comes_back_paused_at_its_latest_checkpoint(tmp_path):
    with Daemon(tmp_path) as daemon:
        daemon.must({"type": "start", "game": "squad-seven", "players": ["Ana", "Bo"]})
        daemon.wait_for(lambda state: state["game"]["elapsed_s"] > 3)
        seen_s = daemon.state()["game"]["elapsed_s"]
        daemon.wait_for(lambda _: saved_elapsed_s(daemon) >= seen_s - 0.001)
        daemon.kill()
        game = daemon.start().state()["game"]
        assert game["paused"]
        assert game["elapsed_s"] >= seen_s - 0.001


def saved_elapsed_s(daemon):
    return stored(daemon.data / database.FILE_NAME).current.saved.elapsed_s


def test_every_commit_is_flushed_to_the_disk(tmp_path):
    with closing(database.open_to_write(tmp_path / "table.sqlite3")) as connection:
        assert connection.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
    with closing(sqlite3.connect(tmp_path / "table.sqlite3")) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
