"""The table's Wi-Fi with no table, run in the service's place and so in its sandbox.

In its working folder, `status` is kept up to date, `playing` stands for a game, and a line of JSON
written to `join` is a name and a password.
"""

import json
import os
from pathlib import Path

import msgspec

from companion.appliance.network import wifi as rules
from companion.folders import data_folder


def write(name, value):
    Path("draft-" + name).write_bytes(msgspec.json.encode(value))
    Path("draft-" + name).replace(name)


rules.LOOK_AGAIN_S = 30  # or the test would wait for five minutes
wifi = rules.Wifi(
    data_folder(),
    is_playing=Path("playing").exists,
    on_change=lambda status: write("status", status._asdict()),
)
os.mkfifo("join")
wifi.start()
with os.fdopen(os.open("join", os.O_RDWR)) as wishes:
    for line in wishes:
        write("networks", wifi.networks())
        wifi.join(*json.loads(line))
