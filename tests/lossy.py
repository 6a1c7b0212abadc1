"""Poor Wi-Fi: a proxy on loopback, in front of one daemon, that drops, delays and repeats."""

import http.client
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

# Before the table has the request, and after.
FATES = ("drop before", "drop after", "delay before", "delay after", "repeat", "hang and repeat")


class LossyLink(ThreadingHTTPServer):
    """`fate(path)` gives what befalls a POST, and for how many seconds. `lag()` delays all else."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, daemon):
        super().__init__(("127.0.0.1", 0), Relay)
        self.table, self.port = daemon, self.server_address[1]
        self.fate = lambda path: (None, 0)
        self.lag = lambda: 0
        self.down_until_s = 0
        self.strays = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A browser hangs up whenever it likes."""

    def go_down(self, seconds):
        self.down_until_s = time.monotonic() + seconds

    def is_down(self):
        return time.monotonic() < self.down_until_s

    def wait_for_strays(self):
        for stray in self.strays:
            stray.join()


class Relay(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        self._relay(None, None, 0)

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self._relay(body, *self.server.fate(self.path))

    def _relay(self, body, fate, seconds):
        link = self.server
        if fate in ("repeat", "hang and repeat", "delay before"):
            stray = threading.Timer(seconds, self._send_stray, [body])
            link.strays.append(stray)
            stray.start()
        if fate in ("delay before", "hang and repeat"):
            time.sleep(seconds)
        if fate in ("drop before", "hang and repeat") or link.is_down():
            return
        time.sleep(link.lag())
        with closing(link.table.connect()) as connection:
            connection.request(self.command, self.path, body, dict(self.headers))
            with connection.getresponse() as response:
                time.sleep(seconds if fate == "delay after" else 0)
                if fate != "drop after":
                    self._pass_on(response)

    def _pass_on(self, response):
        head = [f"HTTP/1.0 {response.status} -"]
        head += [": ".join(h) for h in response.getheaders() if h[0] != "Transfer-Encoding"]
        unsent = "\r\n".join([*head, "", ""]).encode()
        while True:
            chunk = response.read1(1 << 20)
            time.sleep(self.server.lag())
            if self.server.is_down():
                return
            self.wfile.write(unsent + chunk)
            unsent = b""
            if not chunk:
                return

    def _send_stray(self, body):
        with suppress(OSError, http.client.HTTPException):
            self.server.table.request("POST", self.path, body, dict(self.headers), key=False)
