"""pygame, set up for a box with no screen. The sound player and the USB encoder import it here."""

import os
import sys

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEODRIVER", "dummy")  # the event queue needs a display, of any kind
os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or SDL swallows SIGTERM
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"

# pygame does without these when they are absent. They would double its memory and its start.
_UNUSED = {"pygame.surfarray", "pygame.sndarray", "pkg_resources"} - sys.modules.keys()
sys.modules.update(dict.fromkeys(_UNUSED))  # type: ignore[arg-type]
try:
    import pygame
    from pygame._sdl2 import audio, sdl2
finally:
    for _name in _UNUSED:
        del sys.modules[_name]

__all__ = ["audio", "pygame", "sdl2"]
