"""The options that the owner's settings fill in, for whichever game declares one of that name."""

from pathlib import Path
from typing import Any

import msgspec

from companion.settings import Settings
from companion.sound.own import check_own_sounds


def options_from_settings(settings: Settings) -> dict[str, Any]:
    """Reads the files that the settings name, so that a bad one is refused at the start."""
    check_own_sounds(settings.sound)
    options: dict[str, Any] = {"latency_ms": settings.sound.latency_ms}
    if settings.sound.cues:
        from companion.sound.labels import read_cues

        options["recording"] = msgspec.to_builtins(read_cues(Path(settings.sound.cues)))
    if settings.six_million.board:
        from companion.board_file import read_board

        options["board"] = read_board(Path(settings.six_million.board))
    return options
