"""Where the reactors and airfields stand, and what follows from that alone."""

from functools import lru_cache

from msgspec import Struct

from companion.games.meltdown.hexes import HEXES, NEIGHBOURS, distance
from companion.games.meltdown.sickness import Source, driver_dies, person_dose_sv


class Country(Struct, frozen=True):
    reactors: tuple[int, ...]  # the hex of each, from reactor 1
    airfields: tuple[int, ...]


class Fallout(Struct, frozen=True):
    """What sickness would do with the tokens as they are."""

    dose_sv: list[int]  # by hex
    kills_drivers: frozenset[int]


@lru_cache(maxsize=4)
def roads(country: Country) -> list[list[int]]:
    """By hex, the neighbours that a vehicle may enter."""
    return [[near for near in nears if near not in country.reactors] for nears in NEIGHBOURS]


@lru_cache(maxsize=256)
def driving_distances(country: Country, *starts: int) -> dict[int, int]:
    """From the nearest start to every hex that can be reached, going round the reactors."""
    found = dict.fromkeys(starts, 0)
    exits = roads(country)
    queue = list(starts)
    for place in queue:
        for near in exits[place]:
            if near not in found:
                found[near] = found[place] + 1
                queue.append(near)
    return found


def to_safety(country: Country) -> dict[int, int]:
    return driving_distances(country, *country.airfields)


@lru_cache(maxsize=4)
def reactor_distances(country: Country) -> list[list[int]]:
    """By hex, how far each reactor is."""
    return [[distance(place, reactor) for reactor in country.reactors] for place in HEXES]


@lru_cache(maxsize=4)
def fallout(country: Country, tokens: tuple[int, ...]) -> Fallout:
    sources: list[list[Source]] = [
        [(count, far) for count, far in zip(tokens, distances, strict=True) if count]
        for distances in reactor_distances(country)
    ]
    return Fallout(
        dose_sv=[person_dose_sv(near) for near in sources],
        kills_drivers=frozenset(place for place in HEXES if driver_dies(sources[place])),
    )
