"""With the box: the table plays the jungle, referees slaps and ranks the final count."""

from typing import Any, Self

from companion.games.actions import Action, End, Impossible, Refused, SkipCount
from companion.games.game import Setup
from companion.games.moment import Moment
from companion.games.squad_seven.count import SQUAD_SIZE, TREASURE_CARDS, Tally
from companion.games.squad_seven.options import BoxOptions
from companion.games.squad_seven.rules import Demonstrate, SkipDemonstration, Slap, SquadSeven


class Score(Action, frozen=True, tag="score"):
    STOPS_PLAY = True

    players: list[Tally]


class Shot(Action, frozen=True, tag="shot"):
    """How a dart of the shoot-off fell."""

    seat: int
    hit: bool


class SquadSevenBox(SquadSeven, kw_only=True):
    MODE = "box"
    OPTIONS = BoxOptions
    ACTIONS = (Slap, Score, SkipCount, Shot, Demonstrate, SkipDemonstration, End)

    soundtrack_only: bool

    @classmethod
    def begin(cls, setup: Setup, options: BoxOptions, moment: Moment) -> Self:
        return cls._set_out(setup, options, moment, soundtrack_only=options.soundtrack_only)

    def actions(self) -> list[Action]:
        moves: list[Action] = []
        if self.mission.phase and not self.verdict_held and not self.soundtrack_only:
            moves = [Slap(seat) for seat in self.seats]
        elif self.stage == "count":
            moves = [SkipCount()]
        elif self.shoot_off:
            moves = [Shot(seat, hit) for seat in self.shoot_off.to_shoot for hit in (True, False)]
        return [*moves, *super().actions()]

    def button(self, seat: int) -> Action | None:
        wired = self.slaps != "phones" and not self.soundtrack_only
        return Slap(seat) if wired and seat in self.seats and self.tallies is None else None

    def apply(self, action: Action, moment: Moment) -> None:
        match action:
            case Slap(seat):
                self._check_seat(seat)
                if self.soundtrack_only:
                    raise Refused("squad-seven.refused.soundtrack_only")
                self._enter_race(seat, self._stamp_s(moment))
            case Score(given):
                tallies = self._with_empty_seats(given)
                self._check_count(tallies)
                self._stop_play(moment)
                self.evacuated = True
                self._rank(tallies, moment)
            case SkipCount() if self.stage == "count":
                self.finish([], moment)
            case Shot(seat, hit):
                self._check_seat(seat)
                if self.shoot_off is None or seat not in self.shoot_off.to_shoot:
                    raise Refused("squad-seven.refused.not_shooting", seat=seat)
                self._record_shot(seat, hit, moment)
            case _:
                super().apply(action, moment)

    def _with_empty_seats(self, tallies: list[Tally]) -> list[Tally]:
        """A table that has named nobody serves every seat, and learns now how many played."""
        if any(self.players) or len(tallies) not in self.PLAYERS:
            return tallies
        return tallies + [Tally(alive=0, treasures=0)] * (len(self.players) - len(tallies))

    def _check_count(self, tallies: list[Tally]) -> None:
        if len(tallies) != len(self.players):
            players = len(self.players)
            raise Impossible("squad-seven.refused.tallies", count=len(tallies), players=players)
        for seat, tally in zip(self.seats, tallies, strict=True):
            if not 0 <= tally.alive <= SQUAD_SIZE:
                raise Impossible("squad-seven.refused.alive", seat=seat, alive=tally.alive)
            if not 0 <= tally.treasures <= TREASURE_CARDS:
                raise Impossible("squad-seven.refused.treasures", seat=seat, count=tally.treasures)
        if (total := sum(tally.treasures for tally in tallies)) > TREASURE_CARDS:
            raise Impossible("squad-seven.refused.total", count=total)

    def _evacuate(self, moment: Moment) -> None:
        self.evacuated = True
        moment.emit("ended")

    def view(self) -> dict[str, Any]:
        return {**super().view(), "soundtrack_only": self.soundtrack_only}
