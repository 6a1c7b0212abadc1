import ctypes
import json
import signal
import socket
from pathlib import Path

import pytest

from tests.cli.running import companion
from tests.daemon import Daemon


def test_a_port_in_use_is_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = companion("run", "--mock", "--port", port, "--data", tmp_path)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert f"port {port}: it is already in use" in refused.stderr


def test_missing_gpio_is_an_error_that_names_the_remedy(tmp_path):
    (tmp_path / "box.toml").write_text("[gpio]\nchip = 999")
    flags = ["--host", "127.0.0.1", "--port", 0, "--config", tmp_path / "box.toml"]
    refused = companion("run", "--data", tmp_path, *flags)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
    assert "--mock" in refused.stderr


def test_with_no_sound_card_the_table_plays_silently_and_says_so(tmp_path):
    with Daemon(tmp_path, env={"SDL_AUDIODRIVER": "none"}) as daemon:
        state = daemon.wait_for(lambda state: state["devices"]["sound"]["state"] == "missing")
        assert {"key": "notice.sound", "fields": {}} in state["notices"]
        daemon.tap(0)
        daemon.wait_for(lambda state: state["log"][-1]["type"] == "spun")
        assert "silent" in daemon.output()


def test_sigterm_saves_and_exits_cleanly_beside_an_open_stream(tmp_path):
    with Daemon(tmp_path) as daemon:
        daemon.must({"type": "sound", "volume": 3, "voice": False})
        daemon.must({"type": "spin", "value": 2})
        before = daemon.state()
        phone = daemon.connect()
        phone.request("GET", "/api/events", headers={"Authorization": f"Bearer {daemon.key}"})
        assert phone.getresponse().status == 200
        assert daemon.stop() == 0
        phone.close()
        assert "Traceback" not in daemon.output()
        after = daemon.start().state()
    for key in ("revision", "log", "sound", "undo"):
        assert after[key] == before[key]


def test_sigterm_stops_an_idle_table_whichever_thread_it_reaches(tmp_path):
    with Daemon(tmp_path, env={"SDL_AUDIODRIVER": "none"}) as daemon:
        daemon.wait_for(
            lambda state: (
                state["devices"]["sound"]["state"] == "missing" and not any(state["lights"]["lit"])
            )
        )
        pid = daemon.process.pid
        threads = sorted(int(task.name) for task in Path(f"/proc/{pid}/task").iterdir())
        assert ctypes.CDLL(None).tgkill(pid, threads[len(threads) // 2], signal.SIGTERM) == 0
        assert daemon.process.wait(60) == 0


@pytest.mark.parametrize("game", ["six-million", "squad-seven", "meltdown", "power2"])
def test_simulate_plays_whole_games_the_same_way_for_the_same_seed(game):
    flags = ["--games", 3, "--players", 3, "--seed", 5, "--json"]
    first, second = (companion("simulate", game, *flags) for _ in range(2))
    figures = json.loads(first.stdout)
    assert (figures["games"], figures["finished"], len(figures["wins"])) == (3, 3, 3)
    assert sum(figures["wins"]) >= 3
    assert first.stdout == second.stdout


@pytest.mark.parametrize("flags", [["dice"], ["squad-seven", "--players", 7], ["chess"]])
def test_simulate_refuses_what_bots_cannot_play(flags):
    refused = companion("simulate", *flags, "--games", 1)
    assert refused.returncode == 2
    assert "Traceback" not in refused.stderr
