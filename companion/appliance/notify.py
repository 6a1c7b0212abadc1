"""Tells systemd that the table is ready, alive or stopping. Outside a service it does nothing."""

import contextlib
import os
import socket
import sys


class Notifier:
    """Never blocks and never raises, so the table loop may call it."""

    def __init__(self) -> None:
        # Kept from our children: systemd's tools would write to it, and fill the journal.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        # How often to call `feed`; None when no watchdog is watching.
        self.interval_s = _feeding_interval_s() if address else None

    def ready(self) -> None:
        self._send(b"READY=1")

    def feed(self) -> None:
        self._send(b"WATCHDOG=1")

    def stopping(self) -> None:
        self._send(b"STOPPING=1")

    def _send(self, message: bytes) -> None:
        if sys.platform == "win32" or not self._address:
            return
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(message, self._address)


def _feeding_interval_s() -> float | None:
    ours = str(os.getpid())
    limit_us = os.environ.get("WATCHDOG_USEC", "")
    if os.environ.get("WATCHDOG_PID", ours) != ours or not limit_us.isdecimal():
        return None
    return int(limit_us) / 2_000_000 or None
