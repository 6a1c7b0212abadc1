"""One die of two to eight faces."""

from typing import Annotated, Any, Self

from msgspec import Meta

from companion.games.actions import Action, Impossible, Roll
from companion.games.display import RING_PLACES, Text
from companion.games.game import Game, Setup
from companion.games.moment import Moment
from companion.games.options import Options

SIDES = range(2, RING_PLACES + 1)
ROLLS_SHOWN = 12


class DiceOptions(Options, frozen=True):
    sides: Annotated[int, Meta(ge=SIDES[0], le=SIDES[-1])] = 6


class ChooseDie(Action, frozen=True, tag="choose_die"):
    sides: int


class Dice(Game, kw_only=True):
    NAME = "dice"
    MODE = "box"
    PLAYERS = range(7)
    USUAL_PLAYERS = 0
    IS_TOOL = True
    OPTIONS = DiceOptions
    ACTIONS = (Roll, ChooseDie)

    sides: int
    recent: list[int] = []

    @classmethod
    def begin(cls, setup: Setup, options: DiceOptions, moment: Moment) -> Self:
        return cls(**setup, sides=options.sides)

    def actions(self) -> list[Action]:
        return [Roll(), *(ChooseDie(sides) for sides in SIDES if sides != self.sides)]

    def apply(self, action: Action, moment: Moment) -> None:
        match action:
            case Roll(value=int(value)):
                self.recent = [*self.recent, value][-ROLLS_SHOWN:]
            case ChooseDie(sides):
                if sides not in SIDES:
                    raise Impossible("dice.refused.sides", sides=sides)
                self.sides = sides
                self.recent = []
                moment.emit("die_chosen", sides=sides)

    def view(self) -> dict[str, Any]:
        return {"sides": self.sides, "recent": self.recent}

    def faces(self) -> int:
        return self.sides

    def prompt(self) -> Text:
        return Text("dice.prompt", {"sides": self.sides})
