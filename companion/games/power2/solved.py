"""The solver's answers, worked out ahead of time and shipped in `data/`.

`python -m tests.games.power2.solve_ahead` writes those files again.
"""

from functools import cache
from importlib.resources import files

import msgspec

from companion.games.power2.scoring import Hand, Variant


class Prospect(msgspec.Struct, frozen=True, array_like=True):
    """What rolling on from a hand is worth."""

    hand: tuple[int, ...]
    points: float  # the mean score, playing for the most points
    chances: list[float]  # of scoring at least 1, 2, 3..., playing for that alone

    def chance_of(self, target: int) -> float:
        return self.chances[target - 1] if target <= len(self.chances) else 0.0


class Solved(msgspec.Struct, frozen=True):
    pars: list[float]  # the fewest turns to be expected, for goals 1, 2, 3...
    prospects: list[Prospect]


def par(variant: Variant, goal: int) -> float:
    return solved(variant).pars[goal - 1]


def prospect(variant: Variant, hand: Hand) -> Prospect:
    return _prospects(variant)[hand]


@cache
def solved(variant: Variant) -> Solved:
    file = files(__package__) / "data" / f"{variant}.json"
    return msgspec.json.decode(file.read_bytes(), type=Solved)


@cache
def _prospects(variant: Variant) -> dict[tuple[int, ...], Prospect]:
    return {prospect.hand: prospect for prospect in solved(variant).prospects}
