"""Drawing lots on the ring: who goes first, teams, or one of your own labels."""

from companion.games.wheel.rules import Wheel

MODES = (Wheel,)
