"""Everything that is plugged into the Pi, opened from the settings."""

import time
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from companion.daemon.devices import Devices
from companion.folders import cache_folder
from companion.settings import Settings
from companion.sound.jukebox import Jukebox
from companion.stage.frame import Frame
from companion.table.loop import Edge, Inbox
from hardware.encoder import Encoder
from hardware.gpio_chip import open_factory
from hardware.health import Health
from hardware.mock_pins import MockBoard
from hardware.pins import Pins
from hardware.serial_ring import SerialRing


class Peripherals:
    def __init__(
        self, settings: Settings, inbox: Inbox, devices: Devices, data: Path, *, mock: bool
    ) -> None:
        self._inbox = inbox
        self._parts = ExitStack()
        self.jukebox = Jukebox(
            settings.sound,
            cache_folder(),
            data=data,
            on_sound_health=devices.reporter("sound"),
            on_voice_health=devices.reporter("voice"),
        )
        self.mock_board = MockBoard(time.monotonic, settings.button_pins) if mock else None
        self.pins = Pins(
            self.mock_board.factory if self.mock_board else open_factory(settings.gpio.chip),
            buttons=settings.button_pins,
            ring=settings.lights.ring,
            lamps=settings.lights.lamps,
            on_edge=self._on_edge,
        )
        devices.reporter("pins")(Health("ok", "mock pins" if mock else ""))
        self._plugged: list[Jukebox | SerialRing | Encoder] = [self.jukebox]
        self._serial_ring: SerialRing | None = None
        if (serial := settings.serial).port:
            report = devices.reporter("serial_ring")
            self._serial_ring = SerialRing(
                serial.port, serial.pixels, serial.brightness_percent, report
            )
            self._plugged.append(self._serial_ring)
        if (encoder := settings.encoder).enabled:
            buttons = {
                number: button for button, number in enumerate((encoder.spin, *encoder.seats))
            }
            self._plugged.append(Encoder(buttons, self._on_edge, devices.reporter("encoder")))

    def __enter__(self) -> Self:
        for device in self._plugged:
            self._parts.callback(device.close)
        self._parts.enter_context(self.pins)
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    def start(self) -> None:
        for device in self._plugged:
            device.start()

    def show(self, frame: Frame) -> None:
        self.pins.show(frame.lit, frame.lamps)
        if self._serial_ring:
            self._serial_ring.show(frame.colours)

    def _on_edge(self, button: int, closed: bool, at_s: float) -> None:
        self._inbox.put(Edge(button, closed, at_s))
