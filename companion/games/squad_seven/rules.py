"""What both modes share: the mission, the slap, the helicopter and the result."""

from collections.abc import Callable
from typing import Any, Literal, Self

from msgspec import Struct, to_builtins

from companion.games.actions import Action, End, Impossible, Refused
from companion.games.display import Bed, Highlight, Lights, Text
from companion.games.game import Game, Setup
from companion.games.moment import Event, Moment
from companion.games.squad_seven import lights
from companion.games.squad_seven.count import ShootOff, Tally, leaders
from companion.games.squad_seven.mission import Mission, Phase
from companion.games.squad_seven.options import MissionOptions
from companion.games.squad_seven.race import Referee, Verdict

Stage = Literal["demonstration", "landing", "mission", "count", "shoot_off", "over"]
Timer = tuple[float | None, Callable[[Moment], None]]

SLAPS_SHOWN = 5


class Slap(Action, frozen=True, tag="slap"):
    seat: int


class Demonstrate(Action, frozen=True, tag="demonstrate"):
    """While the helicopter lands: hear day and night first."""


class SkipDemonstration(Action, frozen=True, tag="skip_demonstration"):
    pass


class Call(Struct, frozen=True):
    """A decided race, as the table announced it."""

    number: int
    seat: int
    phase: Phase
    margin_ms: float | None
    dead_heat: list[int]


