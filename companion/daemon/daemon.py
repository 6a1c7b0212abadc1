"""Puts the daemon together, runs it and takes it apart.

The pins and the loop come first, so that the spinner works at once. The panel and the sound, which
are slow to import, follow on other threads.
"""

import gc
import logging
import secrets
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import SimpleQueue

from companion.appliance.address import print_invitation
from companion.appliance.notify import Notifier
from companion.daemon.devices import Devices
from companion.daemon.fittings import Fittings
from companion.daemon.gateway import Gateway
from companion.daemon.herald import Herald
from companion.daemon.machine import Machine
from companion.daemon.phones import PhoneClocks
from companion.daemon.signals import on_stop_signal
from companion.house import house_options
from companion.messages import catalogue
from companion.settings import Settings
from companion.stage.stage import Stage
from companion.store.journal import Journal
from companion.store.key import TableKey
from companion.table.cupboard import AT_HAND
from companion.table.loop import Inbox, Loop
from companion.table.table import Table
from web.broadcast import Broadcast
from web.listener import listen

log = logging.getLogger(__name__)


class Daemon:
    def __init__(
        self, settings: Settings, data: Path, *, host: str, port: int, mock: bool, seed: int | None
    ) -> None:
        self._settings = settings
        self._inbox: Inbox = SimpleQueue()
        self._notifier = Notifier()
        self._broadcast = Broadcast()
        self._failed = False
        devices = Devices(self._wake)
        house = house_options(settings)
        with ExitStack() as stack:
            self._journal = Journal(data, devices.reporter("saving"))
            self._socket: socket.socket = stack.enter_context(listen(host, port))
            saved = self._journal.open(AT_HAND)
            stack.callback(self._journal.close, 0.5)
            self.fittings = stack.enter_context(Fittings(settings, self._inbox, devices, mock=mock))
            stack.callback(self._broadcast.close)
            port = self._socket.getsockname()[1]
            machine = Machine(host, port, self._journal, self._wake, mock=mock)
            stage = Stage(self.fittings.show, self.fittings.jukebox, settings.language)
            secret = secrets.token_hex(16) if seed is None else str(seed)
            table = Table(stage, machine, saved, seed=secret, house=house, now_s=time.monotonic())
            self.loop = Loop(table, settings, self._inbox, time.monotonic)
            for button in self.fittings.pins.closed_buttons():
                self.loop.inputs.debouncer.switches[button].closed_at_start()
            phones = PhoneClocks()
            self.loop.watcher = Herald(
                self.loop,
                settings,
                self._journal,
                self._broadcast,
                devices,
                machine,
                phones,
                self._notifier,
                self.fittings.pins if mock else None,
            )
            self.gateway = Gateway(
                self._inbox,
                self._journal,
                table.cupboard,
                TableKey(data),
                machine,
                phones,
                self.fittings.mock_board,
                settings.language,
            )
            self._parts = stack.pop_all()

    def run(self) -> bool:
        """Until SIGTERM or Ctrl-C. False if the panel could not be served."""
        # A busy thread may otherwise keep the loop waiting 5 ms at a time.
        sys.setswitchinterval(0.001)
        on_stop_signal(self.loop.stop)
        with self._parts:
            self.loop.turn()
            threading.Thread(target=self._serve_panel, name="panel", daemon=True).start()
            self.loop.run()
            self._notifier.stopping()
            self._journal.save(*self.loop.table.snapshot(time.monotonic()))
        return not self._failed

    def _wake(self) -> None:
        self._inbox.put(None)

    def _serve_panel(self) -> None:
        try:
            self._open_panel()()
        except Exception:
            log.exception("The panel has failed")
        self._failed = True
        self.loop.stop()

    def _open_panel(self) -> Callable[[], None]:
        from web.app import create_app
        from web.server import create_server

        # Loaded here, or the loop would stall for them in the middle of a game.
        catalogue()
        self.gateway.games()
        app = create_app(self.gateway, self._broadcast, self._settings.panel.hosts)
        serve = create_server(app, self._broadcast, self._socket)
        with suppress(OSError):  # output that goes to a full disk is no reason to stop
            print_invitation(self.gateway.invitation()["url"])
        self._notifier.ready()
        self.fittings.start()
        # What is loaded by now stays for good, and need not lengthen each collection.
        gc.freeze()
        return serve
