"""One latest state, shared by every stream. A slow phone skips states; nothing queues for it."""

import threading
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass

from web.patches import patch_between
from web.remote import Denied

MOST_STREAMS = 100
GZIP = 16  # added to the size of the window, it asks zlib for this format
PATCH_WINDOW_BITS = 12
BEAT_S = 1.0
QUICK_BEAT_S = 0.125  # a phone's radio dozes after about 0.2 s of silence, and is slow to wake
HEARTBEAT = b": heartbeat\n\n"


class Broadcast:
    def __init__(self) -> None:
        self.latest = b""
        self.beat_s = BEAT_S  # for the panel's streams
        self.is_closed = False
        self.streams: set[Stream] = set()
        self.wake: Callable[[], None] = lambda: None  # set by the server that sends the streams
        self._door = threading.Lock()

    def open(self, is_welcome: Callable[[], bool], *, patches: bool, gzip: bool) -> "Stream":
        # An event is compressed against those before it, so the window must hold a whole one.
        window = PATCH_WINDOW_BITS if patches else zlib.MAX_WBITS
        packer = zlib.compressobj(wbits=GZIP + window, memLevel=5) if gzip else None
        with self._door:
            if len(self.streams) >= MOST_STREAMS:
                raise Denied(503, "refused.too_many_phones", most=MOST_STREAMS)
            self.streams.add(stream := Stream(self, is_welcome, patches, packer))
        return stream

    def publish(self, state: bytes) -> None:
        self.latest = state
        if self.streams:
            self.wake()

    def keep_phones_awake(self, is_wanted: bool) -> None:
        self.beat_s = QUICK_BEAT_S if is_wanted else BEAT_S

    def close(self) -> None:
        self.is_closed = True
        self.wake()


@dataclass(eq=False)
class Stream:
    """One phone's Server-Sent Events. The server's loop asks for them, so nothing here waits."""

    source: Broadcast
    is_welcome: Callable[[], bool]
    sends_patches: bool
    _packer: "zlib._Compress | None"
    _sent: bytes = b""
    _beat: int = -1

    def is_due(self) -> bool:
        has_news = self.source.latest is not self._sent or self.source.is_closed
        return has_news or self._beat_now() != self._beat

    def take(self) -> bytes:
        """Empty once the stream has ended."""
        if self.source.is_closed or not self.is_welcome():
            packer, self._packer = self._packer, None
            return packer.flush() if packer else b""
        event = self._next_event()
        if self._packer:
            return self._packer.compress(event) + self._packer.flush(zlib.Z_SYNC_FLUSH)
        return event

    def _next_event(self) -> bytes:
        before, self._sent = self._sent, self.source.latest
        self._beat = self._beat_now()
        if self._sent is before:
            return HEARTBEAT
        data = patch_between(before, self._sent) if self.sends_patches else self._sent
        return b"data: %b\n\n" % data

    def _beat_now(self) -> int:
        return int(time.monotonic() / (self.source.beat_s if self.sends_patches else BEAT_S))

    def close(self) -> None:
        self.source.streams.discard(self)
