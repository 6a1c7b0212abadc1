"""The real daemon in a process of its own, on loopback, as a phone or a program meets it."""

import http.client
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

PATIENCE_S = 60
# Shared between tests, so that the sounds are synthesised once.
SOUND_CACHE = Path(tempfile.gettempdir()) / f"table-companion-tests-{os.getuid()}"


def eventually(look, *, timeout_s=PATIENCE_S):
    """What `look` returns, as soon as that is true."""
    give_up_s = time.monotonic() + timeout_s
    while not (seen := look()):
        assert time.monotonic() < give_up_s, "waited in vain"
        time.sleep(0.02)
    return seen


@contextmanager
def reserved_port():
    """A server may listen on it, but the system gives it to no other test during a restart."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


class Daemon:
    start_s = PATIENCE_S

    def __init__(
        self, folder, *args, config=None, seed=1, mock=True, env=None, program=None, command="run"
    ):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.data = self.folder / "data"
        self.port = 0
        self.process = None
        self._env = {**os.environ, "XDG_CACHE_HOME": str(SOUND_CACHE), **(env or {})}
        self._command = [*(program or [sys.executable, "-m", "companion"]), command]
        self._command += ["--host", "127.0.0.1", "--data", str(self.data), *map(str, args)]
        if mock:
            self._command.append("--mock")
        if seed is not None:
            self._command += ["--seed", str(seed)]
        if config is not None:
            (self.folder / "settings.toml").write_text(config)
            self._command += ["--config", str(self.folder / "settings.toml")]

    def __enter__(self):
        with ExitStack() as parts:
            self.port = parts.enter_context(reserved_port())
            self.start()
            parts.callback(self.stop)
            self._parts = parts.pop_all()
        return self

    def __exit__(self, *_):
        self._parts.close()

    def start(self):
        with (self.folder / "output.txt").open("w") as output:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                cwd=self.folder,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        try:
            found = eventually(self._invitation, timeout_s=self.start_s)
        except BaseException:
            self.kill()
            raise
        self.port, self.key = int(found[1]), found[2]
        self.url = f"http://127.0.0.1:{self.port}"
        return self

    def _invitation(self):
        assert self.process.poll() is None, f"the daemon stopped:\n{self.output()}"
        return re.search(r"http://127\.0\.0\.1:(\d+)/\?key=(\S+)\n", self.output())

    def output(self):
        return (self.folder / "output.txt").read_text(errors="replace")

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        try:
            return self.process.wait(PATIENCE_S)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def restart(self):
        """Comes back on the same port, after SIGTERM unless it was killed before."""
        self.stop()
        return self.start()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)

    def request(self, method, path, body=None, headers=None, *, key=True):
        """Returns the response, with its bytes in `body`."""
        sent = {"Authorization": f"Bearer {self.key}"} if key else {}
        if isinstance(body, dict):
            body = json.dumps(body)
        connection = self.connect()
        try:
            connection.request(method, path, body, {**sent, **(headers or {})})
            response = connection.getresponse()
            response.body = response.read()
            return response
        finally:
            connection.close()

    def get(self, path):
        response = self.request("GET", path)
        assert response.status == 200, response.body
        return json.loads(response.body)

    def state(self):
        return self.get("/api/state")

    def send(self, command):
        response = self.request("POST", "/api/commands", command)
        return response.status, json.loads(response.body)

    def must(self, command):
        status, answer = self.send(command)
        assert status == 200, (command, answer)
        return answer

    def wait_for(self, holds, *, timeout_s=PATIENCE_S):
        """The first state for which `holds` is true."""
        return eventually(lambda: holds(state := self.state()) and state, timeout_s=timeout_s)

    def press(self, button, down=True):
        """Button 0 is the big one."""
        response = self.request("POST", "/api/mock", {"button": button, "down": down})
        assert response.status == 204, response.body

    def tap(self, button):
        self.press(button, True)
        time.sleep(0.03)
        self.press(button, False)
        time.sleep(0.03)
