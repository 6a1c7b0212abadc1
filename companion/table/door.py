"""Letting in a phone or a TV that has no key. It shows a short code, and somebody lets that in."""

import secrets
import threading
from dataclasses import dataclass
from typing import Any

OPEN_S = 60.0
GIVES_UP_S = 5.0  # a screen that is still waiting knocks each second
PASS_LASTS_S = 600.0
MOST_WAITING = 6


@dataclass
class Knock:
    code: str
    is_tv: bool
    heard_s: float


class Door:
    """A `ticket` is a secret that the screen makes up. Used by the loop and the panel's threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._knocks: dict[str, Knock] = {}
        self._passes_end_s: dict[str, float] = {}  # a pass lasts, as its answer may be lost
        self._shuts_s = 0.0

    def knock(self, ticket: str, now_s: float, *, is_tv: bool, was_signed_out: bool) -> bool:
        """Whether it is let in. If not, it waits with a code."""
        with self._lock:
            self._forget(now_s)
            is_new = ticket not in self._knocks and not was_signed_out
            if ticket not in self._passes_end_s and is_new and now_s < self._shuts_s:
                self._shuts_s = 0.0  # behind the first
                self._give_pass(ticket, now_s)
                return True
            if ticket in self._passes_end_s:
                return True
            if ticket in self._knocks:
                self._knocks[ticket].heard_s = now_s
            elif ticket and len(self._knocks) < MOST_WAITING:
                self._knocks[ticket] = Knock(self._free_code(), is_tv, now_s)
            return False

    def has_pass(self, ticket: str, now_s: float) -> bool:
        with self._lock:
            return now_s < self._passes_end_s.get(ticket, 0.0)

    def code_of(self, ticket: str) -> str | None:
        with self._lock:
            return self._knocks[ticket].code if ticket in self._knocks else None

    def waiting(self, now_s: float) -> list[dict[str, Any]]:
        with self._lock:
            self._forget(now_s)
            return [{"code": knock.code, "tv": knock.is_tv} for knock in self._knocks.values()]

    def deadline_s(self) -> float | None:
        with self._lock:
            return min(
                (knock.heard_s + GIVES_UP_S for knock in self._knocks.values()), default=None
            )

    def let_in(self, code: str, now_s: float) -> bool:
        with self._lock:
            tickets = [ticket for ticket, knock in self._knocks.items() if knock.code == code]
            for ticket in tickets:
                self._give_pass(ticket, now_s)
            return bool(tickets)

    def open_to_the_next(self, now_s: float) -> None:
        with self._lock:
            self._shuts_s = now_s + OPEN_S

    def shut_to_all_but(self, ticket: str, now_s: float) -> None:
        """For a new key, which whoever asked for it may still have to fetch."""
        with self._lock:
            self._shuts_s, self._knocks, self._passes_end_s = 0.0, {}, {}
            self._give_pass(ticket, now_s)

    def _give_pass(self, ticket: str, now_s: float) -> None:
        self._knocks.pop(ticket, None)
        if ticket:
            self._passes_end_s[ticket] = now_s + PASS_LASTS_S

    def _forget(self, now_s: float) -> None:
        knocks, passes = self._knocks.items(), self._passes_end_s.items()
        self._knocks = {key: knock for key, knock in knocks if now_s < knock.heard_s + GIVES_UP_S}
        self._passes_end_s = {key: end_s for key, end_s in passes if now_s < end_s}

    def _free_code(self) -> str:
        taken = {knock.code for knock in self._knocks.values()}
        while (code := str(1000 + secrets.randbelow(9000))) in taken:
            pass
        return code
