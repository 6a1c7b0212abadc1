"""Where the table keeps things."""

import os
from pathlib import Path


def data_folder(chosen: Path | None = None) -> Path:
    if chosen is not None:
        return chosen.absolute()
    return _folder("STATE_DIRECTORY", "XDG_DATA_HOME", ".local/share")


def cache_folder() -> Path:
    return _folder("CACHE_DIRECTORY", "XDG_CACHE_HOME", ".cache")


def _folder(systemd_variable: str, user_variable: str, under_home: str) -> Path:
    if from_systemd := os.environ.get(systemd_variable):
        return Path(from_systemd.split(":")[0])
    base = os.environ.get(user_variable) or Path.home() / under_home
    return Path(base, "table-companion").absolute()
