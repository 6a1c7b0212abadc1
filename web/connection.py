"""One waitress connection, changed so that no worker ever waits for a client.

A worker gets a request only once it is whole and the answer before it has left. Everything else,
streams included, happens on the server's one I/O loop.
"""

import math
import socket
import weakref
from contextlib import suppress
from typing import Any, cast

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser, ParsingError
from waitress.task import WSGITask

from web.broadcast import Stream

MOST_STRANGERS = 256  # connections that have never shown the key
CHUNK_OVERHEAD = 8  # a body sent a byte to a chunk takes six times its size


class _Request(HTTPRequestParser):
    """Stops short of a body that the app would refuse. The app then says why, as for any other."""

    headers: dict[str, str]
    limit: int | None = None

    def __init__(self, adj: Any, connection: "Connection") -> None:
        super().__init__(adj)
        self.connection = weakref.proxy(connection)  # so an abandoned upload is freed at once

    def received(self, data: bytes) -> int:
        if self.connection.is_deaf:
            return len(data)
        if self.connection.requests:
            self.connection.unread += data
            return len(data)
        used = super().received(data)
        matters = self.body_rcv is not None or self.connection.is_stranger
        if matters and self.headers_finished and not (self.error or self.empty):
            self._screen()
        self.expect_continue &= not self.completed
        return used

    def parse_header(self, header_plus: bytes) -> None:
        try:
            super().parse_header(header_plus)
        except ValueError as error:  # waitress would log it, and hang up without an answer
            raise ParsingError("The address or the length is invalid") from error

    def _screen(self) -> None:
        if self.limit is None:
            environ = WSGITask(self.connection, cast(Any, self)).get_environment()
            self.limit = int(self.connection.server.body_limit(environ))
            if self.limit:
                self.connection.is_stranger = False
        if self.body_rcv is None:
            return
        framed = self.body_bytes_received // CHUNK_OVERHEAD
        if max(1, self.content_length, len(self.body_rcv), framed) > self.limit:
            self.close()
            self.body_rcv = None
            self.headers.update(CONTENT_LENGTH=str(self.limit + 1), CONNECTION="close")
            self.completed = self.connection.is_deaf = True


class _Answer(WSGITask):
    """Leaves the connection open behind a stream's headers, and behind an early refusal."""

    channel: "Connection"

    def get_environment(self) -> Any:
        return {**super().get_environment(), "web.follow": self._follow}

    def _follow(self, stream: Stream) -> None:
        stream.source.wake = self.channel.server.pull_trigger
        with self.channel.outbuf_lock:
            self.channel.stream, self.channel.is_deaf = stream, True
            if not self.channel.connected:
                stream.close()

    def finish(self) -> None:
        if self.channel.stream:
            self.write(b"")
        else:
            super().finish()
        if self.channel.is_deaf:
            self.channel.is_chunked = self.chunked_response
            self.channel.is_ending = not self.channel.stream
            self.close_on_finish = False


class Connection(HTTPChannel):
    task_class = _Answer
    server: Any
    socket: socket.socket
    is_stranger = True
    is_deaf = False  # whatever else the client sends is thrown away
    is_chunked = False
    is_ending = False
    unread = b""  # pipelined requests
    stream: Stream | None = None

    def __init__(self, server: Any, *args: Any, **options: Any) -> None:
        strangers = [other for other in server.active_channels.values() if other.is_stranger]
        if len(strangers) >= MOST_STRANGERS:
            strangers[0].handle_close()  # the oldest, so that a phone arriving now is heard
        super().__init__(server, *args, **options)

    def parser_class(self, adj: Any) -> _Request:  # type: ignore[override]
        return _Request(adj, self)

    def readable(self) -> bool:
        return not self.unread and super().readable()

    def writable(self) -> bool:
        return super().writable() or self._has_more()

    def _has_more(self) -> bool:
        if self.requests or self.total_outbufs_len or not self.connected:
            return False
        return bool(self.unread or self.is_ending or (self.stream and self.stream.is_due()))

    def handle_write(self) -> None:
        if not self._has_more() or self.will_close or self.close_when_flushed:
            super().handle_write()
        elif self.unread:
            unread, self.unread = self.unread, b""
            self.received(unread)
        elif self.stream:
            self._send_event(self.stream.take())
        else:
            # Closing outright would reset a client that is still sending, and lose its answer.
            self.is_ending = False
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)

    def _send_event(self, event: bytes) -> None:
        self.current_outbuf_count = self.adj.outbuf_high_watermark  # asks for a fresh buffer
        self.write_soon(b"%X\r\n%b\r\n" % (len(event), event) if self.is_chunked else event)
        self.close_when_flushed = not event
        self.last_activity = math.inf  # never idle, even when a Pi's clock jumps forward

    def handle_close(self) -> None:
        super().handle_close()
        if self.stream:
            self.stream.close()
