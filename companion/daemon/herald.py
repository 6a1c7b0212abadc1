"""After each turn of the loop, tells the phones, the disk and systemd what they need to know."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import msgspec

from companion.appliance.notify import Notifier
from companion.daemon.devices import Devices
from companion.daemon.machine import Machine
from companion.daemon.phones import PhoneClocks
from companion.games.display import Text
from companion.settings import Settings
from companion.store.journal import Journal
from companion.table.loop import Loop
from companion.table.table import Unsettled
from companion.table.view import game_view, lights_view
from hardware.pins import Pins
from web.broadcast import Broadcast


@dataclass
class Herald:
    loop: Loop
    settings: Settings
    journal: Journal
    broadcast: Broadcast
    devices: Devices
    machine: Machine
    phones: PhoneClocks
    notifier: Notifier
    mock_pins: Pins | None
    _run: str = field(default_factory=lambda: secrets.token_hex(4))
    _game: dict[str, msgspec.Raw] = field(default_factory=dict)
    _around: dict[str, Any] = field(default_factory=dict)
    _feed_s: float = 0.0

    def deadline_s(self) -> float | None:
        return self._feed_s if self.notifier.interval_s else None

    def settled(self, news: Unsettled, now_s: float) -> None:
        if self.notifier.interval_s and self._feed_s <= now_s:
            self._feed_s = now_s + self.notifier.interval_s
            self.notifier.feed()
        try:
            self._publish(now_s, game_changed=news.needs_saving)
        finally:
            if news.needs_saving:
                self.journal.save(*self.loop.table.snapshot(now_s))
                self.machine.after_saving()

    def _publish(self, now_s: float, *, game_changed: bool) -> None:
        if game_changed:
            # Encoded once, then reused for each step of a light show.
            parts = game_view(self.loop.table, now_s).items()
            self._game = {key: msgspec.Raw(msgspec.json.encode(part)) for key, part in parts}
        around = self._around_the_game(now_s)
        if game_changed or around != self._around:
            self._around = around
            self.broadcast.publish(msgspec.json.encode({**self._game, **around}))

    def _around_the_game(self, now_s: float) -> dict[str, Any]:
        table, inputs = self.loop.table, self.loop.inputs
        self.devices.set_button_faults(inputs.debouncer.faults())
        return {
            "run": self._run,
            "lights": lights_view(table.stage.frame, self.settings.seats),
            "mock": self.mock_pins.read_back() if self.mock_pins else None,
            "box": {"seats": self.settings.seats, "can_power_off": self.machine.can_power_off},
            "devices": self.devices.view(),
            "notices": self._notices(),
            "menu": table.menu.view(),
            "phones": self.phones.view(now_s),
            "wiring": inputs.wiring.view() if inputs.wiring else None,
        }

    def _notices(self) -> list[Text]:
        notices = self.devices.notices()
        if self.journal.moved_aside:
            notices.append(Text("notice.damaged", {"file": self.journal.moved_aside.name}))
        if self.loop.table.lost_a_game:
            notices.append(Text("notice.lost_game"))
        if self.machine.power_off_failure:
            notices.append(Text("notice.power_off", {"why": self.machine.power_off_failure}))
        return notices
