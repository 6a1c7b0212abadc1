"""A TV that closes, and large uploads, in the middle of a mission.

These use only the panel's own pages and released routes, so they run on any checkout.
"""

import io
import tempfile
import time
import wave
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from tests.browser.conftest import ARGUMENTS
from tests.daemon import SOUND_CACHE
from tests.programs import require
from tests.rigs.bench.rig import MISSION, family, in_ms, table

CLOSINGS, UPLOADS = 10, 10
UPLOAD_BYTES, RATE = 50 * 2**20, 48_000


def tv():
    with table() as daemon, sync_playwright() as playwright:
        options = {"executable_path": require("chromium"), "args": ARGUMENTS}
        with closing(playwright.chromium.launch(**options)) as browser:
            delays = [_close_a_tv(daemon, browser) for _ in range(CLOSINGS)]
    figure = f"median {np.median(delays):.3f} s, worst {max(delays):.3f} s"
    yield "A closed TV, until the console has the sound", figure, max(delays) <= 0.3


def _close_a_tv(daemon, browser):
    """From asking the browser to close the tab."""

    def given_back_s():
        while daemon.state()["speaker"]:
            time.sleep(0.005)
        return time.monotonic()

    with closing(browser.new_context()) as context, ThreadPoolExecutor(1) as watcher:
        page = context.new_page()
        page.goto(f"{daemon.url}/tv?key={daemon.key}")
        page.locator("button.tv-sound").click()
        daemon.wait_for(lambda state: state["speaker"])
        daemon.must(MISSION)
        time.sleep(1)
        watching, closed_s = watcher.submit(given_back_s), time.monotonic()
        page.close()
        return watching.result() - closed_s


def uploads():
    body = _largest_wav()
    with (
        tempfile.TemporaryDirectory() as temporary,
        table(env={"TMPDIR": temporary}) as daemon,
        ThreadPoolExecutor(UPLOADS) as senders,
    ):
        daemon.must(MISSION)
        usual = [_command_s(daemon, step) for step in range(100)]
        (waiting_room,) = SOUND_CACHE.rglob("own")
        cached_bytes = _bytes_in(str(waiting_room), daemon.process.pid)
        path, began_s = "/api/owner/sounds/day?name=day.wav", time.monotonic()
        sent = [senders.submit(_upload, daemon, path, body) for _ in range(UPLOADS)]
        delays, most_bytes = [], 0
        while not all(upload.done() for upload in sent):
            delays.append(_command_s(daemon, len(delays)))
            folders = (temporary, str(daemon.data), str(waiting_room))
            held = sum(_bytes_in(folder, daemon.process.pid) for folder in folders)
            most_bytes = max(most_bytes, held - cached_bytes)
        took_s = time.monotonic() - began_s
    statuses = Counter(upload.result() for upload in sent)
    figure = (
        f"{in_ms(delays)}, worst {max(delays) * 1e3:.0f} ms; before them {in_ms(usual)};"
        f" answers {dict(statuses)} in {took_s:.0f} s"
    )
    yield "Commands during ten uploads of 50 MiB", figure, max(delays) <= 0.1
    is_met = most_bytes <= UPLOADS * UPLOAD_BYTES
    yield "The temporary, data and cache folders", f"{most_bytes / 2**20:.0f} MiB at most", is_met


def _largest_wav():
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((2, 2, RATE, 0, "NONE", ""))
        samples = (UPLOAD_BYTES - 1024) // 2
        writer.writeframes(np.random.default_rng(1).integers(-9000, 9000, samples, "<i2").tobytes())
    return file.getvalue()


def _upload(daemon, path, body):
    with closing(daemon.connect()) as connection:
        connection.timeout = 600  # the table decodes them one after another
        connection.request("POST", path, body, {"Authorization": f"Bearer {daemon.key}"})
        return connection.getresponse().status


def _command_s(daemon, step):
    time.sleep(0.05)
    began_s = time.monotonic()
    daemon.must({"type": "sound", "volume": 4 + step % 2})
    return time.monotonic() - began_s


def _bytes_in(folder, pid):
    """With the files that have no name, which only their descriptors show."""
    opened = [link for member in family(pid) for link in Path(f"/proc/{member}/fd").glob("*")]
    sizes = {}
    with suppress(OSError):  # a folder has just gone
        opened += Path(folder).rglob("*")
    for path in opened:
        with suppress(OSError):
            if str(path.resolve()).startswith(folder):
                facts = path.stat()
                sizes[facts.st_ino] = facts.st_size
    return sum(sizes.values())
