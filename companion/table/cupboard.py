"""Where games come from and go to: new ones, and unfinished ones put aside."""

import logging
from collections.abc import Mapping
from typing import Any

import msgspec

from companion.games import play, rules_of
from companion.games.actions import Refused
from companion.games.moment import Event
from companion.store.records import Entry, Saved, Seating
from companion.table.commands import Start, checked_name
from companion.table.match import Match

log = logging.getLogger(__name__)

ASIDE_LISTED = 20

# (game, mode) -> the options that the settings file fills in
HouseOptions = Mapping[tuple[str, str], Mapping[str, Any]]


class Cupboard:
    def __init__(self, saved: Saved, seed: str, house: HouseOptions) -> None:
        self.games_started = saved.table.games_started
        self.aside = list(saved.aside)
        self._seed = seed
        self._house = house
        self._unsaved: list[Entry] = []

    def new_match(
        self, start: Start, now_s: float, stations: list[int] | None = None
    ) -> tuple[Match, list[Event]]:
        number = self.games_started + 1
        game, events = play.begin(
            rules_of(start.game, start.mode),
            [checked_name(name) for name in start.players],
            seed=f"{self._seed}/{number}",
            options={**self._house.get((start.game, start.mode), {}), **start.options},
            bots=start.bots,
        )
        self.games_started = number
        stations = stations or list(game.seats)
        seating = Seating(game.NAME, game.MODE, game.players, game.bots, start.options, stations)
        started = Event("started", {"game": game.NAME, "mode": game.MODE})
        return Match(number, seating, game, now_s), [started, *events]

    def put_away(self, match: Match, now_s: float) -> None:
        entry = match.entry("aside" if match.worth_keeping else "gone", now_s)
        self._shelve(entry)

    def take_current(self, entry: Entry, now_s: float) -> Match | None:
        """The game that was on the table. One that cannot be read is kept, aside."""
        try:
            return Match.restore(entry, now_s)
        except (msgspec.DecodeError, Refused) as error:
            log.warning("Saved game %d cannot be read: %s", entry.saved.id, error)
            self._shelve(msgspec.structs.replace(entry, shelf="aside"))
            return None

    def take_out(self, number: int, now_s: float) -> Match:
        entry = self._find(number)
        try:
            match = Match.restore(entry, now_s)
        except msgspec.DecodeError:
            raise Refused("refused.unreadable_game") from None
        self.aside.remove(entry)
        return match

    def discard(self, number: int) -> None:
        entry = self._find(number)
        self.aside.remove(entry)
        self._shelve(msgspec.structs.replace(entry, shelf="gone"))

    def take_unsaved(self) -> list[Entry]:
        entries, self._unsaved = self._unsaved, []
        return entries

    def _shelve(self, entry: Entry) -> None:
        self._unsaved.append(entry)
        if entry.shelf == "aside":
            # Older ones stay on disk, and are listed again after a restart if there is room.
            self.aside = [entry, *self.aside][:ASIDE_LISTED]

    def _find(self, number: int) -> Entry:
        for entry in self.aside:
            if entry.saved.id == number:
                return entry
        raise Refused("refused.not_aside", game=number)
