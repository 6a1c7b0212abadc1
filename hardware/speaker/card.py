"""Opening the sound card, and noticing when it goes."""

import contextlib
import os
import sys
from collections.abc import Iterator

from hardware.sdl import pygame
from hardware.speaker.protocol import RATE

BUFFER_SAMPLES = 512


class NoCard(Exception):
    """Says why, and what to do."""


def open_card(wanted: str | None) -> None:
    """`wanted` is any part of a card's name, in any letter case; None takes the default."""
    pygame.display.init()  # for the event queue
    try:
        with _alsa_silenced():
            name = _full_name(wanted) if wanted else None
            pygame.mixer.init(RATE, -16, 1, BUFFER_SAMPLES, devicename=name, allowedchanges=0)
    except RuntimeError as error:  # the base of both pygame.error and pygame._sdl2's own
        raise NoCard(
            f"No sound card, so the table is silent ({error}). "
            "Plug one in, or name it with `device` under [sound]."
        ) from None


def card_has_gone() -> bool:
    """A lost card raises nothing and still seems to play: this event is the only sign."""
    return any(event.type == pygame.AUDIODEVICEREMOVED for event in pygame.event.get())


def _full_name(wanted: str) -> str:
    from pygame._sdl2 import audio, sdl2

    sdl2.init_subsystem(sdl2.INIT_AUDIO)
    try:
        names = audio.get_audio_device_names(False)
    finally:
        pygame.mixer.quit()
    matching = [name for name in names if wanted.casefold() in name.casefold()]
    if not matching:
        found = ", ".join(f'"{name}"' for name in names) or "none"
        raise NoCard(
            f'No sound card is named "{wanted}", so the table is silent. '
            f"Plug it in, or correct `device` under [sound]. Cards found: {found}."
        )
    return min(matching, key=len)


@contextlib.contextmanager
def _alsa_silenced() -> Iterator[None]:
    """With no card, ALSA prints eight lines at each try, which would fill the log all evening."""
    stderr = sys.stderr.fileno()
    saved = os.dup(stderr)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, stderr)
    try:
        yield
    finally:
        os.dup2(saved, stderr)
        os.close(saved)
        os.close(nowhere)
