"""Linux's sound cards, as the kernel lists them."""

import contextlib
import os
import re
from pathlib import Path
from typing import NamedTuple

LISTS = Path("/proc/asound")
DEVICES = Path("/dev/snd")

_CARD = re.compile(r"^ *(\d+) \[(\S+) *\]: (.*?) - (.*)$", re.MULTILINE)
_PLAYBACK = re.compile(r"^(\d+)-(\d+): .*? : (.*?) : playback", re.MULTILINE)


class Output(NamedTuple):
    name: str  # as SDL words it
    card: int
    card_id: str
    device: int
    is_usb: bool

    @property
    def addresses(self) -> list[str]:
        """Both go through the plug layer, which gives the card a format that it takes.

        The first adds no delay. The second follows the card's own set-up, which a Pi's HDMI needs.
        """
        direct = f"plughw:CARD={self.card_id},DEV={self.device}"
        return [direct, f"sysdefault:CARD={self.card_id}"] if self.device == 0 else [direct]

    def is_ours(self) -> bool:
        """Whether this process has it open."""
        for status in LISTS.glob(f"card{self.card}/pcm{self.device}p/sub*/status"):
            if re.search(rf"owner_pid *: {os.getpid()}\b", _read(status)):
                return True
        return False


def outputs() -> list[Output]:
    """Those that we may open: a new card is listed a moment before udev gives it to us."""
    cards = {int(number): rest for number, *rest in _CARD.findall(_read(LISTS / "cards"))}
    found = []
    for written_card, written_device, device_name in _PLAYBACK.findall(_read(LISTS / "pcm")):
        card, device = int(written_card), int(written_device)
        if card in cards and os.access(DEVICES / f"pcmC{card}D{device}p", os.W_OK):
            card_id, driver, card_name = cards[card]
            name = f"{card_name}, {device_name}"
            found.append(Output(name, card, card_id, device, is_usb=driver == "USB-Audio"))
    return found


def _read(path: Path) -> str:
    with contextlib.suppress(OSError):
        return path.read_text(encoding="utf-8", errors="replace")
    return ""
