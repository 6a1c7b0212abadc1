"""The final count, and the shoot-off that settles a tie."""

from msgspec import Struct

SQUAD_SIZE = 7
CARRIED_EACH = 3
TREASURE_CARDS = 48


class Tally(Struct, frozen=True, forbid_unknown_fields=True):
    alive: int
    treasures: int

    @property
    def score(self) -> int:
        return min(self.treasures, CARRIED_EACH * self.alive)


def leaders(tallies: list[Tally]) -> list[int]:
    """Of the squads with anybody alive: most treasures carried home, then most held."""
    standing = {
        seat: (tally.score, tally.treasures)
        for seat, tally in enumerate(tallies, start=1)
        if tally.alive
    }
    best = max(standing.values(), default=None)
    return [seat for seat, figures in standing.items() if figures == best]


class ShootOff(Struct):
    """Played in whole rounds: whoever misses is out, unless everybody does."""

    seats: list[int]
    round: int = 1
    hits: dict[int, bool] = {}

    @property
    def to_shoot(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.hits]

    def next_round(self) -> None:
        self.seats = [seat for seat in self.seats if self.hits[seat]] or self.seats
        self.round += 1
        self.hits = {}
