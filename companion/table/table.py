"""The table: takes commands from phones, scripts and the menu, and keeps everything in step."""

from collections.abc import Mapping, Sequence
from typing import Any

from companion.games.actions import Action, Refused
from companion.games.display import Lights
from companion.games.moment import Event, Source
from companion.stage import shows
from companion.stage.stage import Stage
from companion.store.records import MatchRecord, StoredTable, TableRecord
from companion.table import commands
from companion.table.commands import SPINNER, Command, Start
from companion.table.match import Match
from companion.table.match_store import MatchStore
from companion.table.menu import Menu
from companion.table.presenter import Presenter
from companion.table.runner import MatchRunner, PendingChanges
from companion.table.system import Computer, SystemCommands

IDS_REMEMBERED = 200
CHECKPOINT_S = 1.0  # how much of a mission a power cut can take


class Table:
    def __init__(
        self,
        stage: Stage,
        computer: Computer,
        stored: StoredTable,
        *,
        seed: str,
        from_settings: Mapping[str, Any],
        menu_games: Sequence[str],
        now_s: float,
    ) -> None:
        self.stage = stage
        self.matches = MatchStore(seed, from_settings)
        self.system = SystemCommands(stage, computer)
        self.menu = Menu(self, stage, menu_games)
        self._answered = dict(stored.table.answered)
        self._saved_s = now_s

        match, revision = self.matches.take_in(stored, now_s), stored.table.revision
        if match is None:
            match, events = self.matches.new_match(SPINNER, now_s)
            match.write_down(events, now_s)
            revision += revision > 0  # phones may still show the game that was lost
        self.runner = MatchRunner(match, revision, stage, now_s)
        self._presenter = Presenter(stage, match)

        stage.set_sound(stored.table.sound)
        self.runner.land_spin(now_s)
        stage.perform(shows.ready(), now_s)

    def take_in(self, stored: StoredTable, now_s: float) -> None:
        """Saved games that could not be read at the start. A game begun since stays in play."""
        self.runner.revision += stored.table.revision
        self.runner.changes.game_changed = True
        match = self.matches.take_in(stored, now_s)
        if match and self.runner.match.worth_keeping:
            self.matches.put_away(match, now_s)
        elif match:
            self._swap(match, [Event("reopened")], now_s)

    def command(self, command: Command, at_s: float, now_s: float) -> int:
        """Carry out a phone's or a script's command, and return the revision to answer with."""
        envelope = command.envelope
        retry_key = None if envelope.id is None else str(envelope.id)
        if retry_key in self._answered:
            return self._answered[retry_key]
        action = command.action_in(self.runner.match.game)
        revision = self.runner.revision
        minds_revision = not action.RACES and action.ANSWERS != "nothing"
        if minds_revision and envelope.revision not in (None, revision):
            raise Refused("refused.stale")
        self.perform(action, now_s, at_s=at_s, source="phone")
        if self.runner.revision != revision:
            self.menu.close()
            self.system.wiring_wanted = False
        if retry_key is not None:
            self._answered[retry_key] = self.runner.revision
            if len(self._answered) > IDS_REMEMBERED:
                del self._answered[next(iter(self._answered))]
        return self.runner.revision

    def perform(
        self, action: Action, now_s: float, *, at_s: float | None = None, source: Source = "button"
    ) -> None:
        runner = self.runner
        match action:
            case Start():
                self.start(action, now_s, None)
            case commands.Pause():
                runner.pause(now_s)
            case commands.Resume():
                runner.resume(now_s)
            case commands.Undo():
                runner.undo(now_s)
            case commands.Rematch():
                last = runner.match.seating
                options = {name: value for name, value in last.options.items() if name != "lesson"}
                again = Start(last.name, last.mode, last.players, last.bots, options)
                self.start(again, now_s, last.stations)
            case commands.Reopen(game):
                self._swap(self.matches.take_out(game, now_s), [Event("reopened")], now_s)
            case _ if isinstance(action, commands.TABLE_COMMANDS):
                self._perform_beside_the_game(action, now_s)
            case _:
                runner.move(action, source, now_s if at_s is None else at_s, now_s)

    def start(self, start: Start, now_s: float, stations: list[int] | None) -> None:
        self._swap(*self.matches.new_match(start, now_s, stations), now_s)

    def _perform_beside_the_game(self, action: Action, now_s: float) -> None:
        match action:
            case commands.Discard(game):
                self.matches.discard(game)
            case commands.SetSound():
                self.system.set_sound(action)
            case commands.SayAddress():
                self.system.say_address(self.runner.match)
            case commands.TestWiring(on):
                self.system.test_wiring(self.runner.match, on=on)
                self.menu.close()
            case commands.PowerOff():
                self.system.power_off()
                self.start(SPINNER, now_s, None)
        self.runner.changes.game_changed = True

    def _swap(self, match: Match, events: list[Event], now_s: float) -> None:
        self.runner.land_spin(now_s)
        self.matches.put_away(self.runner.match, now_s)
        self.runner.seat(match, events, now_s)

    def deadlines_s(self) -> list[float | None]:
        times = [self._checkpoint_s(), self._presenter.deadline_s, self.menu.deadline_s]
        return times + self.stage.deadlines_s()

    def take_changes(self, now_s: float) -> PendingChanges:
        changes, self.runner.changes = self.runner.changes, PendingChanges()
        changes.needs_saving = changes.game_changed or _is_due(self._checkpoint_s(), now_s)
        if changes.needs_saving:
            self._saved_s = now_s
        return changes

    def present(self, changes: PendingChanges, override: Lights | None, now_s: float) -> None:
        match, menu = self.runner.match, self.menu
        if _is_due(menu.deadline_s, now_s):
            menu.close()
        lights = self._presenter.lights(match, now_s, game_changed=changes.game_changed)
        self.stage.set_backdrop(override or (menu.lights() if menu.is_open else lights), now_s)
        if changes.game_changed:
            self._presenter.announce(match, changes.events, now_s, aloud=not menu.is_open)
        self.stage.advance(now_s)

    def _checkpoint_s(self) -> float | None:
        return self._saved_s + CHECKPOINT_S if self.runner.match.running else None

    def snapshot(self, now_s: float) -> tuple[TableRecord, list[MatchRecord]]:
        record = TableRecord(
            self.runner.revision, self.matches.games_started, self.stage.sound, dict(self._answered)
        )
        unsaved, self.matches.unsaved = self.matches.unsaved, []
        return record, [*unsaved, self.runner.match.record("table", now_s)]


def _is_due(at_s: float | None, now_s: float) -> bool:
    return at_s is not None and at_s <= now_s
