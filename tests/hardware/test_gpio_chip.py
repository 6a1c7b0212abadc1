import os
import subprocess
import sys

import pytest

from hardware.gpio_chip import NoGpio, open_factory
from tests.appliance.fake_chip import FakeChip

OPEN = """
import os
from hardware.gpio_chip import NoGpio, open_factory
try:
    factory = open_factory({chosen})
    print(type(factory).__name__, factory.chip, os.getcwd(), os.listdir())
except NoGpio as error:
    print(error)
"""


def opened(tmp_path, chip, chosen=None):
    here = tmp_path / "here"
    here.mkdir()
    script = [sys.executable, "-c", OPEN.format(chosen=chosen)]
    return subprocess.check_output(script, env=os.environ | chip.env, cwd=here, text=True).strip()


@pytest.mark.parametrize(
    ("chips", "chosen", "number"),
    [
        ({0: "gpio-brcmstb", 4: "pinctrl-rp1"}, None, 4),
        ({0: "pinctrl-bcm2835", 1: "expander"}, None, 0),
        ({0: "pinctrl-bcm2711", 2: "expander"}, 2, 2),
        ({3: "pinctrl-of-a-later-pi"}, None, 3),
    ],
)
def test_the_headers_chip_is_opened_and_the_working_folder_is_left_as_it_was(
    tmp_path, chips, chosen, number
):
    answer = opened(tmp_path, FakeChip(tmp_path, chips), chosen)
    assert answer == f"LGPIOFactory {number} {tmp_path / 'here'} []"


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
    (line,) = opened(tmp_path, FakeChip(tmp_path, chips), chosen).splitlines()
    assert remedy in line
    assert "--mock" in line


def test_a_chip_on_a_computer_that_is_no_pi_is_refused(tmp_path):
    chip = FakeChip(tmp_path)
    (chip.folder / "revision").unlink()
    assert "not a Raspberry Pi" in opened(tmp_path, chip)


def test_missing_lgpio_names_its_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(NoGpio, match="python3-lgpio"):
        open_factory(None)
