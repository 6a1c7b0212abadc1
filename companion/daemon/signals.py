"""SIGTERM and Ctrl-C."""

import os
import signal
import threading
from collections.abc import Callable


def on_stop_signal(stop: Callable[[], None]) -> None:
    """The kernel may hand a signal to any thread, and a plain handler would then wait for the main
    one, which may be asleep for good. The wake-up pipe is written whichever thread it is."""
    heard, told = os.pipe()
    os.set_blocking(told, False)
    signal.set_wakeup_fd(told, warn_on_full_buffer=False)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: None)

    def listen() -> None:
        os.read(heard, 1)
        stop()

    threading.Thread(target=listen, name="signals", daemon=True).start()
