"""An addressable LED ring behind a WLED or Adalight board on a serial port.

One thread owns the port, so a board that is slow, stalled or gone delays nobody.
"""

import contextlib
import errno
import select
import threading
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from hardware.health import Health, OnHealth
from hardware.reporter import Reporter

if TYPE_CHECKING:
    from serial import Serial

Colour = tuple[int, int, int]

BAUD = 115_200
_BYTES_PER_S = BAUD / 10
_RESEND_S = 0.5  # WLED goes back to its own effects after 2.5 s without a frame
_RETRY_S = 0.5
_STALL_S = 1.0
_CLOSE_S = 0.25
_DARK: tuple[Colour, ...] = ((0, 0, 0),)


def frame(colours: Sequence[Colour], pixels: int, brightness_percent: int) -> bytes:
    """An Adalight frame in which each colour fills an equal arc, from the first pixel on."""
    high, low = divmod(pixels - 1, 256)
    dimmed = [bytes(part * brightness_percent // 100 for part in colour) for colour in colours]
    arcs = (dimmed[pixel * len(dimmed) // pixels] for pixel in range(pixels))
    return b"Ada" + bytes([high, low, high ^ low ^ 0x55]) + b"".join(arcs)


def open_port(port: str) -> "Serial":
    from serial import Serial

    return Serial(port, BAUD, timeout=0, write_timeout=_STALL_S, exclusive=True)


def explain(port: str, error: Exception) -> Health:
    """Why the port did not open or stopped working, and what to do about it."""
    cause = getattr(error, "errno", None)
    if cause == errno.EACCES:
        return Health("faulty", f"{port} may not be opened; add the user to the dialout group")
    if cause in (errno.EAGAIN, errno.EBUSY):
        return Health("faulty", f"another program is using {port}; stop it")
    if isinstance(error, ValueError) or cause == errno.EISDIR or "configure" in str(error):
        return Health("faulty", f"{port} is not a serial port; choose one in /dev/serial/by-id")
    return Health("missing", f"nothing is plugged in at {port}; check the ring's USB cable")


class SerialRing:
    def __init__(
        self, port: str, pixels: int, brightness_percent: int, on_health: OnHealth
    ) -> None:
        self._port = port
        self._pixels = pixels
        self._brightness_percent = brightness_percent
        self._report = Reporter(on_health)
        self._colours = _DARK
        self._changed = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="serial ring", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def show(self, colours: Sequence[Colour]) -> None:
        """Returns at once. If the wire is busy, only the latest picture is sent."""
        self._colours = tuple(colours)
        self._changed.set()

    def close(self) -> None:
        self._closing.set()
        self._changed.set()
        if self._thread.is_alive():
            self._thread.join(_CLOSE_S)

    def _run(self) -> None:
        import termios

        from serial import SerialTimeoutException

        while not self._closing.is_set():
            try:
                self._connect_and_send()
            except SerialTimeoutException:
                stalled = f"the board on {self._port} takes no data; unplug it and plug it back in"
                self._report(Health("stalled", stalled))
            except (OSError, ValueError, termios.error) as error:
                self._report(explain(self._port, error))
            self._closing.wait(_RETRY_S)

    def _connect_and_send(self) -> None:
        port = open_port(self._port)
        try:
            # The board may be halfway through a frame that was cut off. Zeros finish it, and
            # mean nothing to a board that is not.
            self._send(port, bytes(len(self._frame(_DARK))))
            while not self._closing.is_set():
                self._changed.clear()
                self._send(port, self._frame(self._colours))
                self._report(Health("ok"))
                if not self._closing.is_set():
                    self._changed.wait(_RESEND_S)
            self._send(port, self._frame(_DARK))
        finally:
            # Linux makes close() wait up to 30 s for bytes that a stalled board will never take.
            with contextlib.suppress(Exception):
                if port.out_waiting:
                    port.reset_output_buffer()
            port.close()

    def _frame(self, colours: Sequence[Colour]) -> bytes:
        return frame(colours, self._pixels, self._brightness_percent)

    def _send(self, port: "Serial", data: bytes) -> None:
        """Returns once the bytes have left, so that no backlog of old pictures can build up."""
        from serial import SerialTimeoutException

        give_up_s = time.monotonic() + _STALL_S
        port.reset_input_buffer()  # Adalight boards greet us for ever
        # On a full port, pyserial's own time-out would spin a core.
        if not select.select([], [port], [], _STALL_S)[1]:
            raise SerialTimeoutException
        port.write(data)
        time.sleep(len(data) / _BYTES_PER_S)
        while port.out_waiting:
            if time.monotonic() > give_up_s:
                raise SerialTimeoutException
            time.sleep(0.005)
