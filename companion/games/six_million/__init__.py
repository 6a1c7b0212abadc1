"""The Six Million Dollar Man: a race through four assignments, on a spinner and Power Cards."""

from companion.games.six_million.box import SixMillionBox
from companion.games.six_million.race import Race

MODES = (SixMillionBox, Race)
