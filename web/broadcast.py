"""One latest state, shared by every stream. A slow phone skips states; nothing queues for it."""

import threading
from collections.abc import Callable, Iterator

MOST_STREAMS = 100
HEARTBEAT_S = 1.0


class Broadcast:
    def __init__(self) -> None:
        self.latest = b"{}"
        self.on_audience: Callable[[int], None] = lambda streams: None
        self._streams = 0
        self._door = threading.Lock()
        self._event = b""
        self._changed = threading.Condition(threading.Lock())
        self._closed = False

    def join(self) -> bool:
        """False if there is no room. Otherwise `leave` must follow."""
        with self._door:
            if self._streams == MOST_STREAMS:
                return False
            self._streams += 1
            self.on_audience(self._streams)
            return True

    def leave(self) -> None:
        with self._door:
            self._streams -= 1
            self.on_audience(self._streams)

    def publish(self, state: bytes) -> None:
        with self._changed:
            self.latest = state
            self._event = b"data: %b\n\n" % state
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def stream(self, is_welcome: Callable[[], bool]) -> Iterator[bytes]:
        """Server-Sent Events, for as long as the phone is there and its key is good."""
        sent = b""
        while True:
            with self._changed:
                if self._event is sent and not self._closed:
                    self._changed.wait(HEARTBEAT_S)
                event = self._event
            if self._closed or not is_welcome():
                return
            yield b": heartbeat\n\n" if event is sent else event
            sent = event
