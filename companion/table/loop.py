"""The one loop that owns the table. Other threads only put things in its queue.

It sleeps until the next input or deadline, and never waits for a disk, a port, a voice or a phone.
"""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple, Protocol

from companion.games.actions import Refused
from companion.settings import Settings
from companion.store.records import Entry
from companion.table.commands import Command
from companion.table.inputs import Inputs
from companion.table.table import Table, Unsettled

log = logging.getLogger(__name__)

REST_AFTER_BUG_S = 0.05  # so that a deadline which keeps failing cannot take a whole core


class Edge(NamedTuple):
    button: int
    closed: bool
    at_s: float


class Request(NamedTuple):
    command: Command
    at_s: float
    revision: Future[int]  # set once the result has been shown and handed to the journal
    fetched: Sequence[Entry] = ()  # games put aside that the command needs from the disk


# None only wakes the loop, so that its watcher can look at news of its own.
Inbox = SimpleQueue[Edge | Request | None]


class Watcher(Protocol):
    def settled(self, news: Unsettled, now_s: float) -> None:
        """Called at the end of each turn of the loop."""

    def deadline_s(self) -> float | None: ...


class Loop:
    def __init__(
        self, table: Table, settings: Settings, inbox: Inbox, clock: Callable[[], float]
    ) -> None:
        self.table = table
        self.inputs = Inputs(table, settings)
        self.watcher: Watcher | None = None
        self._inbox = inbox
        self._clock = clock
        self._requests: deque[Request] = deque()
        self._not_before_s = float("-inf")
        self._stopping = False

    def run(self) -> None:
        self.turn()
        while not self._stopping:
            due_s = self.deadline_s()
            with suppress(Empty):
                timeout_s = None if due_s is None else max(0.0, due_s - self._clock())
                self._take(self._inbox.get(timeout=timeout_s))
            self.turn()

    def stop(self) -> None:
        """From any thread."""
        self._stopping = True
        self._inbox.put(None)

    def deadline_s(self) -> float | None:
        if self._requests:
            return self._clock()
        try:
            times = [*self.inputs.deadlines_s(), *self.table.deadlines_s()]
        except Exception:
            self._survive("finding the next deadline")
            return self._not_before_s
        times += self.table.stage.deadlines_s()
        times.append(self.watcher.deadline_s() if self.watcher else None)
        due_s = min((at_s for at_s in times if at_s is not None), default=None)
        return None if due_s is None else max(due_s, self._not_before_s)

    def turn(self) -> None:
        """Every waiting edge and deadline, then one command: a flood cannot hold up a slap."""
        while not self._inbox.empty():
            self._take(self._inbox.get())
        now_s = self._clock()
        try:
            self.inputs.advance(now_s)
        except Exception:
            self._survive("a button press")
        request = self._requests.popleft() if self._requests else None
        revision = self._obey(request, now_s) if request else None
        self._settle(now_s)
        if request and revision is not None:
            request.revision.set_result(revision)

    def _take(self, item: Edge | Request | None) -> None:
        if isinstance(item, Edge):
            try:
                self.inputs.edge(*item, self._clock())
            except Exception:
                self._survive("an edge")
        elif item is not None:
            self._requests.append(item)

    def _obey(self, request: Request, now_s: float) -> int | None:
        if not request.revision.set_running_or_notify_cancel():
            return None
        try:
            self.table.cupboard.receive(request.fetched)
            return self.table.command(request.command, request.at_s, now_s)
        except Exception as error:
            if not isinstance(error, Refused):
                self._survive(f"the command {request.command.envelope.type!r}")
            request.revision.set_exception(error)
            return None

    def _settle(self, now_s: float) -> None:
        news = Unsettled([], game_changed=True, needs_saving=True)
        try:
            news = self.table.settle(now_s, self.inputs.wiring_lights(now_s))
            self.table.stage.advance(now_s)
        except Exception:
            self._survive("the lights or the sound")
        try:
            if self.watcher:
                self.watcher.settled(news, now_s)
        except Exception:
            self._survive("telling the phones")

    def _survive(self, doing: str) -> None:
        log.exception("A bug in %s; the table plays on", doing)
        self._not_before_s = self._clock() + REST_AFTER_BUG_S
