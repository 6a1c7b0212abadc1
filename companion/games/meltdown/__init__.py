"""Meltdown 2020: get your people to the airfields before the reactors go."""

from companion.games.meltdown.box import MeltdownBox
from companion.games.meltdown.boxless import MeltdownBoxless

MODES = (MeltdownBox, MeltdownBoxless)
