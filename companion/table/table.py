"""The table: takes commands from phones, scripts and the menu, and keeps everything in step."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.games.actions import Action, Refused
from companion.games.display import Lights
from companion.games.moment import Event, Source
from companion.stage import shows
from companion.stage.stage import Stage
from companion.store.records import Entry, Saved, TableRecord
from companion.table import commands
from companion.table.commands import SPINNER, Command, Start
from companion.table.cupboard import Cupboard, HouseOptions
from companion.table.housekeeper import Box, Housekeeper
from companion.table.match import Match
from companion.table.menu import Menu
from companion.table.presenter import Presenter
from companion.table.referee import Referee

IDS_REMEMBERED = 200
CHECKPOINT_S = 1.0  # how much of a mission a power cut can take
IGNORE_REVISION = {"pause", "slap", "sound", "say_address", "wiring_test"}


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
        self.revision = saved.table.revision
        self.cupboard = Cupboard(saved, seed, house)
        self.housekeeper = Housekeeper(stage, box)
        self.menu = Menu(self, stage)
        self._answered = dict(saved.table.answered)
        self._on_event = on_event
        self._unsettled = Unsettled([], game_changed=True)
        self._saved_s = now_s

        match = self.cupboard.take_current(saved.current, now_s) if saved.current else None
        self.lost_a_game = saved.current is not None and match is None
        if self.lost_a_game:
            self.revision += 1
        if match is None:
            match, events = self.cupboard.new_match(SPINNER, now_s)
            match.write_down(events, now_s)
        self.referee = Referee(match, stage, self._changed, now_s)
        self._presenter = Presenter(stage, match)

        stage.set_sound(saved.table.sound)
        self.referee.land_spin(now_s)
        stage.perform(shows.ready(), now_s)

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
            self.housekeeper.wiring_wanted = False
        if retry_key is not None:
            self._answered[retry_key] = self.revision
            if len(self._answered) > IDS_REMEMBERED:
                del self._answered[next(iter(self._answered))]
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

    def _keep_house(self, action: Action, now_s: float) -> None:
        match action:
            case commands.Discard(game):
                self.cupboard.discard(game)
            case commands.SetSound():
                self.housekeeper.set_sound(action)
            case commands.SayAddress():
                self.housekeeper.say_address(self.referee.match)
            case commands.TestWiring(on):
                self.housekeeper.test_wiring(self.referee.match, on=on)
                self.menu.close()
            case commands.PowerOff():
                self.housekeeper.power_off()
                self.start(SPINNER, now_s, None)
        self._unsettled.game_changed = True

    def _swap(self, match: Match, events: list[Event], now_s: float) -> None:
        self.referee.land_spin(now_s)
        self.cupboard.put_away(self.referee.match, now_s)
        self._unsettled.events = []
        self.referee.seat(match, events, now_s)

    def _changed(self, events: list[Event]) -> None:
        self.revision += 1
        self._unsettled.events += events
        self._unsettled.game_changed = True
        for event in events:
            self._on_event(event)
        # Not left for `settle`: a scream must not wait for anything.
        self._presenter.sound(self.referee.match, events)

    def deadlines_s(self) -> list[float | None]:
        return [self._checkpoint_s(), self._presenter.deadline_s, self.menu.deadline_s]

    def settle(self, now_s: float, override: Lights | None) -> Unsettled:
        """Bring lights and sound up to date, and say what phones and the disk still need."""
        news, self._unsettled = self._unsettled, Unsettled([])
        news.needs_saving = news.game_changed or _is_due(self._checkpoint_s(), now_s)
        if news.needs_saving:
            self._saved_s = now_s
        if _is_due(self.menu.deadline_s, now_s):
            self.menu.close()
        self._present(news, override, now_s)
        return news

    def _present(self, news: Unsettled, override: Lights | None, now_s: float) -> None:
        match, presenter, menu = self.referee.match, self._presenter, self.menu
        lights = presenter.lights(match, now_s, game_changed=news.game_changed)
        self.stage.set_backdrop(override or (menu.lights() if menu.is_open else lights), now_s)
        if news.game_changed:
            presenter.background(match, news.events, now_s)
            presenter.celebrate(match, news.events, now_s)
            if not menu.is_open:
                presenter.speak(match, news.events)

    def _checkpoint_s(self) -> float | None:
        return self._saved_s + CHECKPOINT_S if self.referee.match.running else None

    def snapshot(self, now_s: float) -> tuple[TableRecord, list[Entry]]:
        record = TableRecord(
            self.revision, self.cupboard.games_started, self.stage.sound, dict(self._answered)
        )
        return record, [*self.cupboard.take_unsaved(), self.referee.match.entry("table", now_s)]


def _is_due(at_s: float | None, now_s: float) -> bool:
    return at_s is not None and at_s <= now_s
