"""The table: takes commands from phones, scripts and the menu, and keeps everything in step."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import msgspec

from companion.games.actions import Action, Refused
from companion.games.display import Lights, Text
from companion.games.moment import Event, Source
from companion.messages import word
from companion.stage import shows
from companion.stage.presenter import Presenter
from companion.stage.stage import Stage
from companion.store.records import Entry, Saved, TableRecord
from companion.table import commands
from companion.table.commands import Command, Start
from companion.table.cupboard import Cupboard, HouseOptions
from companion.table.match import Match
from companion.table.menu import Menu
from companion.table.referee import Referee

SPINNER = Start("six-million")
IDS_REMEMBERED = 200
CHECKPOINT_S = 1.0  # how much of a mission a power cut can take
IGNORE_REVISION = {"pause", "slap", "sound", "say_address", "wiring_test"}


class Box(Protocol):
    """The machine around the table. Every call returns at once."""

    can_power_off: bool

    def power_off(self) -> None: ...
    def let_a_phone_in(self) -> None: ...
    def address(self) -> str: ...


@dataclass
class Unsettled:
    """What has happened since lights, phones and the disk were last brought up to date."""

    events: list[Event]
    game_changed: bool = False
    needs_saving: bool = False


class Table:
    def __init__(
        self,
        stage: Stage,
        box: Box,
        saved: Saved,
        *,
        seed: str,
        house: HouseOptions,
        now_s: float,
        on_event: Callable[[Event], None] = lambda event: None,
    ) -> None:
        self.stage = stage
        self.box = box
        self.revision = saved.table.revision
        self.cupboard = Cupboard(saved, seed, house)
        self.menu = Menu(self, stage)
        self.wiring_wanted = False
        self._answered = dict(saved.table.answered)
        self._on_event = on_event
        self._presenter = Presenter(stage)
        self._unsettled = Unsettled([])
        self._checkpoint_s = now_s
        self._lights = Lights()
        self._lights_until_s: float | None = None
        stage.set_sound(saved.table.sound)
        self._lay(saved.current, now_s)

    def _lay(self, current: Entry | None, now_s: float) -> None:
        match = self.cupboard.take_current(current, now_s) if current else None
        self.lost_a_game = current is not None and match is None
        is_new = match is None
        if match is None:
            match, events = self.cupboard.new_match(SPINNER, now_s)
            match.write_down(events, now_s)
        revision = self.revision
        self.referee = Referee(match, self.stage, self._changed)
        was_spinning = match.spinning is not None
        self.referee.seat(match, [], now_s)
        if not (was_spinning or (is_new and self.cupboard.games_started > 1)):
            self.revision = revision  # coming back is no change to the game
        self._presenter.skip_prompt(match.game)
        self.stage.perform(shows.ready(), now_s)

    def command(self, command: Command, at_s: float, now_s: float) -> int:
        """Carry out a phone's or a script's command, and return the revision to answer with."""
        envelope = command.envelope
        retry_key = None if envelope.id is None else str(envelope.id)
        if retry_key in self._answered:
            return self._answered[retry_key]
        action = command.action_in(self.referee.match.game)
        if envelope.revision not in (None, self.revision) and envelope.type not in IGNORE_REVISION:
            raise Refused("refused.stale")
        revision = self.revision
        self.perform(action, now_s, at_s=at_s, source="phone")
        if self.revision != revision:
            self.menu.close()
            self.wiring_wanted = False
        if retry_key is not None:
            self._answered[retry_key] = self.revision
            if len(self._answered) > IDS_REMEMBERED:
                del self._answered[next(iter(self._answered))]
            self._unsettled.needs_saving = True
        return self.revision

    def perform(
        self, action: Action, now_s: float, *, at_s: float | None = None, source: Source = "button"
    ) -> None:
        referee = self.referee
        match action:
            case Start():
                self.start(action, now_s, None)
            case commands.Pause():
                referee.pause(now_s)
            case commands.Resume():
                referee.resume(now_s)
            case commands.Undo():
                referee.undo(now_s)
            case commands.Rematch():
                last = referee.match.seating
                again = Start(last.name, last.mode, last.players, last.bots, last.options)
                self.start(again, now_s, last.stations)
            case commands.Reopen(game):
                self._swap(self.cupboard.take_out(game, now_s), [Event("reopened")], now_s)
            case _ if isinstance(action, commands.TABLE_COMMANDS):
                self._keep_house(action, now_s)
            case _:
                referee.move(action, source, now_s if at_s is None else at_s, now_s)

    def start(self, start: Start, now_s: float, stations: list[int] | None) -> None:
        self._swap(*self.cupboard.new_match(start, now_s, stations), now_s)

    def let_a_phone_in(self) -> None:
        self.box.let_a_phone_in()
        self.stage.say([Text("table_menu.door_open"), self._address()])

    def _keep_house(self, action: Action, now_s: float) -> None:
        match = self.referee.match
        match action:
            case commands.Discard(game):
                self.cupboard.discard(game)
            case commands.SetSound():
                wanted = msgspec.structs.asdict(action)
                given = {name: value for name, value in wanted.items() if value is not None}
                self.stage.set_sound(msgspec.structs.replace(self.stage.sound, **given))
            case commands.SayAddress():
                self._say_address()
            case commands.TestWiring(on):
                if on and match.clocked and not match.paused:
                    raise Refused("refused.pause_first")
                self.wiring_wanted = on
                self.menu.close()
            case commands.PowerOff():
                if not self.box.can_power_off:
                    raise Refused("refused.no_power_off")
                self.start(SPINNER, now_s, None)
                self.box.power_off()
        self._unsettled.game_changed = self._unsettled.needs_saving = True

    def _say_address(self) -> None:
        match = self.referee.match
        if match.game.live and not match.paused:
            raise Refused("refused.pause_first")
        if self.stage.sound.muted or not self.stage.sound.voice:
            raise Refused("refused.voice_off")
        self.stage.say([self._address()])

    def _address(self) -> Text:
        host, _, port = self.box.address().removeprefix("http://").rstrip("/").rpartition(":")
        dot = word(self.stage.language, "table_menu.dot", {})
        return Text("table_menu.address", {"host": host.replace(".", dot), "port": port})

    def _swap(self, match: Match, events: list[Event], now_s: float) -> None:
        self.referee.land_spin(now_s)
        self.cupboard.put_away(self.referee.match, now_s)
        self._unsettled.events = []
        self.referee.seat(match, events, now_s)

    def _changed(self, events: list[Event]) -> None:
        self.revision += 1
        match = self.referee.match
        # Sound first: a scream must not wait for anything.
        self._presenter.sound(match.game, match.seating.stations, events)
        self._unsettled.events += events
        self._unsettled.game_changed = self._unsettled.needs_saving = True
        for event in events:
            self._on_event(event)

    def deadlines_s(self) -> list[float | None]:
        match = self.referee.match
        is_running = match.game.live and not match.paused
        checkpoint_s = self._checkpoint_s + CHECKPOINT_S if is_running else None
        return [checkpoint_s, self._lights_until_s, self.menu.deadline_s]

    def settle(self, now_s: float, override: Lights | None) -> Unsettled:
        """Bring lights and sound up to date, and say what phones and the disk still need."""
        checkpoint_s, lights_s, menu_s = (
            at_s is not None and at_s <= now_s for at_s in self.deadlines_s()
        )
        news, self._unsettled = self._unsettled, Unsettled([])
        if menu_s:
            self.menu.close()
        if checkpoint_s:
            news.needs_saving = True
        if news.needs_saving:
            self._checkpoint_s = now_s
        match = self.referee.match
        game, stations, elapsed_s = match.game, match.seating.stations, match.elapsed_s(now_s)
        if news.game_changed or lights_s:
            self._lights_until_s = None
            # The clocks' round trip can fall a hair short of the instant that was asked for.
            shown_s = max(elapsed_s, self._lights.until_s or 0.0) if lights_s else elapsed_s
            shown_s = elapsed_s if news.game_changed else shown_s
            self._lights = self._presenter.lights(game, stations, match.value, shown_s)
            self._lights_until_s = match.monotonic_s(self._lights.until_s)
        backdrop = override or (self.menu.lights() if self.menu.is_open else self._lights)
        self.stage.set_backdrop(backdrop, now_s)
        if news.game_changed:
            self._present(news.events, now_s)
        return news

    def _present(self, events: list[Event], now_s: float) -> None:
        match = self.referee.match
        bed = None if match.paused else match.game.bed()
        afresh = any(event.type in ("started", "reopened") for event in events)
        self._presenter.background(bed, match.elapsed_s(now_s), afresh=afresh)
        self._presenter.celebrate(match.game, match.seating.stations, events, now_s)
        if not self.menu.is_open:
            self._presenter.speak(match.game, events, paused=match.paused)

    def snapshot(self, now_s: float) -> tuple[TableRecord, list[Entry]]:
        record = TableRecord(
            self.revision, self.cupboard.games_started, self.stage.sound, dict(self._answered)
        )
        return record, [*self.cupboard.take_unsaved(), self.referee.match.entry("table", now_s)]
