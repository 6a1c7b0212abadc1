"""Bots play for the most points until the game can be won or lost this turn, then for the win."""

from math import prod

from companion.games.power2.coach import Plan, plans
from companion.games.power2.scorepad import Scorepad
from companion.games.power2.scoring import Hand, possible_scores
from companion.games.power2.solved import prospect
from companion.games.power2.throw import Throw

WITHIN_REACH = 0.5  # the chance from which a bot goes for a win that it need not go for yet
SHARED_WIN = 0.5


def bot_plan(pad: Scorepad, throw: Throw) -> Plan:
    """The likeliest win. With none in sight, or between equals, the most points."""
    prizes = _prizes(pad)

    def promise(plan: Plan) -> float:
        aims = (_chance(pad, plan, target) * prize for target, prize in prizes.items())
        return max(aims, default=0.0)

    return max(plans(throw), key=promise)


def _prizes(pad: Scorepad) -> dict[int, float]:
    """The scores worth aiming at this turn, each with the chance that it wins."""
    totals = pad.totals()
    total = totals[pad.turn - 1]
    rivals_to_play = [totals[seat - 1] for seat in pad.order[pad.order.index(pad.turn) + 1 :]]
    new_turn = prospect(pad.variant, Hand())
    if not pad.goal_reached():
        # Nobody answers the round's last turn, so there the goal wins outright.
        to_goal = pad.goal - total
        worth_it = not rivals_to_play and new_turn.chance_of(to_goal) >= WITHIN_REACH
        return {to_goal: 1.0} if worth_it else {}
    prizes = {}
    for points in possible_scores(pad.variant):
        if points >= pad.behind():
            to_pass = (total + points - rival + 1 for rival in rivals_to_play)
            stays_ahead = prod(1 - new_turn.chance_of(needed) for needed in to_pass)
            prizes[points] = stays_ahead * (SHARED_WIN if points == pad.behind() else 1.0)
    return prizes


def _chance(pad: Scorepad, plan: Plan, target: int) -> float:
    if plan.then == "bank":
        return float(plan.hand.pays >= target)
    return prospect(pad.variant, plan.hand).chance_of(target)
