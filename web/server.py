"""waitress, set up for many long-lived streams."""

import ctypes
import logging
import socket
from collections.abc import Callable

from flask import Flask
from waitress import server as waitress

from web.broadcast import Broadcast

# Few, since each busy one competes with the table loop for the interpreter.
COMMAND_THREADS = 8
VANISHED_PHONE_MS = 10_000
M_ARENA_MAX = -8  # from glibc's malloc.h


def create_server(app: Flask, broadcast: Broadcast, listener: socket.socket) -> Callable[[], None]:
    """Returns the function that serves for ever."""
    logging.getLogger("waitress").setLevel(logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Accepted sockets inherit this. It frees the stream of a phone that left without a word.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_PHONE_MS)
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        # Or glibc gives the threads a heap each, eight to a core, and each grows to its own peak.
        mallopt(M_ARENA_MAX, 1)
    server = waitress.create_server(
        app,
        sockets=[listener],
        ident="",
        threads=COMMAND_THREADS,
        connection_limit=800,
        asyncore_use_poll=True,
        asyncore_loop_timeout=5,
        channel_timeout=60,
        channel_request_lookahead=1,  # lets a stream see that its tab has closed
        outbuf_high_watermark=64 * 1024,  # bounds what a stalled phone can hold
        max_request_header_size=32 * 1024,
        # Far above the app's own limit, whose refusal is JSON and arrives after the whole upload.
        max_request_body_size=16 * 1024 * 1024,
        log_socket_errors=False,
    )
    # Each stream holds a thread for as long as it is open, so it brings one along.
    threads = server.task_dispatcher
    broadcast.on_audience = lambda streams: threads.set_thread_count(COMMAND_THREADS + streams)
    return server.run
