"""What rolling on is worth from a hand, given a prize for each score.

Only the hands that are asked about, and those they lead to, are weighed, each once a turn.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter, mul
from typing import NamedTuple

from companion.games.power2.scoring import Hand, Variant, possible_scores
from companion.games.power2.solved import Node, nodes

Prizes = tuple[float, ...]  # by points scored, and never less for more points


class _Step(NamedTuple):
    leads_to: frozenset[int]
    choices: list[Callable[[Sequence[float]], tuple[float, ...]]]
    chances: list[float]


class _Turn:
    """The shipped nodes, by number and by hand. Their rolls are unpacked when first needed."""

    def __init__(self, variant: Variant) -> None:
        first = possible_scores(variant)[-1] + 1
        self.nodes: dict[int, Node] = dict(enumerate(nodes(variant), start=first))
        self.numbers = {hand: number for number, node in self.nodes.items() for hand in node.hands}
        self._steps: dict[int, _Step] = {}

    def step(self, number: int) -> _Step:
        if number not in self._steps:
            rolls = self.nodes[number].rolls()
            every_way = sum(ways for ways, _ in rolls)
            self._steps[number] = _Step(
                leads_to=frozenset(self.nodes.keys() & set().union(*(to for _, to in rolls))),
                # Given one index alone, `itemgetter` would return no tuple.
                choices=[itemgetter(*to) if to[1:] else itemgetter(*to, *to) for _, to in rolls],
                chances=[ways / every_way for ways, _ in rolls],
            )
        return self._steps[number]


class Prospects:
    def __init__(self, variant: Variant, prizes: Prizes) -> None:
        self._turn = _turn(variant)
        self._is_for_points = prizes == points_as_prizes(variant)
        self._best = [*prizes, *[0.0] * len(self._turn.nodes)]
        self._rolling: dict[int, float] = {}

    def of(self, hand: Hand) -> float:
        """The mean prize of rolling on, and then playing for the prizes as well as can be."""
        number = self._turn.numbers[hand]
        if self._is_for_points:
            return self._turn.nodes[number].points
        self._weigh(number)
        return self._rolling[number]

    def _weigh(self, number: int) -> None:
        if number in self._rolling:
            return
        step, best = self._turn.step(number), self._best
        for later in step.leads_to.difference(self._rolling):
            self._weigh(later)
        worth = sum(map(mul, step.chances, [max(choice(best)) for choice in step.choices]))
        best[number] = max(worth, best[self._turn.nodes[number].pays])
        self._rolling[number] = worth


@lru_cache(maxsize=4)
def prospects(variant: Variant, prizes: Prizes) -> Prospects:
    return Prospects(variant, prizes)


def mean_points(variant: Variant, hand: Hand) -> float:
    return prospects(variant, points_as_prizes(variant)).of(hand)


def points_as_prizes(variant: Variant) -> Prizes:
    return tuple(range(possible_scores(variant)[-1] + 1))


@lru_cache(maxsize=1)  # a table plays one variant at a time
def _turn(variant: Variant) -> _Turn:
    return _Turn(variant)
