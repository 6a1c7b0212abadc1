"""The computer that the table runs on: its address and its power."""

import threading
from collections.abc import Callable

from companion.appliance import power
from companion.appliance.address import panel_address
from companion.store.writer import StoreWriter


class Machine:
    def __init__(
        self, host: str, port: int, writer: StoreWriter, wake: Callable[[], None], *, mock: bool
    ) -> None:
        self.can_power_off = not mock
        self.has_speaker = True
        self.power_off_failure: str | None = None
        self._host = host
        self._port = port
        self._writer = writer
        self._wake = wake
        self._wants_off = False

    def address(self) -> str:
        """Looked up each time: a Pi often boots before its network is up."""
        return panel_address(self._host, self._port)

    def power_off(self) -> None:
        self._wants_off = True

    def after_saving(self) -> None:
        """The power goes only once the game that was put aside has been handed to the writer."""
        if self._wants_off:
            self._wants_off = False
            threading.Thread(target=self._power_off, name="power", daemon=True).start()

    def _power_off(self) -> None:
        self._writer.wait(2.0)
        self.power_off_failure = power.power_off()
        self._wake()