class SquadSeven(Game, kw_only=True):
    NAME = "squad-seven"
    PLAYERS = range(2, 5)
    USUAL_PLAYERS = 4

    options: MissionOptions
    mission: Mission
    referee: Referee
    calls: list[Call] = []  # the latest few
    verdict_held: bool = False
    slaps_won: dict[int, int] = {}
    closest_ms: dict[int, float] = {}
    evacuated: bool = False
    tallies: list[Tally] | None = None
    shoot_off: ShootOff | None = None

    @property
    def stage(self) -> Stage:
        if self.over:
            return "over"
        if self.evacuated:
            return "shoot_off" if self.shoot_off else "count"
        if self.mission.demonstrating:
            return "demonstration"
        return "mission" if self.mission.phase or self.mission.ended else "landing"

    @property
    def live(self) -> bool:
        return not self.evacuated and not self.over

    @classmethod
    def _set_out(cls, setup: Setup, options: MissionOptions, moment: Moment, **more: Any) -> Self:
        game = cls(
            players=setup.players,
            bots=setup.bots,
            chance=setup.chance,
            options=options,
            mission=Mission.plan(options, setup.chance),
            referee=Referee.appoint(options, len(setup.players)),
            **more,
        )
        if options.demonstration:
            game.mission.demonstrate(moment)
        else:
            game.mission.take_off(0.0, moment)
        return game

    # Moves

    def actions(self) -> list[Action]:
        match self.stage:
            case "demonstration":
                return [SkipDemonstration(), End()]
            case "landing":
                return [Demonstrate(), End()]
            case "mission" | "shoot_off":
                return [End()]
            case _:
                return []

    def apply(self, action: Action, moment: Moment) -> None:
        match action, self.stage:
            case Demonstrate(), "landing" if not self.referee.presses:
                self.mission.demonstrate(moment)
            case SkipDemonstration(), "demonstration":
                self.mission.take_off(moment.now_s, moment)
            case End(), "demonstration" | "landing" | "mission":
                self._stop_play(moment)
                self._evacuate(moment)
            case End(), "shoot_off":
                self._share_the_win(moment)
            case _:
                raise Refused()

    def _check_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise Impossible("refused.no_such_seat", seat=seat)

    # Time

    def _timers(self) -> list[Timer]:
        """Everything that is waited for. Of two that fall together, the first listed goes first."""
        referee, mission = self.referee, self.mission
        verdict_due_s = self._verdict_due_s()
        # A slap made just before the helicopter may still be on its way.
        boarding = mission.ended and not self.evacuated and verdict_due_s is None
        return [
            (verdict_due_s, self._decide_race),
            (referee.locked_until_s if self.verdict_held else None, self._lift_lockout),
            (mission.deadline_s(), self._follow_soundtrack),
            (mission.end_s + referee.window_s if boarding else None, self._evacuate),
        ]

    def deadline_s(self) -> float | None:
        if self.over:
            return None
        return min((due_s for due_s, _ in self._timers() if due_s is not None), default=None)

    def tick(self, moment: Moment) -> None:
        deadline_s = self.deadline_s()
        next(act for due_s, act in self._timers() if due_s == deadline_s)(moment)

    def _follow_soundtrack(self, moment: Moment) -> None:
        cue = self.mission.tick(moment)
        if cue is None:
            return
        if cue.kind in ("day", "night"):
            unseen = {"variant": "unseen"} if self.options.ears_only else {}
            moment.emit("phase", phase=cue.kind, **unseen)
        self._hear(cue.kind, moment)

    def _hear(self, kind: str, moment: Moment) -> None:
        """A cue has just been heard. With the box, the players act on it themselves."""

    # The slap

    def _stamp_s(self, moment: Moment) -> float:
        """Where buttons referee, a phone's own clock is not believed."""
        distrusted = moment.source == "phone" and self.options.slaps == "buttons"
        return moment.now_s if distrusted else moment.at_s

    def _enter_race(self, seat: int, at_s: float) -> None:
        if self.mission.phase_at(at_s) is None:
            raise Refused("squad-seven.refused.not_in_jungle")
        if self.referee.locked_out(at_s):
            raise Refused("squad-seven.refused.locked_out")
        self.referee.press(seat, at_s)

    def _verdict_due_s(self) -> float | None:
        return self.referee.verdict_due_s()

    def _decide_race(self, moment: Moment) -> None:
        verdict = self.referee.decide(self.chance)
        seat, margin_ms = verdict.seat, verdict.margin_ms
        phase = self.mission.phase_at(verdict.pressed_s)
        assert phase is not None  # or the press would not have entered the race
        self.slaps_won[seat] = self.slaps_won.get(seat, 0) + 1
        if margin_ms:
            self.closest_ms[seat] = min(margin_ms, self.closest_ms.get(seat, margin_ms))
        call = Call(sum(self.slaps_won.values()), seat, phase, margin_ms, verdict.dead_heat)
        self.calls = [*self.calls, call][-SLAPS_SHOWN:]
        self.verdict_held = True
        moment.emit("slap", seat=seat, phase=phase, margin_ms=margin_ms, **self._wording(verdict))
        self._judge(verdict, phase, moment)

    def _wording(self, verdict: Verdict) -> dict[str, Any]:
        """The log's line stays, so with ears only it leaves the phase out."""
        if verdict.dead_heat:
            variant = "dead_heat_brief" if self.options.ears_only else "dead_heat"
            return {"variant": variant, "dead_heat": verdict.dead_heat}
        if self.options.ears_only:
            return {"variant": "brief"}
        return {} if verdict.margin_ms is None else {"variant": "close"}

    def _judge(self, verdict: Verdict, phase: Phase, moment: Moment) -> None:
        """Apply the card that was slapped. With the box, the players do."""

    def _lift_lockout(self, moment: Moment) -> None:
        self.verdict_held = False

    # The result

    def _stop_play(self, moment: Moment) -> None:
        """Call the helicopter now. A race that was under way still counts."""
        if self._verdict_due_s() is not None:
            self._decide_race(moment)
        self.mission.cut_short(moment.now_s)

    def _evacuate(self, moment: Moment) -> None:
        """The squads are aboard, and it is time to count."""
        raise NotImplementedError

    def _rank(self, tallies: list[Tally], moment: Moment) -> None:
        self.tallies = tallies
        self.shoot_off = None
        moment.emit("counted", scores=[tally.score for tally in tallies])
        best = leaders(tallies)
        if len(best) > 1:
            self.shoot_off = ShootOff(best)
            moment.emit("shoot_off", seats=best)
        else:
            self.finish(best, moment)

    def _record_shot(self, seat: int, hit: bool, moment: Moment) -> None:
        shoot_off = self.shoot_off
        assert shoot_off is not None
        shoot_off.hits[seat] = hit
        moment.emit("shot", seat=seat, hit=hit, variant="hit" if hit else "missed")
        if shoot_off.to_shoot:
            return
        shoot_off.next_round()
        if len(shoot_off.seats) == 1:
            self.finish(shoot_off.seats, moment)
        else:
            moment.emit("shoot_off_round", round=shoot_off.round, seats=shoot_off.seats)

    def _share_the_win(self, moment: Moment) -> None:
        assert self.shoot_off is not None
        self.finish(self.shoot_off.seats, moment)

    def scores(self) -> list[int | None]:
        return [tally.score for tally in self.tallies] if self.tallies else super().scores()

    def highlights(self) -> list[Highlight]:
        return [
            *(Highlight("slaps_won", seat, won) for seat, won in self.slaps_won.items()),
            *(Highlight("closest_slap", seat, ms, True) for seat, ms in self.closest_ms.items()),
        ]

    # What is seen and heard

    def view(self) -> dict[str, Any]:
        ears_only = self.options.ears_only
        calls = to_builtins(self.calls)
        if ears_only:
            for call in calls[:-1] if self.verdict_held else calls:
                call["phase"] = None
        return {
            "stage": self.stage,
            "phase": None if ears_only else self.mission.phase,
            "demonstrating": self.mission.demonstrating,
            "slaps": self.options.slaps,
            "ears_only": ears_only,
            "handicaps_ms": self.referee.handicaps_ms,
            "calls": calls,
            "verdict_held": self.verdict_held,
            "slaps_won": [self.slaps_won.get(seat, 0) for seat in self.seats],
            "tallies": to_builtins(self.tallies),
            "scores": self.scores(),
            "shoot_off": to_builtins(self.shoot_off),
        }

    def prompt(self) -> Text | None:
        if self.over:
            return None
        if self.shoot_off:
            return Text("squad-seven.prompt.shoot_off", {"seat": self.shoot_off.to_shoot[0]})
        return Text(f"squad-seven.prompt.{self.stage}")

    def lights(self, now_s: float) -> Lights:
        if self.winners is not None:
            return Lights(lamps=tuple(self.winners))
        if self.verdict_held:
            return lights.verdict(self.calls[-1].seat, self.calls[-1].phase)
        if self.shoot_off:
            return Lights(lamps=(self.shoot_off.to_shoot[0],))
        if self.mission.demonstrating:
            return lights.picture(self.mission.demonstrating)
        if self.stage == "landing":
            return lights.rotor(now_s)
        scream_s = self.mission.last_heard_s("scream")
        if scream_s is not None and now_s < scream_s + lights.SCREAM_LIT_S:
            return lights.picture("scream", scream_s + lights.SCREAM_LIT_S)
        if self.mission.phase and not self.options.ears_only:
            return lights.picture(self.mission.phase)
        return Lights()

    def sound(self, event: Event) -> str | None:
        match event.type:
            case "slap":
                return f"seat-{event.fields['seat']}"
            case "scream" if not self.mission.recorded:
                return "scream-gentle" if self.options.gentle_screams else "scream"
            case "shot":
                return "good" if event.fields["hit"] else "bad"
            case _:
                return None

    def bed(self) -> Bed:
        bed = self.mission.bed()
        gentle = bed.name == "demo" and self.options.gentle_screams
        return Bed("demo-gentle", bed.since_s) if gentle else bed
