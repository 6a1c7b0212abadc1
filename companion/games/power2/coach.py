"""Every way to play a roll, and what each is worth to somebody who wants the most points."""

from collections.abc import Iterator
from itertools import product
from typing import Any, Literal, NamedTuple

from companion.games.power2.scoring import FACES, FATAL_DANGERS, Hand
from companion.games.power2.solved import prospect
from companion.games.power2.throw import Throw

PLANS_SHOWN = 3


class Plan(NamedTuple):
    keep: tuple[int, ...]
    then: Literal["bank", "roll"]
    hand: Hand
    worth: float  # the points banked, or the mean points of rolling on and playing best


def plans(throw: Throw) -> list[Plan]:
    """Best first. Between equals: banking before rolling, then the fewest dice to tap."""
    found = []
    for keep in _keeps(throw):
        hand = throw.hand_with(keep)
        found.append(Plan(keep, "bank", hand, hand.pays))
        if hand.may_roll:
            found.append(Plan(keep, "roll", hand, prospect(throw.variant, hand).points))
    return sorted(found, key=lambda plan: (-plan.worth, plan.then, plan.hand))


def advice(throw: Throw) -> dict[str, Any]:
    """The best few plans, and the prospects of rolling on with the dice now kept."""
    hand = throw.hand()
    may_roll = hand.may_roll and (throw.settled or not throw.faces)
    return {
        "plans": [
            {"keep": list(plan.keep), "then": plan.then, "worth": round(plan.worth, 2)}
            for plan in _shortlist(plans(throw))
        ],
        "roll_worth": round(prospect(throw.variant, hand).points, 2) if may_roll else None,
        "bust_chance": round(_bust_chance(hand), 3) if may_roll else None,
    }


def _shortlist(ranked: list[Plan]) -> list[Plan]:
    """The best way to bank beside the best ways to roll, leaving out what is worth nothing."""
    banks = [plan for plan in ranked if plan.then == "bank" and plan.worth][:1]
    rolls = [plan for plan in ranked if plan.then == "roll" and plan.worth]
    shown = [*banks, *rolls][:PLANS_SHOWN]
    return [plan for plan in ranked if plan in shown] or ranked[:1]


def _bust_chance(hand: Hand) -> float:
    if hand.dangers < FATAL_DANGERS - 1:
        return 0.0
    return 1 - (1 - 1 / len(FACES)) ** hand.left


def _keeps(throw: Throw) -> Iterator[tuple[int, ...]]:
    """Each legal choice of faces once, made with the dice already kept where they serve."""
    alike: dict[int, list[int]] = {}
    for die in sorted(throw.keepable(), key=lambda die: die not in throw.kept):
        alike.setdefault(throw.faces[die - 1], []).append(die)
    ways = [[dice[:count] for count in range(len(dice) + 1)] for _, dice in sorted(alike.items())]
    for groups in product(*ways):
        keep = sorted(die for group in groups for die in group)
        if keep or throw.forced is not None:
            yield tuple(keep)
