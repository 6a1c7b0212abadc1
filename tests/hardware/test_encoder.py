import threading
from contextlib import closing

import pytest

from hardware.encoder import Encoder
from tests.daemon import eventually
from tests.hardware.joystick import Joystick, between_polls

BUTTONS = {9: 0, 0: 1, 1: 2, 2: 3, 3: 4, 4: 5, 5: 6}


class Bench:
    def __init__(self):
        self.edges = []
        self.stamps = []
        self.health = None
        self.broken = False

    def on_edge(self, button, down, at_s):
        self.stamps.append(at_s)
        self.edges.append((button, down))
        if self.broken:
            raise RuntimeError("a bug in the handler")

    def on_health(self, health):
        self.health = health

    def becomes(self, state):
        eventually(lambda: self.health and self.health.state == state)

    def plug(self):
        joystick = Joystick()
        self.becomes("ok")
        return joystick

    def hears(self, *edges):
        eventually(lambda: len(self.edges) >= len(edges))
        assert self.edges == list(edges)


@pytest.fixture
def bench():
    bench = Bench()
    with closing(Encoder(BUTTONS, bench.on_edge, bench.on_health)) as encoder:
        encoder.start()
        bench.becomes("missing")
        yield bench
    eventually(lambda: all(thread.name != "encoder" for thread in threading.enumerate()))


def test_buttons_take_the_tables_numbers_and_the_rest_are_ignored(bench):
    joystick = bench.plug()
    joystick.set(True, 11)
    joystick.set(True, 9)
    bench.hears((0, True))
    joystick.set(True, 5)
    bench.hears((0, True), (6, True))


def test_presses_found_by_one_poll_are_a_dead_heat(bench):
    bench.plug().set(True, 3, 0)
    bench.hears((1, True), (4, True))
    assert bench.stamps[0] == bench.stamps[1]


def test_a_whole_tap_between_two_polls_outlasts_any_noise_filter(bench):
    joystick = bench.plug()
    with between_polls:
        joystick.set(True, 0)
        joystick.set(False, 0)
    bench.hears((1, True), (1, False))
    assert bench.stamps[1] - bench.stamps[0] > 0.010


def test_unplugging_releases_what_was_held_and_plugging_in_again_works(bench):
    joystick = bench.plug()
    joystick.set(True, 1)
    bench.hears((2, True))
    joystick.unplug()
    bench.becomes("missing")
    bench.hears((2, True), (2, False))
    bench.plug().set(True, 1)
    bench.hears((2, True), (2, False), (2, True))


def test_an_encoder_with_too_few_buttons_is_reported(bench):
    Joystick(buttons=6)
    bench.becomes("faulty")
    assert "no button 9" in bench.health.detail


def test_a_bug_in_the_handler_is_logged_and_input_goes_on(bench, caplog):
    bench.broken = True
    joystick = bench.plug()
    joystick.set(True, 0)
    joystick.set(False, 0)
    bench.hears((1, True), (1, False))
    assert "a bug in the handler" in caplog.text
