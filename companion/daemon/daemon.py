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
from companion.daemon.gateway import Gateway
from companion.daemon.machine import Machine
from companion.daemon.peripherals import Peripherals
from companion.daemon.phones import PhoneClocks
from companion.daemon.publisher import Publisher
from companion.daemon.signals import on_stop_signal
from companion.daemon.virtual_buttons import VirtualButtons
from companion.messages import catalogue
from companion.settings import Settings
from companion.settings_options import options_from_settings
from companion.stage.stage import Stage
from companion.store.file import DatabaseFile
from companion.store.key import TableKey
from companion.store.records import StoredTable
from companion.store.writer import StoreWriter
from companion.table.loop import Inbox, Loop
from companion.table.table import Table
from web.broadcast import Broadcast
from web.listener import listen

log = logging.getLogger(__name__)

IDLE_S = 60.0


class Daemon:
    def __init__(
        self, settings: Settings, data: Path, *, host: str, port: int, mock: bool, seed: int | None
    ) -> None:
        self._settings = settings
        self._inbox: Inbox = SimpleQueue()
        self._notifier = Notifier()
        self._broadcast = Broadcast()
        self._sound_orders = Broadcast()
        self._failed = False
        devices = Devices(self._wake)
        options = options_from_settings(settings)
        with ExitStack() as stack:
            file = DatabaseFile(data, self._take_in)
            self._socket: socket.socket = stack.enter_context(listen(host, port))
            stored = file.load()
            self._writer = StoreWriter(file, devices.reporter("saving"))
            stack.callback(self._writer.close, 0.5)
            self.peripherals = stack.enter_context(
                Peripherals(settings, self._inbox, devices, data, mock=mock)
            )
            stack.callback(self._broadcast.close)
            stack.callback(self._sound_orders.close)
            port = self._socket.getsockname()[1]
            machine = Machine(host, port, self._writer, self._wake, mock=mock)
            stage = Stage(self.peripherals.show, self.peripherals.jukebox, settings.language)
            secret = secrets.token_hex(16) if seed is None else str(seed)
            now_s, phones = time.monotonic(), PhoneClocks()
            table = Table(
                stage,
                machine,
                stored,
                seed=secret,
                from_settings=options,
                menu_games=settings.menu.games,
                now_s=now_s,
            )
            publisher = Publisher(
                settings,
                self._writer,
                self._broadcast,
                self._sound_orders,
                self.peripherals.jukebox,
                devices,
                machine,
                phones,
                self._notifier,
                self.peripherals.pins if mock else None,
            )
            self.loop = Loop(table, settings, self._inbox, time.monotonic, publisher)
            for button in self.peripherals.pins.closed_buttons():
                self.loop.inputs.debouncer.switches[button].closed_at_start()
            self.gateway = Gateway(
                self._inbox,
                self._writer,
                table,
                self.peripherals.jukebox,
                TableKey(data),
                machine,
                phones,
                VirtualButtons(board) if (board := self.peripherals.mock_board) else None,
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
            self.loop.run((self._notifier.interval_s or IDLE_S) / 2)
            self._notifier.stopping()
            self._writer.save(self.loop.table.snapshot(time.monotonic()))
        return not self._failed

    def _wake(self) -> None:
        self._inbox.put(None)

    def _take_in(self, stored: StoredTable) -> None:
        self._inbox.put(lambda table, now_s: table.take_in(stored, now_s))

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
        app = create_app(
            self.gateway, self._broadcast, self._sound_orders, self._settings.panel.hosts
        )
        serve = create_server(app, self._socket)
        with suppress(OSError):  # output that goes to a full disk is no reason to stop
            print_invitation(self.gateway.invitation()["url"])
        self._notifier.ready()
        self.peripherals.start()
        # What is loaded by now stays for good, and need not lengthen each collection.
        gc.freeze()
        return serve
