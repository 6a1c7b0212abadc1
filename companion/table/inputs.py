"""From edges to the game: puts presses and deadlines in the order in which they happened."""

from functools import partial

from companion.appliance.wiring_test import WiringTest
from companion.games.display import Lights
from companion.settings import Settings
from companion.table.commands import Rematch
from companion.table.controls import Controls
from companion.table.debounce import Debouncer
from companion.table.table import Table

# How long a deadline waits for an earlier press that is still in the noise filter.
LONGEST_HOLD_S = 0.025
WIRING_IDLE_S = 300.0


class Inputs:
    def __init__(self, table: Table, settings: Settings) -> None:
        self.debouncer = Debouncer(settings.seats + 1, settings.buttons.filter_ms)
        self.wiring: WiringTest | None = None
        self._table = table
        self._settings = settings
        self._controls = Controls(
            table.runner, table.menu, table.stage, partial(table.perform, Rematch())
        )
        self._wiring_ends_s = 0.0

    def edge(self, button: int, closed: bool, at_s: float, now_s: float) -> None:
        self.debouncer.edge(button, closed, min(at_s, now_s), now_s)
        if self.wiring:
            self.wiring.edge(button, closed, at_s)
            self._wiring_ends_s = now_s + WIRING_IDLE_S

    def advance(self, now_s: float) -> None:
        for signal in self.debouncer.take(now_s):
            self._meet_deadlines(signal.at_s, now_s)
            if signal.kind == "press" and self._table.system.consent.press(now_s):
                self._table.stage.play("confirm")
            elif not self.wiring:
                self._controls.handle(signal, now_s)
        self._meet_deadlines(now_s, now_s)
        if (menu_s := self._controls.deadline_s()) is not None and menu_s <= now_s:
            self._controls.meet_deadline(now_s)

    def deadlines_s(self) -> list[float | None]:
        times = [*self.debouncer.deadlines_s(), self._controls.deadline_s(), self._game_due_s()]
        if self.wiring:
            times += [self.wiring.deadline_s(), self._wiring_ends_s]
        return times

    def wiring_lights(self, now_s: float) -> Lights | None:
        """Start, run or stop the wiring test, which has the buttons and lights to itself."""
        if self.wiring and self._wiring_ends_s <= now_s:
            self._table.system.wiring_wanted = False
        if not self._table.system.wiring_wanted:
            self.wiring = None
            return None
        if self.wiring is None:
            self.wiring = WiringTest(self._settings, now_s)
            self._wiring_ends_s = now_s + WIRING_IDLE_S
            self._controls.let_go(now_s)
            for switch in self.debouncer.switches:
                if switch.closed:
                    self.wiring.edge(switch.button, True, now_s)
        if (due_s := self.wiring.deadline_s()) is not None and due_s <= now_s:
            self.wiring.tick(now_s)
        return self.wiring.lights(now_s)

    def _meet_deadlines(self, until_s: float, now_s: float) -> None:
        while (due_s := self._game_due_s()) is not None and due_s <= until_s:
            self._table.runner.meet_deadline(now_s)

    def _game_due_s(self) -> float | None:
        due_s = self._table.runner.deadline_s()
        if due_s is not None and self.debouncer.is_weighing(due_s):
            return due_s + LONGEST_HOLD_S
        return due_s
