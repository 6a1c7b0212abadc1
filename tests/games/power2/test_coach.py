from functools import partial

import pytest

from companion.games.power2.boxless import Coach, EnterRoll, Keep, Power2Boxless
from companion.games.power2.coach import plans
from companion.games.power2.stakes import stakes_of
from tests.games.playing import Sitting
from tests.games.power2 import brute_force

TEN_SHOWING = (5, 4, 5, 4, 5, 4, 1)
STORED = 2e-5  # a chance is stored in two bytes


def rolled(faces, sheet=(), players=2, **options):
    options = {"coach": True, "draw_first": False, **options}
    sitting = Sitting(Power2Boxless, [""] * players, **options)
    sitting.game.sheet = list(sheet)
    sitting.play(EnterRoll(faces))
    return sitting


def advice(sitting):
    return sitting.game.view()["advice"]


def check_every_plan(game, prize):
    """Each way to play the roll promises what the brute force finds for it."""
    outcomes = brute_force.rolling_on(game.variant, prize)
    stakes = stakes_of(game)
    assert stakes.aim == "win"
    for plan in plans(game.throw, stakes):
        forced = [game.throw.forced] if game.throw.forced else []
        aside = tuple(sorted(game.throw.faces_of([*plan.keep, *forced])))
        exact = prize(brute_force.score(aside, game.variant))
        if plan.then == "roll":
            exact = sum(chance * prize(points) for points, chance in enumerate(outcomes[aside]))
        assert plan.promise == pytest.approx(exact, abs=STORED)


def test_the_coach_is_off_until_asked_for():
    sitting = rolled(TEN_SHOWING, coach=False)
    assert advice(sitting) is None
    sitting.play(Coach(True))
    assert advice(sitting)["plans"]


def test_a_helped_player_is_coached_and_the_others_are_not():
    assert advice(rolled(TEN_SHOWING, coach=False, help=[1, 0]))["plans"]
    assert advice(rolled(TEN_SHOWING, [0], coach=False, help=[1, 0])) is None


def test_needing_13_on_the_last_turn_the_coach_does_not_bank_10():
    shown = advice(rolled(TEN_SHOWING, [12], goal=12))
    assert shown["aim"] == "win"
    assert [plan["then"] for plan in shown["plans"]] == ["roll"] * 3


def test_needing_10_on_the_last_turn_the_coach_banks_it():
    best = advice(rolled(TEN_SHOWING, [9], goal=9))["plans"][0]
    assert best == {"keep": [1, 2, 3, 4, 6], "then": "bank", "worth": 10, "promise": 1}


@pytest.mark.parametrize(
    ("sheet", "players", "goal", "aim"),
    [
        ([], 1, 50, "turns"),
        ([], 2, 100, "win"),
        ([], 2, 101, "points"),
        ([], 3, 50, "guess"),
        ([12], 6, 12, "win"),
        ([15, 0, 15], 2, 30, "points"),  # too far behind to win
    ],
)
def test_the_coach_says_what_it_plays_for(sheet, players, goal, aim):
    assert advice(rolled(TEN_SHOWING, sheet, players, goal=goal))["aim"] == aim


def test_alone_the_coach_takes_the_surest_way_to_the_goal():
    best = advice(rolled((3, 4, 1, 1, 1, 1, 6), players=1, goal=3))["plans"][0]
    assert (best["then"], best["worth"], best["promise"]) == ("bank", 3, 0)


def test_the_coach_weighs_the_dice_now_kept():
    # One die is left, with 8 covered by 8 and two sixes: a 1, 2 or 4 keeps the 8, the rest lose it.
    sitting = rolled((6, 3, 5, 4, 4, 2, 2), goal=500)
    sitting.play(Keep((2, 3, 4, 5)))
    sitting.play(EnterRoll((6, 2)))
    shown = advice(sitting)
    assert (shown["roll_promise"], shown["bust_chance"]) == (4, 0.167)
    assert shown["plans"][0] == {"keep": [], "then": "bank", "worth": 8, "promise": 8}


def test_the_coach_prefers_the_twin_of_a_die_that_is_already_kept():
    sitting = rolled(TEN_SHOWING)
    sitting.play(Keep((5,)))
    banks = [plan["keep"] for plan in advice(sitting)["plans"] if plan["then"] == "bank"]
    assert banks == [[1, 2, 4, 5, 6]]


@pytest.mark.parametrize(("variant", "goal", "lead"), [("base", 4, 3), ("swapped", 5, 4)])
def test_a_brute_force_agrees_on_two_players(variant, goal, lead):
    chance = brute_force.duel(variant, goal)
    game = partial(rolled, (1, 2, 3, 4, 4, 5, 6), variant=variant, goal=goal)
    check_every_plan(game([0, lead]).game, lambda points: chance(points, lead, 1))
    check_every_plan(game([lead]).game, lambda points: 1 - chance(lead, points, 0))


@pytest.mark.parametrize(
    ("variant", "totals"),
    [("base", (20, 10, 12)), ("wild", (20, 8, 9, 8)), ("swapped", (30, 14, 12, 16, 12, 14))],
)
@pytest.mark.slow
def test_a_brute_force_agrees_on_a_last_turn_with_others_still_to_play(variant, totals):
    leader, total, *later = totals
    sheet = [0, total, *later, leader]
    game = rolled((1, 2, 3, 4, 4, 5, 6), sheet, len(totals), variant=variant, goal=leader).game

    def prize(points):
        return brute_force.last_round(variant, (leader, total + points), tuple(later))[1]

    check_every_plan(game, prize)
