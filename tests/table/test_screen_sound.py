"""A screen as the table's loudspeaker."""

import pytest

from tests.table.playing import Players


class WithTv(Players):
    def __init__(self):
        super().__init__()
        self.start("squad-seven", "Ana", "Bo")
        self.told_s = {}
        self.call("claim")

    def call(self, offer="ready"):
        self.table.hear_from_screen("tv", offer, self.now_s)
        self.loop.turn()

    def listen(self, seconds):
        for _ in range(seconds):
            self.call()
            self.wait(1, until=self._note)

    def _note(self):
        view = self.table.stage.speaker.view()
        for cue in (*view["ahead"], *view["orders"], view["bed"]):
            if cue.get("at_ms"):
                self.told_s.setdefault((cue.get("play") or cue["bed"], cue["at_ms"]), self.now_s)


def test_each_cue_reaches_the_screen_once_a_little_ahead_and_never_the_box():
    players = WithTv()
    players.ear.played.clear()
    players.listen(200)
    cues = [event for event in players.events if event["type"] in ("scream", "phase")]
    told = [(name, at_ms) for name, at_ms in players.told_s if name != "helicopter-in"]
    assert told == [(cue.get("phase", "scream"), round(cue["t"] * 1000)) for cue in cues]
    assert len(told) > 6
    assert all(0.3 < cue[1] / 1000 - players.told_s[cue] <= 0.5 for cue in told)
    assert (players.ear.played, players.ear.beds[-1][0]) == ([], None)


def test_a_pause_takes_back_a_cue_that_was_told_ahead():
    players = WithTv()
    players.listen(9)
    players.wait(0.8)
    assert players.table.stage.speaker.view()["ahead"]
    players.do("pause")
    view = players.table.stage.speaker.view()
    assert (view["ahead"], view["bed"]["bed"]) == ([], None)


@pytest.mark.parametrize("has_speaker", [True, False])
def test_if_the_screen_goes_the_box_takes_over_or_the_mission_pauses(has_speaker):
    players = WithTv()
    players.machine.has_speaker = has_speaker
    players.listen(12)
    players.wait(5)
    assert players.game()["paused"] != has_speaker
    assert players.ear.beds[-1] == (("day", pytest.approx(4.5)) if has_speaker else (None, 0))
