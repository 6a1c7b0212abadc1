"""How far back a phone may date its tap.

A phone estimates the table's clock and says when it was tapped. The table times the round trips
itself, and believes no claim that is older than that phone's slowest recent one. So a wrong or
false clock gains no more than the network's delay.
"""

import secrets
import threading
from collections import deque
from dataclasses import dataclass, field
from typing import Any

LONGEST_DELAY_S = 0.150  # the settling window when phones take part
ECHO_EXPIRES_S = 1.0  # a slower echo is the start of another burst, not a round trip
FORGET_S = 30.0
MOST_PHONES = 200


@dataclass
class Phone:
    seat: int | None = None
    echo: str = ""
    echo_sent_s: float = 0.0
    trips_s: deque[float] = field(default_factory=lambda: deque(maxlen=15))


class PhoneClocks:
    """Used by the panel's threads and by the loop."""

    def __init__(self) -> None:
        self._phones: dict[str, Phone] = {}
        self._lock = threading.Lock()

    def ping(self, name: str, seat: int | None, echo: str | None, now_s: float) -> dict[str, Any]:
        with self._lock:
            phone = self._phones.pop(name, None) or Phone()
            self._phones[name] = phone
            if len(self._phones) > MOST_PHONES:
                del self._phones[next(iter(self._phones))]
            if echo and echo == phone.echo and now_s - phone.echo_sent_s < ECHO_EXPIRES_S:
                phone.trips_s.append(now_s - phone.echo_sent_s)
            phone.seat, phone.echo, phone.echo_sent_s = seat, secrets.token_hex(8), now_s
            return {"now_ms": now_s * 1000, "echo": phone.echo}

    def tapped_at_s(self, name: str | None, claim_ms: float | None, arrived_s: float) -> float:
        with self._lock:
            phone = self._phones.get(name or "")
            if claim_ms is None or phone is None or not phone.trips_s:
                return arrived_s
            delay_s = min(max(phone.trips_s), LONGEST_DELAY_S)
        return min(max(claim_ms / 1000, arrived_s - delay_s), arrived_s)

    def view(self, now_s: float) -> list[dict[str, Any]]:
        with self._lock:
            return [
                {"phone": name, "seat": phone.seat, "uncertainty_ms": _uncertainty_ms(phone)}
                for name, phone in sorted(self._phones.items())
                if phone.trips_s and now_s - phone.echo_sent_s < FORGET_S
            ]


def _uncertainty_ms(phone: Phone) -> int:
    """The phone sets its clock by its best trip, whose two legs may be quite unequal."""
    return max(1, round(min(phone.trips_s) * 1000 / 2))
