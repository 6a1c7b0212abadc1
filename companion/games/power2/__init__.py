"""Power 2: set dice aside, and cover your gains with powers of two."""

from companion.games.power2.box import Power2Box
from companion.games.power2.boxless import Power2Boxless

MODES = (Power2Box, Power2Boxless)
