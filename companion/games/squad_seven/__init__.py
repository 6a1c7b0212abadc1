"""Squad Seven: a slapping race in the jungle, by day and by night."""

from companion.games.squad_seven.box import SquadSevenBox
from companion.games.squad_seven.boxless import SquadSevenBoxless

MODES = (SquadSevenBox, SquadSevenBoxless)
