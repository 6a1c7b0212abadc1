import os
import subprocess
import sys

import pytest

from hardware.gpio_chip import NoGpio, open_factory
from tests.appliance.fake_chip import FakeChip

OPEN = """
from hardware.gpio_chip import NoGpio, open_factory
try:
    factory = open_factory({chosen})
    print(factory.path)
except NoGpio as error:
    print(error)
"""


def opened(chip, chosen=None):
    script = [sys.executable, "-c", OPEN.format(chosen=chosen)]
    return subprocess.check_output(script, env=os.environ | chip.env, text=True).strip()


@pytest.mark.parametrize(
    ("chips", "chosen", "number"),
    [
        ({0: "gpio-brcmstb", 4: "pinctrl-rp1"}, None, 4),
        ({0: "pinctrl-bcm2835", 1: "expander"}, None, 0),
        ({0: "pinctrl-bcm2711", 2: "expander"}, 2, 2),
        ({3: "pinctrl-of-a-later-pi"}, None, 3),
    ],
)
def test_the_headers_chip_is_opened(tmp_path, chips, chosen, number):
    assert opened(FakeChip(tmp_path, chips), chosen) == f"/dev/gpiochip{number}"


@pytest.mark.parametrize(
    ("chips", "chosen", "remedy"),
    [
        ({}, None, "run the table on a Raspberry Pi"),
        ({0: "denied"}, None, "adduser $USER gpio"),
        ({0: "pinctrl-rp1"}, 7, "no /dev/gpiochip7"),
        ({0: "one", 1: "other"}, None, "0 (one), 1 (other)"),
    ],
)
def test_no_usable_chip_is_one_line_with_its_remedy(tmp_path, chips, chosen, remedy):
    (line,) = opened(FakeChip(tmp_path, chips), chosen).splitlines()
    assert remedy in line
    assert "--mock" in line


@pytest.mark.parametrize("chosen", [None, 0])
def test_a_chip_on_a_computer_that_is_no_pi_is_refused(tmp_path, chosen):
    chip = FakeChip(tmp_path, {0: "INT34C5:00"})
    (chip.folder / "board").unlink()
    assert "not a Raspberry Pi" in opened(chip, chosen)


def test_windows_is_told_to_use_mock_pins(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(NoGpio, match="--mock"):
        open_factory(None)
