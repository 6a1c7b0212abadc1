from tests.daemon import Daemon
from tests.store.evening import Evening


def names(games):
    return [int(game["players"][0]) for game in games]


def test_every_game_put_aside_can_be_reached_however_many_there_are(tmp_path):
    players = Evening(tmp_path / "data")
    for number in range(25):
        players.start("meltdown", str(number))
        players.do("roll", value=3)
    players.save()
    players.close()

    with Daemon(tmp_path) as daemon:
        state, everything = daemon.state(), daemon.get("/api/aside")
        assert names(everything) == list(range(23, -1, -1))
        assert (state["aside"], state["aside_count"]) == (everything[:20], 24)

        daemon.must({"type": "reopen", "game": everything[-1]["id"]})
        daemon.must({"type": "undo"})
        assert daemon.state()["game"]["players"] == ["0"]
        assert daemon.send({"type": "reopen", "game": everything[-1]["id"]})[0] == 409
        assert daemon.send({"type": "reopen", "game": 10**30})[0] == 409

        for game in (everything[-2], *everything[:19]):
            daemon.must({"type": "discard", "game": game["id"]})
        assert names(daemon.state()["aside"]) == [24, 4, 3, 2]
