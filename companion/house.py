"""What the owner's settings add to a game: their own board, their own recording."""

from pathlib import Path
from typing import Any

import msgspec

from companion.settings import Settings
from companion.sound.own import check_own_sounds
from companion.table.cupboard import HouseOptions


def house_options(settings: Settings) -> HouseOptions:
    """Reads the files that the settings name, so that a bad one is refused at the start."""
    check_own_sounds(settings.sound)
    mission: dict[str, Any] = {"latency_ms": settings.sound.latency_ms}
    house = {("squad-seven", "box"): mission, ("squad-seven", "boxless"): mission}
    if settings.sound.cues:
        from companion.sound.labels import read_cues

        mission["recording"] = msgspec.to_builtins(read_cues(Path(settings.sound.cues)))
    if settings.six_million.board:
        from companion.board_file import read_board

        house["six-million", "boxless"] = {"board": read_board(Path(settings.six_million.board))}
    return house
