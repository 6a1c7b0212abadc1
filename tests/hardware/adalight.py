"""An LED board on a pty. Its parser is written from the protocol and shares nothing with ours."""

import contextlib
import json
import os
import select
import termios
import threading
import tty


class Parser:
    """Like WLED, it has no time-out inside a frame, and takes bytes outside one as commands."""

    def __init__(self):
        self.frames = []
        self.commands = b""  # all but the two that we mean to send
        self.questions = 0
        self.states = []
        self._waiting = b""

    def feed(self, data):
        self._waiting += data
        while len(self._waiting) >= 6 or self._waiting == b"v":
            if self._waiting.startswith(b"v"):
                self.questions += 1
                self._waiting = self._waiting[1:]
                continue
            if self._waiting.startswith(b"{"):
                try:
                    state, end = json.JSONDecoder().raw_decode(self._waiting.decode("latin-1"))
                except ValueError:
                    return
                self.states.append(state)
                self._waiting = self._waiting[end:]
                continue
            magic, (high, low, check) = self._waiting[:3], self._waiting[3:6]
            if magic != b"Ada" or check != high ^ low ^ 0x55:
                self.commands += self._waiting[:1].strip(b"\0")
                self._waiting = self._waiting[1:]
                continue
            end = 6 + 3 * (high * 256 + low + 1)
            if len(self._waiting) < end:
                return
            self.frames.append([tuple(self._waiting[at : at + 3]) for at in range(6, end, 3)])
            self._waiting = self._waiting[end:]


class Board:
    """Its `port` is a link, as in /dev/serial/by-id. It keeps its power while it is unplugged."""

    def __init__(self, folder):
        self.port = folder / "usb-ring"
        self.parser = Parser()
        self.is_wled = False
        self._reader = None

    @property
    def showing(self):
        return self.parser.frames[-1] if self.parser.frames else []

    def plug(self):
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        self._unplugged = threading.Event()
        self._reader = threading.Thread(target=self._read)
        self._reader.start()
        self.port.symlink_to(os.ttyname(self._theirs))

    def unplug(self):
        if self._reader is not None:
            self.port.unlink()
            self._unplugged.set()
            self._reader.join()
            self._reader = None
            os.close(self._ours)
            os.close(self._theirs)

    def stall(self, stalled=True):
        termios.tcflow(self._theirs, termios.TCOOFF if stalled else termios.TCOON)

    def greet(self):
        os.write(self._ours, b"Ada\r\n")

    def baud(self):
        return termios.tcgetattr(self._theirs)[5]

    def _read(self):
        while not self._unplugged.is_set():
            if select.select([self._ours], [], [], 0.02)[0]:
                asked = self.parser.questions
                self.parser.feed(os.read(self._ours, 4096))
                if self.is_wled and self.parser.questions > asked:
                    os.write(self._ours, b"WLED 2405180\r\n")


@contextlib.contextmanager
def led_board(folder):
    board = Board(folder)
    try:
        yield board
    finally:
        board.unplug()
