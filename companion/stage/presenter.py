"""Presents a game on the stage: its lights, its sounds, its background and its spoken lines."""

from collections.abc import Sequence

from companion.games.display import Bed, Lights, Text
from companion.games.game import Game
from companion.games.moment import Event
from companion.messages import event_key
from companion.stage import shows
from companion.stage.stage import Stage


class Presenter:
    """Games speak of seats; lamps, colours and sounds belong to the stations where they sit."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._bed: Bed | None = None
        self._prompt: Text | None = None

    def lights(
        self, game: Game, stations: Sequence[int], value: int | None, elapsed_s: float
    ) -> Lights:
        lights = game.lights(elapsed_s)
        lit = {place: _at_station(name, stations) for place, name in lights.lit.items()}
        glow = {place: _at_station(name, stations) for place, name in lights.glow.items()}
        if not lit and value is not None:
            lit = {value: "white"}
        lamps = tuple(stations[seat - 1] for seat in lights.lamps)
        return Lights(lit, glow, lamps, lights.until_s)

    def sound(self, game: Game, stations: Sequence[int], events: Sequence[Event]) -> None:
        for event in events:
            sound = game.sound(event)
            if event.type == "over":
                sound = "win" if game.winners else sound
            elif event.type == game.RING_EVENT:
                sound = sound or "rest"
            if sound:
                self._stage.play(_at_station(sound, stations))

    def background(self, bed: Bed | None, elapsed_s: float, *, afresh: bool) -> None:
        if bed == self._bed and not afresh:
            return
        self._bed = bed
        if bed is None:
            self._stage.speaker.bed(None)
        else:
            self._stage.speaker.bed(bed.name, max(0.0, elapsed_s - bed.since_s))

    def celebrate(
        self, game: Game, stations: Sequence[int], events: Sequence[Event], now_s: float
    ) -> None:
        if game.winners and any(event.type == "over" for event in events):
            rolls = [event for event in events if event.type == "spun"]
            last_value = rolls[-1].fields["value"] if rolls else None
            winners = [stations[seat - 1] for seat in game.winners]
            self._stage.perform(shows.lap_of_honour(winners, last_value), now_s)

    def speak(self, game: Game, events: Sequence[Event], *, paused: bool) -> None:
        """A voice would cover the drums, so there is none while a mission runs."""
        prompt, last_prompt = game.prompt(), self._prompt
        self._prompt = prompt
        if game.live and not paused:
            self._stage.speaker.hush()
            return
        keys = [(event_key("say", game.NAME, event), event) for event in events]
        texts = [Text(key, event.fields) for key, event in keys if key]
        if prompt is not None and prompt != last_prompt and not paused:
            texts.append(prompt)
        self._stage.say(texts, game.players)

    def skip_prompt(self, game: Game) -> None:
        self._prompt = game.prompt()


def _at_station(name: str, stations: Sequence[int]) -> str:
    if not name.startswith("seat-"):
        return name
    return f"seat-{stations[int(name.removeprefix('seat-')) - 1]}"
