"""The child process that fills the cache: `python -m companion.sound.synthesise FOLDER TAKE...`"""

import contextlib
import os
import sys
import threading
import time
from pathlib import Path

from companion.sound.cache import name_by_checksum
from companion.sound.recipes import render
from companion.sound.wav import write_wav
from hardware.child import PULSE_S

NICENESS = 10


def store(take: str, folder: Path) -> None:
    """The caller holds the cache's lock."""
    unfinished = folder / "unfinished"
    try:
        with unfinished.open("wb") as file:
            write_wav(file, render(take))
        for damaged in folder.glob(f"{take}.*.wav"):
            damaged.unlink()
        unfinished.replace(folder / name_by_checksum(take, unfinished))
    finally:
        unfinished.unlink(missing_ok=True)


def _pulse_while_the_parent_listens() -> None:
    with contextlib.suppress(OSError):
        while os.write(sys.stdout.fileno(), b"\n"):
            time.sleep(PULSE_S)
    os._exit(1)


def main() -> None:
    os.nice(NICENESS)
    threading.Thread(target=_pulse_while_the_parent_listens, daemon=True).start()
    folder, *takes = sys.argv[1:]
    for take in takes:
        store(take, Path(folder))
        print(take, flush=True)


if __name__ == "__main__":
    main()
