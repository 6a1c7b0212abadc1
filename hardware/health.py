"""How a device that may come and go reports on itself."""

import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypedDict

MESSAGES = Path(__file__).with_suffix(".toml")

State = Literal["ok", "off", "starting", "missing", "stalled", "faulty"]


class Remark(TypedDict):
    """A message that the panel puts into its reader's language."""

    key: str
    fields: dict[str, Any]


class Health(NamedTuple):
    state: State
    detail: str = ""  # for the log and the API, in English: the cause and the remedy
    remarks: tuple[Remark, ...] = ()  # the same for the panel. With none, `detail` is a name.

    @classmethod
    def of(cls, state: State, cause: str, **fields: object) -> "Health":
        """`cause` is a message of health.toml, such as "ring.busy"."""
        # A path need not be valid text, and this is sent as JSON.
        texts = {
            name: str(value).encode(errors="replace").decode() for name, value in fields.items()
        }
        device, _, name = cause.partition(".")
        detail = _messages()[device][name]["en"].format_map(texts)
        return cls(state, detail, (Remark(key=f"health.{cause}", fields=texts),))

    def plus(self, other: "Health", joint: str = " ") -> "Health":
        """In this one's state, with what both have to say."""
        detail = joint.join(filter(None, [self.detail, other.detail]))
        return Health(self.state, detail, self.remarks + other.remarks)


@cache
def _messages() -> Any:
    return tomllib.loads(MESSAGES.read_text(encoding="utf-8"))["health"]


# Called from the driver's own thread, whenever its health changes.
OnHealth = Callable[[Health], None]

# Button (0 is the big one, then the seats), whether it closed, and when on the monotonic clock.
OnEdge = Callable[[int, bool, float], None]
