"""The instant at which a rule is applied: time goes in, events come out."""

from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import Struct

Source = Literal["button", "phone", "bot", "clock"]


class Event(Struct, frozen=True):
    """Something that everybody at the table may know. Fields hold plain JSON values."""

    type: str
    fields: dict[str, Any] = {}

    def plain(self) -> dict[str, Any]:
        return {"type": self.type, **self.fields}


@dataclass
class Moment:
    """Times are on the game's clock, which starts at zero and stands still in a pause."""

    now_s: float
    # When the player acted, never after `now_s`: an edge's stamp, or a phone's bounded claim.
    at_s: float
    source: Source
    events: list[Event] = field(default_factory=list)

    def emit(self, kind: str, /, **fields: Any) -> None:
        """`n`, `t` and `type` are taken by the log. `variant` picks another wording."""
        self.events.append(Event(kind, fields))
