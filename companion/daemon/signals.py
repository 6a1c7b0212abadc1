"""SIGTERM and Ctrl-C, and on Windows Ctrl-Break."""

import signal
import socket
import sys
import threading
from collections.abc import Callable


def on_stop_signal(stop: Callable[[], None]) -> None:
    """The kernel may hand a signal to any thread, and a plain handler would then wait for the main
    one, which may be asleep for good. The wake-up socket is written whichever thread it is."""
    heard, told = socket.socketpair()  # Windows takes no pipe here
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach(), warn_on_full_buffer=False)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: None)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, lambda *_: None)

    def listen() -> None:
        while heard.recv(1):  # kept open, or a second Ctrl-C would be written to nobody
            stop()

    threading.Thread(target=listen, name="signals", daemon=True).start()
