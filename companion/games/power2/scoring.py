"""What each face does, and what the dice set aside in a turn are worth."""

from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from typing import Literal, NamedTuple

DICE = 7
FACES = range(1, 7)
FATAL_DANGERS = 3
HIGHEST_GOAL = 500
MOST_PLAYERS = 6
USUAL_GOAL = 50

Variant = Literal["base", "wild", "swapped"]
Role = Literal["gain", "validator", "wild", "danger"]

ROLES: dict[Variant, dict[int, Role]] = {
    "base": {1: "validator", 2: "validator", 3: "gain", 4: "validator", 5: "gain", 6: "danger"},
    "wild": {1: "wild", 2: "validator", 3: "gain", 4: "validator", 5: "gain", 6: "danger"},
    "swapped": {1: "danger", 2: "validator", 3: "validator", 4: "gain", 5: "validator", 6: "gain"},
}


class Hand(NamedTuple):
    """All that matters about the dice set aside so far."""

    dice: int = 0
    dangers: int = 0
    gains: int = 0
    validators: int = 0
    wilds: int = 0

    @property
    def left(self) -> int:
        return DICE - self.dice

    @property
    def bust(self) -> bool:
        return self.dangers >= FATAL_DANGERS

    @property
    def may_roll(self) -> bool:
        return self.left > 0 and not self.bust

    @property
    def wilds_as_gains(self) -> int:
        """The best split: as many as the validators, with the other wild dice, still cover."""
        spare = self.validators + self.wilds - self.gains
        return max(0, min(self.wilds, spare // 2))

    @property
    def pays(self) -> int:
        """What stopping now scores: the gains if the validators cover them, else nothing."""
        if self.bust or self.validators + self.wilds < self.gains:
            return 0
        return self.gains + self.wilds_as_gains

    def plus(self, other: "Hand") -> "Hand":
        return Hand(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))


def hand_of(faces: Iterable[int], variant: Variant) -> Hand:
    sorted_out: dict[Role, list[int]] = {"gain": [], "validator": [], "wild": [], "danger": []}
    for face in faces:
        sorted_out[ROLES[variant][face]].append(face)
    return Hand(
        dice=sum(map(len, sorted_out.values())),
        dangers=len(sorted_out["danger"]),
        gains=sum(sorted_out["gain"]),
        validators=sum(sorted_out["validator"]),
        wilds=len(sorted_out["wild"]),
    )


@cache
def possible_scores(variant: Variant) -> tuple[int, ...]:
    # Seven dice are enough to try: a spare validator never lowers a score.
    throws = combinations_with_replacement(FACES, DICE)
    return tuple(sorted({hand_of(faces, variant).pays for faces in throws}))
