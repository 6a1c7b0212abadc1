"""How a device that may come and go reports on itself."""

from collections.abc import Callable
from typing import Literal, NamedTuple


class Health(NamedTuple):
    state: Literal["ok", "off", "starting", "missing", "stalled", "faulty"]
    detail: str = ""  # for the hobbyist, in English: the cause and the remedy


# Called from the driver's own thread, whenever its health changes.
OnHealth = Callable[[Health], None]

# Button (0 is the big one, then the seats), whether it closed, and when on the monotonic clock.
OnEdge = Callable[[int, bool, float], None]
