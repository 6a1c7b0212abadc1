"""What can lose data or change the network waits for a press on the box's own buttons."""

import threading

ASKED_S = 3.0  # a page that is still waiting asks again and again
GRANTED_S = 900.0  # long enough to send a backup over poor Wi-Fi


class Consent:
    """One question at a time. Used by the loop and the panel's threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._asker: tuple[str, str] | None = None  # a ticket, and the deed
        self._is_granted = False
        self._ends_s = 0.0

    def ask(self, ticket: str, deed: str, now_s: float) -> bool:
        """Whether it has been granted. Another page's question is not pushed aside."""
        with self._lock:
            is_ours = self._asker == (ticket, deed) and now_s < self._ends_s
            if is_ours and self._is_granted:
                return True
            if is_ours or self._is_granted or now_s >= self._ends_s:
                self._asker, self._is_granted, self._ends_s = (ticket, deed), False, now_s + ASKED_S
            return False

    def question(self, now_s: float) -> str | None:
        """The deed that a press would allow now."""
        asker = self._asker
        return asker[1] if asker and not self._is_granted and now_s < self._ends_s else None

    def deadline_s(self, now_s: float) -> float | None:
        return self._ends_s if self.question(now_s) else None

    def press(self, now_s: float) -> bool:
        """True if the press was the answer, and so means nothing else."""
        with self._lock:
            if self.question(now_s) is None:
                return False
            self._is_granted, self._ends_s = True, now_s + GRANTED_S
            return True

    def spend(self, ticket: str, deed: str, now_s: float) -> bool:
        with self._lock:
            if self._asker != (ticket, deed) or not self._is_granted or now_s >= self._ends_s:
                return False
            self._asker, self._is_granted, self._ends_s = None, False, 0.0
            return True
