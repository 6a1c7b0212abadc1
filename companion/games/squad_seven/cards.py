"""The 82 cards. Saved games hold places in `CARDS`, so its order must never change."""

from typing import Literal

from msgspec import Struct

from companion.games.squad_seven.mission import Phase

Kind = Literal["treasure", "camp", "healer", "monster", "zombie", "bridge", "spiders"]
Mishap = Literal["snake", "sentry", "wrong_phase", "curse"]

LOOKS = ("statuette", "gems", "chest")


class Card(Struct, frozen=True):
    kind: Kind
    phase: Phase | None = None
    guarded: bool = False
    look: str | None = None

    @property
    def name(self) -> str:
        parts = (self.kind, self.phase, "guarded" if self.guarded else None)
        return "_".join(part for part in parts if part)

    @property
    def timed(self) -> bool:
        """An action to finish before the next scream, as opposed to a card to slap."""
        return self.kind in ("monster", "zombie", "bridge", "spiders")

    def mishap(self, phase: Phase, squad_is_whole: bool) -> Mishap | None:
        """Why slapping this card now costs an adventurer, if it does."""
        if self.kind == "healer":
            return "curse" if squad_is_whole else None
        if self.guarded:
            return "snake" if self.kind == "treasure" else "sentry"
        return None if self.phase == phase else "wrong_phase"


def _cards_of(phase: Phase) -> list[Card]:
    treasures = [Card("treasure", phase, number < 4, LOOKS[number % 3]) for number in range(24)]
    camps = [Card("camp", phase, number < 1) for number in range(4)]
    return treasures + camps


CARDS = (
    *_cards_of("day"),
    *_cards_of("night"),
    *[Card("monster")] * 5,
    *[Card("zombie")] * 5,
    *[Card("bridge")] * 5,
    *[Card("spiders")] * 6,
    *[Card("healer")] * 5,
)
