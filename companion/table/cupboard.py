"""Where games come from and go to: new ones, and unfinished ones put aside."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from companion.games import play, rules_of
from companion.games.actions import Refused
from companion.games.moment import Event
from companion.store.records import Entry, Label, Saved, Seating
from companion.table.commands import Start, checked_name
from companion.table.match import Match

log = logging.getLogger(__name__)

AT_HAND = 20  # games put aside that are held in memory, and listed in the state

# (game, mode) -> the options that the settings file fills in
HouseOptions = Mapping[tuple[str, str], Mapping[str, Any]]


class Cupboard:
    """Other threads may read `aside` and call `lacking`. All the rest is the loop's."""

    def __init__(self, saved: Saved, seed: str, house: HouseOptions) -> None:
        self.games_started = saved.table.games_started
        self.aside = (*(Label.of(entry.saved) for entry in saved.aside), *saved.older)
        self.at_hand = {entry.saved.id: entry for entry in saved.aside}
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
        match = _restored(entry, now_s)
        if match is None:
            self._shelve(msgspec.structs.replace(entry, shelf="aside"))
        return match

    def take_out(self, number: int, now_s: float) -> Match:
        match = _restored(self._find(number), now_s)
        if match is None:
            raise Refused("refused.unreadable_game")
        self._unlist(number)
        return match

    def discard(self, number: int) -> None:
        self._shelve(msgspec.structs.replace(self._find(number), shelf="gone"))
        self._unlist(number)

    def lacking(self, wanted: object) -> list[int]:
        """What to fetch from the disk, so that this game and the latest ones are at hand."""
        labels = enumerate(self.aside)
        needed = [label.id for place, label in labels if place < AT_HAND or label.id == wanted]
        return [number for number in needed if number not in self.at_hand]

    def receive(self, fetched: Iterable[Entry]) -> None:
        for entry in fetched:
            if self._is_aside(entry.saved.id):
                self.at_hand.setdefault(entry.saved.id, entry)

    def take_unsaved(self) -> list[Entry]:
        """For the journal, which from then on answers for the older games."""
        entries, self._unsaved = self._unsaved, []
        latest = {label.id for label in self.aside[:AT_HAND]}
        self.at_hand = {number: self.at_hand[number] for number in latest & self.at_hand.keys()}
        return entries

    def _shelve(self, entry: Entry) -> None:
        self._unsaved.append(entry)
        if entry.shelf == "aside":
            self.at_hand[entry.saved.id] = entry
            self.aside = (Label.of(entry.saved), *self.aside)

    def _unlist(self, number: int) -> None:
        self.aside = tuple(label for label in self.aside if label.id != number)
        del self.at_hand[number]

    def _is_aside(self, number: int) -> bool:
        return any(label.id == number for label in self.aside)

    def _find(self, number: int) -> Entry:
        if not self._is_aside(number):
            raise Refused("refused.not_aside", game=number)
        if number not in self.at_hand:
            raise Refused("refused.unreadable_game")
        return self.at_hand[number]


def _restored(entry: Entry, now_s: float) -> Match | None:
    try:
        match = Match.restore(entry, now_s)
        match.rehearse(now_s)
    except Exception as error:  # damage that still decodes can fail anywhere in the rules
        log.warning("Saved game %d cannot be read: %r", entry.saved.id, error)
        return None
    return match
