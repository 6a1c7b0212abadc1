from collections import Counter
from random import Random

import pytest

from companion.games.chance import Chance
from companion.games.slap_judge import SlapJudge, handicaps_for


def test_the_earliest_stamp_wins_in_whatever_order_presses_arrive():
    luck, chance = Random(1), Chance("races")
    referee = SlapJudge.appoint(4, [], phones=False)
    for _ in range(10_000):
        seats = luck.sample(range(1, 5), luck.randint(2, 4))
        start_s, gap_ms = luck.uniform(10, 3600), luck.choice([0.2, luck.uniform(0.2, 9)])
        presses = [(seat, start_s + rank * gap_ms / 1000) for rank, seat in enumerate(seats)]
        for seat, at_s in luck.sample(presses, len(presses)):
            referee.press(seat, at_s)
        verdict = referee.decide(chance)
        assert (verdict.seat, verdict.runner_up, verdict.dead_heat) == (seats[0], seats[1], [])
        assert verdict.margin_ms == pytest.approx(gap_ms, abs=0.0051)


def test_thirty_presses_are_put_in_order_with_their_margins_and_handicaps():
    luck, judge = Random(2), SlapJudge.appoint(30, [0, 45], phones=True)
    assert judge.order(Chance("order")) == []
    for seat in luck.sample(range(1, 31), 30):
        judge.press(seat, 60 + seat * 0.02)
    order = judge.order(Chance("order"))
    assert [placing.seat for placing in order] == [1, 3, 4, 2, *range(5, 31)]
    assert [placing.behind_ms for placing in order[:5]] == [0, 40, 60, 65, 80]
    assert order[3].settled_s == pytest.approx(60.04 + 0.045 + 0.15)


def test_lots_order_a_dead_heat_evenly_and_a_later_press_does_not_redraw_them():
    chance, seconds = Chance("lots"), Counter()
    for start_s in range(300):
        judge = SlapJudge.appoint(5, [], phones=False)
        for seat, ms in [(4, 0), (1, 7), (2, 7.05), (3, 7.1)]:
            judge.press(seat, start_s + ms / 1000)
        order = judge.order(chance)
        assert [placing.dead_heat for placing in order] == [[], *[[1, 2, 3]] * 3]
        judge.press(5, start_s + 2)
        assert judge.order(chance)[:4] == order
        seconds[order[1].seat] += 1
    assert min(seconds[seat] for seat in (1, 2, 3)) > 75


@pytest.mark.parametrize(
    ("helps", "handicaps_ms"),
    [([], []), ([2, 2], [0, 0]), ([0, 1], [150, 0]), ([0, 1, 2], [350, 200, 0])],
)
def test_help_for_one_delays_the_others(helps, handicaps_ms):
    assert handicaps_for(helps) == handicaps_ms
