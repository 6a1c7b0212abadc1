"""A sand timer, a limit for each turn, or a chess clock."""

from companion.games.timer.rules import Timer

MODES = (Timer,)
