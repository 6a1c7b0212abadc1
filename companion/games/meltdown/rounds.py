"""The round, which is the same with the box and without it."""

from typing import Any, Literal

from msgspec import field, structs

from companion.games.display import Highlight, Lights
from companion.games.game import Game
from companion.games.meltdown.ranking import Evacuees, places
from companion.games.meltdown.reactors import NUMBERS, Reactors
from companion.games.moment import Event, Moment

Step = Literal["first_eruption", "second_eruption", "repair", "sickness"]
Kind = Literal["bus", "car", "helicopter"]

STEPS: tuple[Step, ...] = ("first_eruption", "second_eruption", "repair", "sickness")
MOVES_BEFORE: dict[Step, Kind] = {
    "second_eruption": "bus",
    "repair": "car",
    "sickness": "helicopter",
}

SOUNDS = {
    "erupted": "geiger",
    "no_eruption": "good",
    "repaired": "repair",
    "warning": "bad",
    "meltdown": "siren",
    "sickness": "geiger",
    "corrected": "confirm",
    "rescued": "good",
    "flown_out": "good",
    "died": "bad",
    "driver_died": "bad",
}


class Rounds(Game, kw_only=True):
    NAME = "meltdown"
    PLAYERS = range(1, 6)
    USUAL_PLAYERS = 2

    reactors: Reactors = field(default_factory=Reactors)
    opening_seat: int = 1
    round: int = 1
    step: Step = "first_eruption"  # the one to come
    evacuees: list[Evacuees] = []

    @property
    def first_player(self) -> int:
        return (self.opening_seat - 1 + self.round - 1) % len(self.players) + 1

    @property
    def turn_order(self) -> list[int]:
        return [*self.seats[self.first_player - 1 :], *self.seats[: self.first_player - 1]]

    def erupt_or_repair(self, face: int, moment: Moment) -> None:
        if self.step == "repair":
            self.reactors.repair(face, moment)
        else:
            self.reactors.erupt(face, moment)
        if not self.reactors.meltdown:
            self.step = STEPS[STEPS.index(self.step) + 1]

    def announce_sickness(self, moment: Moment) -> None:
        leaking = [reactor for reactor in NUMBERS if self.reactors.on(reactor)]
        if leaking:
            moment.emit("sickness", reactors=leaking, count=len(leaking))
        else:
            moment.emit("sickness", reactors=[], count=0, variant="none")

    def start_next_round(self, moment: Moment) -> None:
        self.round += 1
        self.step = STEPS[0]
        moment.emit("new_round", round=self.round, seat=self.first_player)

    def rank(self, moment: Moment) -> None:
        ranked = zip(self.seats, places(self.evacuees), strict=True)
        self.finish([seat for seat, place in ranked if place == 1], moment)

    def view(self) -> dict[str, Any]:
        meltdown = self.reactors.meltdown
        ranked = zip(self.evacuees, places(self.evacuees), strict=True)
        return {
            "round": self.round,
            "step": self.step,
            "order": self.turn_order,
            "reactors": list(self.reactors.tokens),
            "fatal_faces": [] if meltdown else self.reactors.fatal_faces(),
            "meltdown": meltdown and structs.asdict(meltdown),
            "evacuees": [
                {**structs.asdict(count), "saved": count.saved, "place": place}
                for count, place in ranked
            ],
        }

    def heat(self) -> dict[int, str]:
        glow = {reactor: f"heat-{self.reactors.on(reactor)}" for reactor in NUMBERS}
        if self.reactors.meltdown:
            glow[self.reactors.meltdown.reactor] = "heat-5"
        return glow

    def seat_to_light(self) -> int | None:
        return self.first_player

    def lights(self, now_s: float) -> Lights:
        seat = None if self.over else self.seat_to_light()
        return Lights(glow=self.heat(), lamps=(seat,) if seat else ())

    def sound(self, event: Event) -> str | None:
        return SOUNDS.get(event.type)

    def scores(self) -> list[int | None]:
        return [count.saved for count in self.evacuees] or super().scores()

    def highlights(self) -> list[Highlight]:
        counts = enumerate(self.evacuees, start=1)
        return [Highlight("most_saved", seat, count.saved) for seat, count in counts if count.saved]
