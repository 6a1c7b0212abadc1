"""waitress, set up for many long-lived streams and for clients that stall."""

import ctypes
import logging
import select
import socket
import sys
import time
from collections.abc import Callable
from typing import Any

from flask import Flask
from waitress import server as waitress
from waitress import wasyncore
from waitress.task import ThreadedTaskDispatcher

from web.connection import Connection

# Few, since each busy one competes with the table loop for the interpreter.
WORKERS = 8
WORKERS_FOR_STRANGERS = 1
# With a file open for each stranger, still under 1,024 descriptors. Windows selects among 512.
MOST_CONNECTIONS = 500 if sys.platform == "win32" else 700
SEND_BUFFER = 64 * 1024  # bounds the stale states and unread answers that the kernel holds
VANISHED_PHONE_MS = 10_000
M_ARENA_MAX = -8  # from glibc's malloc.h


def create_server(app: Flask, listener: socket.socket) -> Callable[[], None]:
    """Returns the function that serves for ever."""
    logging.getLogger("waitress").setLevel(logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Accepted sockets inherit these. The second frees a phone that left without a word.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_PHONE_MS)
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        # Or glibc gives the threads a heap each, eight to a core, and each grows to its own peak.
        mallopt(M_ARENA_MAX, 1)
    sockets: dict[int, Any] = {}
    server: Any = waitress.create_server(
        app,
        map=sockets,
        sockets=[listener],
        ident="",
        threads=WORKERS,
        connection_limit=MOST_CONNECTIONS,
        channel_timeout=60,
        outbuf_high_watermark=sys.maxsize,  # past it, a worker would wait for the client
        max_request_header_size=32 * 1024,
        max_request_body_size=sys.maxsize,  # `body_limit` decides
        log_socket_errors=False,
    )

    strangers = ThreadedTaskDispatcher()
    strangers.set_thread_count(WORKERS_FOR_STRANGERS)

    def add_task(connection: Any) -> None:
        """Phones with the key never queue behind those without."""
        (strangers if connection.is_stranger else server.task_dispatcher).add_task(connection)

    def body_limit(environ: dict[str, Any]) -> Any:
        with app.request_context(environ):
            return app.extensions["body_limit"]()

    def serve() -> None:
        poll = wasyncore.poll2 if hasattr(select, "poll") else wasyncore.poll
        while True:
            # Wakes just after each beat, when the heartbeats are due.
            beat_s = app.extensions["broadcast"].beat_s
            poll(beat_s + 0.002 - time.monotonic() % beat_s, sockets)

    server.channel_class, server.add_task, server.body_limit = Connection, add_task, body_limit
    return serve
