"""What a lesson is written in. docs/lessons.md explains how."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, TypeVar

from companion.games.actions import Action
from companion.games.chance import Chance, Stream
from companion.games.game import Game
from companion.games.moment import Event, Moment

G = TypeVar("G", bound=Game)


@dataclass(frozen=True)
class Attempt(Generic[G]):
    """The game just after a move or a deadline, whose go it is, and what has just happened."""

    game: G
    seat: int
    events: Sequence[Event]

    def saw(self, kind: str, **fields: object) -> bool:
        alike = (event for event in self.events if event.type == kind)
        return any(fields.items() <= event.fields.items() for event in alike)


Check = Callable[[Attempt[G]], bool]
Position = Callable[[G, int, Moment], None]  # lays the game out for that seat's go


@dataclass(frozen=True)
class Step(Generic[G]):
    name: str  # worded by `<game>.lesson.<name>`
    points: tuple[str, ...] = ()  # selectors in the game's view: the first that finds something
    hands_off: bool = False  # what is pointed at must be left alone
    go: int | None = None  # goes are dealt round the learners from 0. None is everybody's.
    spare: bool = False  # only for a learner who would otherwise have no go
    position: Position[G] | None = None  # None goes on from the step before
    rolls: tuple[int, ...] = ()  # what the dice or the ring will show
    allows: tuple[type[Action], ...] = ()
    done: Check[G] | None = None  # None waits for "Next"
    praised: bool = True  # not when the stacked result is bad news
    mistakes: Mapping[str, Check[G]] = field(default_factory=dict)  # `...lesson.mistake.<name>`

    def is_needed_by(self, learners: int) -> bool:
        return not self.spare or (self.go or 0) < learners


def event(kind: str, **fields: object) -> Check[Any]:
    return lambda attempt: attempt.saw(kind, **fields)


class LoadedChance(Chance):
    """Its dice show `rolls`, for as long as there are any."""

    rolls: list[int] = []

    def draw(self, stream: Stream) -> Random:
        luck = super().draw(stream)
        return _LoadedDice(self.rolls) if stream == "dice" and self.rolls else luck


class _LoadedDice(Random):
    def __init__(self, rolls: list[int]) -> None:
        super().__init__(0)
        self._rolls = rolls

    def randint(self, a: int, b: int) -> int:
        return self._rolls.pop(0)

    def choice(self, seq: Any) -> Any:
        return self._rolls.pop(0)
