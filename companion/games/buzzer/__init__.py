"""Buzzers for a quiz, on the buttons and on phones, in one race."""

from companion.games.buzzer.rules import Buzzer

MODES = (Buzzer,)
