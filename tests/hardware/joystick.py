"""SDL's virtual joystick, standing in for a USB arcade encoder."""

import ctypes
import os
import threading

from hardware import sdl

# The symbols of a module include those of the SDL that it was linked with. As a PyDLL it keeps
# the GIL, so that no call lands in the middle of one of pygame's.
SDL = ctypes.PyDLL(sdl.pygame.joystick.__file__)
SDL.SDL_JoystickOpen.restype = ctypes.c_void_p

between_polls = threading.RLock()
unguarded_poll = sdl.pygame.event.get


def poll(*args):
    with between_polls:
        return unguarded_poll(*args)


sdl.pygame.event.get = poll


class Joystick:
    def __init__(self, buttons=12):
        with between_polls:
            self._index = SDL.SDL_JoystickAttachVirtual(0, 2, buttons, 0)
            assert self._index >= 0
            self._handle = ctypes.c_void_p(SDL.SDL_JoystickOpen(self._index))

    def set(self, down, *buttons):
        with between_polls:
            for button in buttons:
                assert SDL.SDL_JoystickSetVirtualButton(self._handle, button, down) == 0
            SDL.SDL_JoystickUpdate()

    def unplug(self):
        with between_polls:
            assert SDL.SDL_JoystickDetachVirtual(self._index) == 0


def obey(fifo):
    """Inside a daemon, follows the lines `plug`, `down N`, `up N` and `unplug` from a test."""

    def follow():
        with os.fdopen(os.open(fifo, os.O_RDWR)) as orders:
            for order in orders:
                match order.split():
                    case ["plug"]:
                        joystick = Joystick()
                    case ["unplug"]:
                        joystick.unplug()
                    case [way, button]:
                        joystick.set(way == "down", int(button))

    threading.Thread(target=follow, daemon=True).start()
