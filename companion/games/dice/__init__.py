"""A plain die on the ring, for any other game."""

from companion.games.dice.rules import Dice

MODES = (Dice,)
