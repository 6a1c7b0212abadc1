"""Best play from the rulebook alone, slowly. It shares no code with the product."""

from collections import Counter
from functools import cache
from itertools import combinations, product

import numpy as np

MOST_POINTS = 18


def score(aside, variant):
    danger, gain_faces = (1, (4, 6)) if variant == "swapped" else (6, (3, 5))
    if aside.count(danger) == 3:
        return 0
    gains = sum(face for face in aside if face in gain_faces)
    total = sum(face for face in aside if face != danger)
    ones = aside.count(1) if variant == "wild" else 0
    claims = range(gains, gains + ones + 1)
    return max((claim for claim in claims if claim <= total - claim), default=0)


@cache
def rolls(count):
    return Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=count))


@cache
def keeps(roll, danger):
    subsets = {kept for size in range(len(roll)) for kept in combinations(roll, size + 1)}
    return [kept for kept in subsets if kept.count(danger) == (danger in roll)]


@cache
def tree(danger):
    """Every set of faces aside, fullest first, and where each of its rolls may lead."""
    asides = [
        aside for size in range(7, -1, -1) for aside in rolls(size) if aside.count(danger) <= 3
    ]
    index = {aside: place for place, aside in enumerate(asides)}
    branches = {}
    for aside in asides:
        if len(aside) < 7 and aside.count(danger) < 3:
            thrown = rolls(7 - len(aside))
            after = cache(lambda kept, aside=aside: index[tuple(sorted(aside + kept))])
            choices = [[after(kept) for kept in keeps(roll, danger)] for roll in thrown]
            widest = max(map(len, choices))
            branches[index[aside]] = (
                np.array([row + row[:1] * (widest - len(row)) for row in choices]),
                np.array(list(thrown.values())) / thrown.total(),
            )
    return asides, branches


@cache
def scores(variant):
    asides, _ = tree(1 if variant == "swapped" else 6)
    return [score(aside, variant) for aside in asides]


def rolling_on(variant, prize):
    """For each set of faces aside, the chance of each score when rolling on for the best prize."""
    asides, branches = tree(1 if variant == "swapped" else 6)
    prizes = np.array([prize(points) for points in range(MOST_POINTS + 1)])
    outcomes = np.eye(len(prizes))[scores(variant)]
    worth = outcomes @ prizes
    rolled = {}
    for place, (choices, chances) in branches.items():
        chosen = choices[np.arange(len(choices)), worth[choices].argmax(axis=1)]
        rolled[asides[place]] = outcome = chances @ outcomes[chosen]
        if outcome @ prizes > worth[place]:
            outcomes[place], worth[place] = outcome, outcome @ prizes
    return rolled


def best_mean(variant, prize, aside=()):
    outcome = rolling_on(variant, prize)[aside]
    return sum(chance * prize(points) for points, chance in enumerate(outcome))


@cache
def last_round(variant, played, to_play):
    """Everybody's share of the win, from the totals of those who have played and those to play."""
    if not to_play:
        leads = np.array(played) == max(played)
        return leads / leads.sum()

    def shares(points):
        total = to_play[0] + points
        if points not in set(scores(variant)) or total < max(played):
            total = -1  # however far behind, it is all one
        return last_round(variant, (*played, total), to_play[1:])

    if to_play[0] + MOST_POINTS < max(played):
        return shares(0)
    outcome = rolling_on(variant, lambda points: shares(points)[len(played)])[()]
    return sum(chance * shares(points) for points, chance in enumerate(outcome))


def duel(variant, goal):
    """The first player's chance by (first's total, second's total, who is to play: 0 or 1)."""
    known = {}

    def chance(first, second, player):
        if first >= goal:
            return last_round(variant, (first,), (second,))[0]
        return 0.0 if second >= goal else known.get((first, second, player), 0.5)

    def settle(first, second):
        before = chance(first, second, 0)
        closing = best_mean(variant, lambda points: 1 - chance(first, second + points, 0))
        known[first, second, 1] = 1 - closing
        known[first, second, 0] = best_mean(variant, lambda p: chance(first + p, second, 1))
        return abs(known[first, second, 0] - before)

    totals = {0}
    for _ in range(goal):
        totals |= {total + points for total in totals for points in set(scores(variant))}
    short = sorted((total for total in totals if total < goal), reverse=True)
    for first, second in product(short, short):
        while settle(first, second) > 1e-7:
            pass
    return chance
