"""With the box: the board holds the people, and the table the reactors and the round."""

from typing import Any, Self

from companion.games.actions import Action, End, Impossible, Refused, Roll, SkipCount
from companion.games.display import Text
from companion.games.game import BIG_BUTTON, Setup
from companion.games.meltdown.ranking import Evacuees
from companion.games.meltdown.reactors import FACES, MOST_IN_ALL, MOST_ON_ONE, NUMBERS
from companion.games.meltdown.rounds import MOVES_BEFORE, Rounds
from companion.games.meltdown.sickness import DEADLY_SV, dose_sv, driver_dies, health_after
from companion.games.moment import Moment
from companion.games.options import Options

DISTANCES = range(1, MOST_ON_ONE + 1)  # nothing reaches further while the game lasts


class Correct(Action, frozen=True, tag="correct"):
    """Make a reactor agree with the board."""

    reactor: int
    tokens: int


class Score(Action, frozen=True, tag="score"):
    STOPS_PLAY = True

    players: list[Evacuees]


class MeltdownBox(Rounds, kw_only=True):
    MODE = "box"
    ACTIONS = (Roll, Correct, End, Score, SkipCount)

    ended: bool = False

    @classmethod
    def begin(cls, setup: Setup, options: Options, moment: Moment) -> Self:
        return cls(**setup)

    def actions(self) -> list[Action]:
        if self.ended:
            return [SkipCount()]
        return [Roll(), *self._corrections_by_one(), End()]

    def apply(self, action: Action, moment: Moment) -> None:
        match action:
            case Score(counts):
                self._count(counts, moment)
            case SkipCount() if self.ended:
                self.finish([], moment)
            case _ if self.ended:
                raise Refused("meltdown.refused.ended")
            case Roll(value) if self.step == "sickness":
                if value is not None:
                    raise Refused("meltdown.refused.no_die")
                self.announce_sickness(moment)
                self.start_next_round(moment)
            case Roll(int(face)):
                self.erupt_or_repair(face, moment)
                if self.reactors.meltdown:
                    self._stop(moment)
            case Correct(reactor, tokens):
                self.reactors.correct(reactor, tokens, moment)
            case End():
                self._stop(moment)
            case _:
                raise Refused()

    def view(self) -> dict[str, Any]:
        return {
            **super().view(),
            "counting": self.ended and not self.over,
            "doses": [_doses(tokens) for tokens in self.reactors.tokens],
            "health_by_sv": [health_after(absorbed_sv) for absorbed_sv in range(DEADLY_SV + 1)],
        }

    def faces(self) -> int | None:
        return None if self.ended or self.step == "sickness" else FACES

    def button(self, seat: int) -> Action | None:
        return Roll() if seat == BIG_BUTTON and not self.ended else None

    def prompt(self) -> Text | None:
        if self.ended:
            return Text("meltdown.prompt.count")
        if self.step in MOVES_BEFORE:
            return Text(f"meltdown.prompt.{MOVES_BEFORE[self.step]}", {"seat": self.first_player})
        if self.round > 1 and self.reactors.total:
            return Text("meltdown.prompt.doses", {"round": self.round})
        return Text("meltdown.prompt.first_eruption", {"round": self.round})

    def seat_to_light(self) -> int | None:
        return None if self.ended else self.first_player

    def _corrections_by_one(self) -> list[Action]:
        changes = (-1, 1) if self.reactors.total < MOST_IN_ALL else (-1,)
        return [
            Correct(reactor, tokens)
            for reactor in NUMBERS
            for change in changes
            if 0 <= (tokens := self.reactors.on(reactor) + change) <= MOST_ON_ONE
        ]

    def _stop(self, moment: Moment) -> None:
        self.ended = True
        moment.emit("ended")

    def _count(self, counts: list[Evacuees], moment: Moment) -> None:
        if len(counts) != len(self.players):
            raise Impossible("meltdown.refused.counts", count=len(counts), seats=len(self.players))
        for seat, count in zip(self.seats, counts, strict=True):
            count.check(seat)
        self.ended = True
        self.evacuees = list(counts)
        moment.emit("counted", saved=[count.saved for count in counts])
        self.rank(moment)


def _doses(tokens: int) -> dict[str, Any]:
    return {
        "sv": [dose_sv(tokens, distance) for distance in DISTANCES],
        "driver_dies": [driver_dies([(tokens, distance)]) for distance in DISTANCES],
    }
