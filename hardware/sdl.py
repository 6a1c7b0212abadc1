"""The one SDL that the speaker and the USB encoder share, each from a thread of its own."""

import os
import threading
from collections.abc import Sequence

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("SDL_VIDEODRIVER", "dummy")  # the event queue needs a display, of any kind
os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"  # or the mixer swallows SIGTERM
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"

import pygame

__all__ = ["lock", "pygame", "start_events", "take_events"]

# Held while a subsystem starts or stops, and while events are pumped: SDL does not guard these.
lock = threading.RLock()


def start_events() -> None:
    with lock:
        pygame.display.init()


def take_events(kinds: Sequence[int]) -> list[pygame.event.Event]:
    """Events of the caller's kinds only, so that neither driver swallows the other's."""
    with lock:
        return pygame.event.get(kinds)
