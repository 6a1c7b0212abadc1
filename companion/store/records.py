"""What is saved. These fields are part of the file format: add with defaults, never rename."""

from typing import Any, Literal, Self

from msgspec import Raw, Struct

from companion.games.actions import Roll
from companion.games.display import Highlight, Text
from companion.games.moment import Event


class Seating(Struct, frozen=True):
    """How a game was started, which is all that a rematch needs."""

    name: str
    mode: str
    players: list[str]
    bots: list[int]
    options: dict[str, Any]
    stations: list[int]  # the button at which each player sits


class UndoStep(Struct, frozen=True):
    """One undo: the game as it was before `event`."""

    number: int
    event: Event
    game: Raw
    value: int | None
    elapsed_s: float


class SavedGame(Struct, frozen=True):
    id: int
    seating: Seating
    game: Raw
    elapsed_s: float
    paused: bool
    value: int | None
    spinning: Roll | None
    log: Raw
    saved_at: str


class Result(Struct, frozen=True):
    id: int
    name: str
    mode: str
    finished_at: str
    duration_s: int
    players: list[str]
    bots: list[int]
    scores: list[int | None]
    winners: list[int]
    highlights: list[Highlight]
    places: list[int] | None = None
    tie_break: Text | None = None

    def people(self) -> dict[str, bool]:
        """Each named player who is not a bot, and whether they won."""
        people: dict[str, bool] = {}
        for seat, name in enumerate(self.players, start=1):
            if name and seat not in self.bots:
                people[name] = people.get(name, False) or seat in self.winners
        return people


Shelf = Literal["table", "aside", "gone"]


class MatchRecord(Struct, frozen=True):
    """A game and where it lies. One that is gone leaves only its result, if it has one."""

    saved: SavedGame
    steps: tuple[UndoStep, ...]
    shelf: Shelf
    result: Result | None = None


class SoundChoice(Struct, frozen=True):
    volume: int = 8
    muted: bool = False
    voice: bool = True


class TableRecord(Struct, frozen=True):
    revision: int = 0
    games_started: int = 0
    sound: SoundChoice = SoundChoice()
    answered: dict[str, int] = {}  # recent command ids, so that a retry is harmless after a crash


class Label(Struct, frozen=True):
    """All that a list of games put aside shows of one."""

    id: int
    name: str
    mode: str
    players: list[str]
    saved_at: str

    @classmethod
    def of(cls, saved: SavedGame) -> Self:
        seating = saved.seating
        return cls(saved.id, seating.name, seating.mode, seating.players, saved.saved_at)


class StoredTable(Struct, frozen=True):
    """What the table finds when it starts."""

    table: TableRecord = TableRecord()
    current: MatchRecord | None = None
    aside: list[MatchRecord] = []  # the latest last
    notices: list[Text] = []  # what was damaged
