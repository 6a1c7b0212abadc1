import json
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import combinations, product

import pytest
from click.testing import CliRunner

from companion.cli.main import companion
from companion.games.power2.solved import solved
from companion.games.power2.solver import Solver

VARIANTS = ("base", "wild", "swapped")
solver = cache(Solver)


def odds(*arguments):
    return CliRunner().invoke(companion, ["odds", *arguments])


def brute_force(variant, prize):
    """A turn's best mean prize, from the rulebook alone: it shares no code with the product."""
    danger, gain_faces = (1, (4, 6)) if variant == "swapped" else (6, (3, 5))

    def score(aside):
        gains = sum(face for face in aside if face in gain_faces)
        total = sum(face for face in aside if face != danger)
        ones = aside.count(1) if variant == "wild" else 0
        claims = range(gains, gains + ones + 1)
        return max((claim for claim in claims if claim <= total - claim), default=0)

    @cache
    def best(aside):
        if aside.count(danger) == 3:
            return prize(0)
        stop = prize(score(aside))
        return stop if len(aside) == 7 else max(stop, roll_on(aside))

    def roll_on(aside):
        count = 7 - len(aside)
        return sum(
            ways / 6**count * max(best(tuple(sorted(aside + kept))) for kept in keeps(roll, danger))
            for roll, ways in rolls(count).items()
        )

    return roll_on(())


@cache
def rolls(count):
    return Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=count))


@cache
def keeps(roll, danger):
    subsets = {kept for size in range(len(roll)) for kept in combinations(roll, size + 1)}
    return [kept for kept in subsets if kept.count(danger) == (danger in roll)]


def test_odds_gives_the_known_figures_for_the_base_rules():
    figures = json.loads(odds("power2", "--json").output)
    assert figures["points_per_turn"] == pytest.approx(7.294063478, abs=1e-9)
    assert figures["turns_to_goal"] == pytest.approx(7.238747, abs=1e-6)


def test_odds_takes_a_variant_and_a_goal():
    output = odds("power2", "--variant", "swapped", "--goal", "100").output
    assert "9.552349863 points per turn" in output
    assert f"{solver('swapped').turns_to_goals(100)[-1]:.9f} turns to reach 100" in output


@pytest.mark.parametrize(
    "arguments", ["meltdown", "power2 --goal 0", "power2 --goal 501", "power2 --variant both"]
)
def test_odds_refuses_what_it_cannot_solve(arguments):
    result = odds(*arguments.split())
    assert result.exit_code == 2
    assert arguments.split()[-1] in result.output


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_brute_force_agrees_on_points_per_turn(variant):
    assert solver(variant).points_per_turn() == pytest.approx(brute_force(variant, float), abs=1e-9)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_brute_force_agrees_on_turns_to_the_goal(variant):
    turns = [0, *solver(variant).turns_to_goals(20)]
    after_one_turn = -brute_force(variant, lambda points: -turns[max(20 - points, 0)])
    assert turns[20] == pytest.approx(1 + after_one_turn, abs=1e-9)


def test_a_brute_force_agrees_on_the_chance_of_a_target():
    new_turn = solved("base").prospects[0]
    exact = brute_force("base", lambda points: points >= 11)
    assert new_turn.chance_of(11) == pytest.approx(exact, abs=1e-4)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_shipped_answers_are_the_solvers(variant):
    """If this fails, run `python -m tests.games.power2.solve_ahead`."""
    fresh, shipped = solver(variant).solve_ahead(), solved(variant)
    assert len(shipped.pars) == 500
    # Another processor may round a last digit the other way.
    assert shipped.pars == pytest.approx(fresh.pars, abs=1.5e-4)
    for ours, theirs in zip(shipped.prospects, fresh.prospects, strict=True):
        assert ours.hand == theirs.hand
        assert ours.points == pytest.approx(theirs.points, abs=1.5e-6)
        assert ours.chances == pytest.approx(theirs.chances, abs=1.5e-4)


def test_coach_bots_and_par_load_neither_the_solver_nor_numpy():
    program = """
import sys
from companion.games.power2 import Power2Boxless
from companion.games.simulation import play_out
assert play_out(Power2Boxless, 1, "1", {"coach": True}).view()["par"] == 7.2
assert not {"numpy", "companion.games.power2.solver"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
