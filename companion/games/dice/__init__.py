"""Dice for any other game: one on the ring, or a handful in one throw."""

from companion.games.dice.rules import Dice

MODES = (Dice,)
