"""A score pad for any game."""

from companion.games.scores.rules import Scores

MODES = (Scores,)
