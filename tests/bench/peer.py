"""The Mission Pinball Framework, in a venv of its own, with one switch driving one light."""

import json
import re
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from tests.bench.rig import ROOT, percentile

VENV = ROOT / ".venv-peer"
CONFIG = """\
#config_version=6
mpf:
  report_crashes: never
bcp:
  connections:
    _overwrite: true
  servers:
    _overwrite: true
playfields:
  playfield:
    tags: default
    default_source_device: None
switches:
  s_button:
    number: 1
lights:
  l_lamp:
    number: 1
    subtype: matrix
light_player:
  s_button_active:
    l_lamp: white
  s_button_inactive:
    l_lamp: black
custom_code:
  - probe.Probe
"""
# The switch closes inside the peer's own loop, so it pays for no wake-up across threads. We do.
PROBE = """\
import asyncio, json, os, re, time
from mpf.core.custom_code import CustomCode
from mpf.platforms.virtual import VirtualLight


class Probe(CustomCode):
    def on_load(self):
        self.changes = changes = []
        set_fade = VirtualLight.set_fade

        def noting(light, *args):
            set_fade(light, *args)
            changes.append(time.monotonic())

        VirtualLight.set_fade = noting
        self.machine.events.add_handler("reset_complete", self.begin)

    def begin(self, **kwargs):
        self.task = asyncio.ensure_future(self.press())

    async def press(self):
        delays, first = [], None
        for _ in range(int(os.environ["PRESSES"])):
            self.changes.clear()
            pressed = time.monotonic()
            self.machine.switch_controller.process_switch("s_button", 1, logical=True)
            await asyncio.sleep(0.02)
            first = first or self.changes[0]
            delays.append(self.changes[0] - pressed)
            self.machine.switch_controller.process_switch("s_button", 0, logical=True)
            await asyncio.sleep(0.04)
        memory = int(re.search(r"VmRSS:\\s+(\\d+)", open("/proc/self/status").read())[1]) / 1024
        print("RESULT", json.dumps({"delays": delays, "first": first, "mib": memory}), flush=True)
        os._exit(0)
"""


@cache
def figures():
    if not (VENV / "bin/mpf").exists():
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        subprocess.run([VENV / "bin/pip", "install", "--quiet", "mpf==0.81.0"], check=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "config").mkdir()
        (folder / "config/config.yaml").write_text(CONFIG)
        (folder / "probe.py").write_text(PROBE)
        _mpf(folder, 0, "build", "production_bundle", "-b")
        starts_s = [_play(folder, 1)["start_s"] for _ in range(9)]
        return {**_play(folder, 500), "start_s": percentile(starts_s, 0.5)}


def _play(folder, presses):
    launched_s = time.monotonic()
    output = _mpf(folder, presses, "game", folder, "-b", "-t", "-x", "-P")
    result = json.loads(re.search(r"RESULT (.*)", output)[1])
    return {**result, "start_s": result["first"] - launched_s}


def _mpf(folder, presses, *args):
    env = {"PRESSES": str(presses), "HOME": str(folder)}
    command = [VENV / "bin/mpf", *args]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
