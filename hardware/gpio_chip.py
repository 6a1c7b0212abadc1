"""Finds the chip behind the 40-pin header and opens it through lgpio, or says why it cannot."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from gpiozero import Factory

# Pi 5; Pi 4; Pi 3 and Zero 2 W. The chip's number has moved between kernels, its label has not.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_HEADER_LINES = 28
_USED_BY_KERNEL = 1  # in a line's flags: a driver or another process holds it


class NoGpio(Exception):
    """One line that names the cause and the remedy."""

    def __init__(self, why: str) -> None:
        super().__init__(f"No GPIO: {why}. To play without pins, add --mock.")


class Chip(NamedTuple):
    number: int
    label: str
    lines: int
    handle: int  # holds no pin, and is left open because lgpio sleeps 0.1 s to close one


def open_factory(chip: int | None) -> "Factory":
    """gpiozero's lgpio factory and never another: its fallbacks do not work on a Pi 5."""
    number = find_chip(chip).number
    from gpiozero import GPIOZeroError
    from gpiozero.pins.lgpio import LGPIOFactory

    factory = LGPIOFactory(chip=number)
    try:
        _ = factory.board_info
    except (GPIOZeroError, OSError, ValueError):
        factory.close()
        raise NoGpio("this computer is not a Raspberry Pi that gpiozero knows") from None
    return factory


def find_chip(chosen: int | None) -> Chip:
    """The chip with the chosen number, or else the one that carries the header's label."""
    lgpio = _import_lgpio()
    numbers = _chip_numbers() if chosen is None else [chosen]
    chips = []
    for chip in _openable(lgpio, numbers):
        if chosen is not None or chip.label in HEADER_LABELS:
            return chip
        chips.append(chip)
    # A board newer than our labels: with a single candidate there is nothing to get wrong.
    large = [chip for chip in chips if chip.lines >= _HEADER_LINES]
    if len(large) == 1:
        return large[0]
    raise NoGpio(_why_no_chip(chosen, numbers, chips))


def holders(chip: Chip, pins: list[int]) -> dict[int, str]:
    """Those of the pins that something else holds, each with the holder's name. Claims none."""
    lgpio = _import_lgpio()
    lines = [lgpio.gpio_get_line_info(chip.handle, pin) for pin in pins if pin < chip.lines]
    return {pin: user for _, pin, flags, _, user in lines if flags & _USED_BY_KERNEL}


def _import_lgpio() -> Any:
    """Importing lgpio moves the process to LG_WD and opens a FIFO there.

    Two processes that shared the FIFO would steal each other's edges, so each gets a folder of its
    own, which can go as soon as both ends are open.
    """
    try:
        with (
            tempfile.TemporaryDirectory(dir=os.environ.get("RUNTIME_DIRECTORY")) as folder,
            contextlib.chdir(folder),
        ):
            os.environ["LG_WD"] = folder
            return import_module("lgpio")
    except ImportError:
        raise NoGpio(
            "lgpio is not installed; on a Pi, run sudo systemd/install, or install python3-lgpio"
            " with apt and make the venv with --system-site-packages"
        ) from None
    except OSError as error:
        raise NoGpio(
            f"lgpio cannot make its pipe ({error.strerror}); set TMPDIR to a writable folder"
        ) from None
    finally:
        os.environ.pop("LG_WD", None)


def _chip_numbers() -> list[int]:
    listed = {path.name.removeprefix("gpiochip") for path in Path("/dev").glob("gpiochip*")}
    return sorted({*range(16), *(int(name) for name in listed if name.isdigit())})


def _openable(lgpio: Any, numbers: list[int]) -> Iterator[Chip]:
    for number in numbers:
        try:
            handle = lgpio.gpiochip_open(number)
            _, lines, _, label = lgpio.gpio_get_chip_info(handle)
        except lgpio.error:
            continue
        yield Chip(number, label, lines, handle)


def _why_no_chip(chosen: int | None, numbers: list[int], chips: list[Chip]) -> str:
    for number in numbers:
        device = f"/dev/gpiochip{number}"
        try:
            os.close(os.open(device, os.O_RDWR))
        except PermissionError:
            return f"{device} may not be opened; run sudo adduser $USER gpio, then log in again"
        except OSError:
            continue
    if chosen is not None:
        return f"there is no /dev/gpiochip{chosen}; correct or remove chip under [gpio]"
    if chips:
        found = ", ".join(f"{chip.number} ({chip.label})" for chip in chips)
        return f"none of chips {found} is a Pi's header; name the right one as chip under [gpio]"
    return "this computer has no /dev/gpiochip device; run the table on a Raspberry Pi"
