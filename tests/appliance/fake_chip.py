"""The world outside a fake gpiochip: switches that a test closes, and LEDs that it looks at."""

import os
import struct
import subprocess
import time
from pathlib import Path

from tests.programs import require

LINES = 58
RISING, FALLING = 1, 2


def preloadable(name, folder):
    """Compiles the C file of that name beside this one."""
    library = folder / f"{name}.so"
    source = Path(__file__).with_name(f"{name}.c")
    flags = ["-shared", "-fPIC", "-Wall", "-Werror", "-U_FORTIFY_SOURCE"]
    subprocess.run([require("gcc", "build-essential"), *flags, "-o", library, source], check=True)
    return str(library)


def edge_record(gpio, closed, at_s):
    return struct.pack("=QIIII24x", round(at_s * 1e9), FALLING if closed else RISING, gpio, 0, 0)


class FakeChip:
    def __init__(self, folder, chips=None):
        self.folder = folder / "chip"
        self.folder.mkdir()
        for number, label in ({0: "pinctrl-bcm2711"} if chips is None else chips).items():
            (self.folder / f"gpiochip{number}").write_text(label)
        (self.folder / "board").write_text("raspberrypi,4-model-b")
        (self.folder / "levels").write_bytes(b"\1" * LINES)
        for line in range(LINES):
            os.mkfifo(self.folder / f"edges-{line}")
        self.env = {"LD_PRELOAD": preloadable("fake_chip", folder), "FAKE_CHIP": str(self.folder)}

    def hold(self, gpio, holder):
        (self.folder / f"holder-{gpio}").write_text(holder)

    def lit(self, gpios):
        """Which of these LEDs are on, counted from 1."""
        levels = (self.folder / "levels").read_bytes()
        return [number for number, gpio in enumerate(gpios, 1) if levels[gpio]]

    def switch(self, gpio, closed, stamps_s):
        """The switch closes (or opens) at the first stamp, and changes again at each later one."""
        records = b""
        for at_s in stamps_s:
            records += edge_record(gpio, closed, at_s)
            closed = not closed
        with (self.folder / "levels").open("r+b") as levels:
            os.pwrite(levels.fileno(), bytes([closed]), gpio)
        edges = os.open(self.folder / f"edges-{gpio}", os.O_WRONLY | os.O_NONBLOCK)
        os.write(edges, records)
        os.close(edges)

    def tap(self, gpio):
        """A press of 80 ms, written in one piece so that no load can stretch it."""
        began_s = time.monotonic()
        time.sleep(0.08)
        self.switch(gpio, True, [began_s, began_s + 0.08])
