"""One latest state, shared by every stream. A slow phone skips states; nothing queues for it."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from web.remote import Denied

MOST_STREAMS = 100


class Broadcast:
    def __init__(self) -> None:
        self.latest = b"{}"
        self.event = b""
        self.is_closed = False
        self.streams: set[Stream] = set()
        self.wake: Callable[[], None] = lambda: None  # set by the server that sends the streams
        self._door = threading.Lock()

    def open(self, is_welcome: Callable[[], bool]) -> "Stream":
        with self._door:
            if len(self.streams) >= MOST_STREAMS:
                raise Denied(503, "refused.too_many_phones", most=MOST_STREAMS)
            self.streams.add(stream := Stream(self, is_welcome))
        return stream

    def publish(self, state: bytes) -> None:
        self.latest = state
        self.event = b"data: %b\n\n" % state
        if self.streams:
            self.wake()

    def close(self) -> None:
        self.is_closed = True
        self.wake()


@dataclass(eq=False)
class Stream:
    """One phone's Server-Sent Events. The server's loop asks for them, so nothing here waits."""

    source: Broadcast
    is_welcome: Callable[[], bool]
    _sent: bytes = b""
    _second: int = -1

    def is_due(self) -> bool:
        has_news = self.source.event is not self._sent or self.source.is_closed
        return has_news or int(time.monotonic()) != self._second

    def take(self) -> bytes:
        """Empty once the stream has ended."""
        if self.source.is_closed or not self.is_welcome():
            return b""
        before, self._sent = self._sent, self.source.event
        self._second = int(time.monotonic())
        return b": heartbeat\n\n" if self._sent is before else self._sent

    def close(self) -> None:
        self.source.streams.discard(self)
