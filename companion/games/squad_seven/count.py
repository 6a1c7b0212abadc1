"""The final count, and the shoot-off that settles a tie."""

from msgspec import Struct

from companion.games.places import places_by

SQUAD_SIZE = 7
CARRIED_EACH = 3
TREASURE_CARDS = 48


class Tally(Struct, frozen=True, forbid_unknown_fields=True):
    alive: int
    treasures: int

    @property
    def score(self) -> int:
        return min(self.treasures, CARRIED_EACH * self.alive)

    @property
    def merit(self) -> tuple[bool, int, int]:
        """Anybody alive, then most treasures carried home, then most held."""
        return (self.alive > 0, self.score, self.treasures)


def places(tallies: list[Tally], winners: list[int]) -> list[int]:
    """Each seat's place, from 1. The winners of a shoot-off come before their equals."""
    merits = [(seat in winners, tally.merit) for seat, tally in enumerate(tallies, start=1)]
    return places_by(merits)


def leaders(tallies: list[Tally]) -> list[int]:
    best = max(tally.merit for tally in tallies)
    return [seat for seat, tally in enumerate(tallies, 1) if tally.alive and tally.merit == best]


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
