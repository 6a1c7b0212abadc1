"""The mock pins, pressed over a link that may drop, delay or repeat what a phone sends."""

import threading

from hardware.mock_pins import MockBoard

LEASE_S = 1.5  # a phone repeats a press for as long as it lasts
MOST_PHONES = 200


class VirtualButtons:
    def __init__(self, board: MockBoard) -> None:
        self.board = board
        self._lock = threading.Lock()
        self._latest: dict[tuple[str, int], int] = {}  # by phone and button
        self._leases: dict[int, threading.Timer] = {}

    def drive(self, button: int, down: bool, phone: str | None, number: int) -> None:
        """A phone numbers its edges. A program names no phone, and holds as long as it likes."""
        with self._lock:
            if phone is not None:
                latest = self._latest.pop((phone, button), -1)
                self._latest[phone, button] = max(latest, number)
                if len(self._latest) > MOST_PHONES:
                    del self._latest[next(iter(self._latest))]
                if number < latest or (number == latest and not (down and button in self._leases)):
                    return
            if lease := self._leases.pop(button, None):
                lease.cancel()
            if down and phone is not None:
                lease = self._leases[button] = threading.Timer(LEASE_S, self._let_go, [button])
                lease.daemon = True
                lease.start()
            self.board.press(button, down)

    def _let_go(self, button: int) -> None:
        with self._lock:
            if self._leases.get(button) is threading.current_thread():
                del self._leases[button]
                self.board.press(button, False)
