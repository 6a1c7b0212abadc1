import csv
import io
import json

import msgspec
import pytest

from companion.store import history
from tests.store import evening as base


class Evening(base.Evening):
    def save(self, *, dated=None):
        record, records = self.table.snapshot(self.now_s)
        if dated:
            result = msgspec.structs.replace(records[-1].result, finished_at=dated)
            records[-1] = msgspec.structs.replace(records[-1], result=result)
        self.file.write(record, records)

    def squad_seven(self, *names, winner=1, margin_ms=None):
        self.start("squad-seven", *names)
        if margin_ms:
            self.wait(11)
            self.edge(2, True)
            self.wait(margin_ms / 1000)
            self.tap(1)
            self.edge(2, False)
        self.count(len(names), winner)

    def count(self, seats, winner):
        squads = [{"alive": 7, "treasures": 2 + (seat == winner)} for seat in range(1, seats + 1)]
        self.do("score", players=squads)
        self.save()


@pytest.fixture
def evening(tmp_path):
    evening = Evening(tmp_path)
    yield evening
    evening.close()


def test_wins_are_counted_by_name_and_unnamed_players_are_left_out(evening):
    evening.squad_seven("Ana", "Bo")
    evening.squad_seven("Bo", "Ana", "", winner=2)
    summary = history.summary(evening.file.path)
    assert [game["winners"] for game in summary["games"]] == [[2], [1]]
    assert summary["wins"] == [
        {"player": "Ana", "games": 2, "wins": 2},
        {"player": "Bo", "games": 2, "wins": 0},
    ]


def test_a_result_that_is_undone_and_entered_anew_counts_once(evening):
    evening.squad_seven("Ana", "Bo")
    evening.do("undo")
    evening.save()
    assert history.summary(evening.file.path)["wins"] == []
    evening.count(2, winner=2)
    assert [row["wins"] for row in history.summary(evening.file.path)["wins"]] == [1, 0]
    assert history.summary(evening.file.path)["wins"][0]["player"] == "Bo"


def test_the_recap_names_the_closest_slap_of_the_latest_evening_only(evening):
    evening.squad_seven("Ana", "Bo", margin_ms=0.3)
    evening.save(dated="2020-01-01T20:00:00Z")
    evening.table.matches.put_away = lambda match, now_s: None  # keeps the date above
    evening.squad_seven("Ana", "Cy", margin_ms=4)
    evening.squad_seven("Ana", "Di", margin_ms=9)
    recap = history.summary(evening.file.path)["recap"]
    assert recap["games"] == 2
    assert {"kind": "closest_slap", "player": "Cy", "seat": 2, "value": 4} in recap["highlights"]


def test_names_stay_text_in_sql_and_in_a_spreadsheet(evening):
    names = ["=1+1", "'); DROP TABLE wins;--", 'Zoé, "la" rapide', "007"]
    evening.squad_seven(*names)
    evening.squad_seven("@SUM(A1)", "+1", "-1", "TRUE")
    sheet = history.as_csv(evening.file.path).decode("utf-8-sig")
    assert [row["player"] for row in csv.DictReader(io.StringIO(sheet))] == [
        *("'=1+1", "''); DROP TABLE wins;--", 'Zoé, "la" rapide', "'007"),
        *("'@SUM(A1)", "'+1", "'-1", "'TRUE"),
    ]
    assert json.loads(history.as_json(evening.file.path))[0]["players"] == names


def test_games_put_aside_come_back_latest_first_with_their_undo(evening):
    for name in ("Ana", "Bo", "Cy"):
        evening.start("meltdown", name)
        evening.do("roll", value=2)
        evening.do("roll", value=3)
        evening.save()
        evening.do("undo")
    evening.do("reopen", game=evening.state()["aside"][-1]["id"])
    evening.start("dice")
    evening.save()
    aside = base.stored(evening.file.path).aside[::-1]
    assert [record.saved.seating.players for record in aside] == [["Ana"], ["Cy"], ["Bo"]]
    assert [len(record.steps) for record in aside] == [1, 1, 1]
