"""The Pi's 40-pin header, and what the settings put on it."""

from typing import Literal, NamedTuple

from companion.settings import Settings

# In the header's own order, from pin 1. A number is a GPIO (BCM) number.
HEADER: tuple[int | str, ...] = (
    "3.3 V", "5 V", 2, "5 V", 3, "Ground", 4, 14, "Ground", 15,
    17, 18, 27, "Ground", 22, 23, "3.3 V", 24, 10, "Ground",
    9, 25, 11, 8, "Ground", 7, 0, 1, 5, "Ground",
    6, 12, 13, "Ground", 19, 16, 26, 20, "Ground", 21,
)  # fmt: skip

MINIAMP_PINS = (16, 26)

# What else may want a GPIO, and how to have it let go.
SHARED_WITH = {
    **dict.fromkeys((0, 1), ("a HAT's ID chip", "choose other pins if a HAT is fitted")),
    **dict.fromkeys((2, 3), ("I2C", "keep it off: sudo raspi-config nonint do_i2c 1")),
    **dict.fromkeys((7, 8, 9, 10, 11), ("SPI", "keep it off: sudo raspi-config nonint do_spi 1")),
    **dict.fromkeys((14, 15), ("the serial console", "keep it off, in sudo raspi-config")),
    **dict.fromkeys((18, 19, 20, 21), ("I2S sound", "choose other pins if a sound HAT is fitted")),
    **dict.fromkeys(
        MINIAMP_PINS,
        ("a HiFiBerry MiniAmp's mute and shutdown", "choose other pins if one is fitted"),
    ),
}

Kind = Literal["button", "ring", "lamp"]


class Wire(NamedTuple):
    kind: Kind
    part: str
    gpio: int

    @property
    def pin(self) -> int:
        return header_place(self.gpio)


def header_place(gpio: int) -> int:
    return HEADER.index(gpio) + 1


def wires(settings: Settings) -> list[Wire]:
    buttons, lights = settings.buttons, settings.lights
    return [
        Wire("button", "Big button", buttons.spin),
        *(Wire("button", f"Seat {n} button", gpio) for n, gpio in enumerate(buttons.seats, 1)),
        *(Wire("ring", f"Ring LED {n}", gpio) for n, gpio in enumerate(lights.ring, 1)),
        *(Wire("lamp", f"Seat {n} lamp", gpio) for n, gpio in enumerate(lights.lamps, 1)),
    ]
