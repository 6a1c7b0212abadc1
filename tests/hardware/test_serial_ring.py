import termios
from collections import Counter
from contextlib import closing

import pytest

from hardware.serial_ring import SerialRing, frame
from tests.daemon import eventually
from tests.hardware.adalight import Parser, led_board

BLACK, RED = (0, 0, 0), (255, 0, 0)
RAINBOW = [(0xA0 + place, place, 200) for place in range(8)]


@pytest.fixture
def board(tmp_path):
    with led_board(tmp_path) as board:
        yield board


@pytest.fixture
def healths():
    return [None]


@pytest.fixture
def ring(board, healths):
    with closing(SerialRing(str(board.port), 8, 100, healths.append)) as ring:
        yield ring


def becomes(healths, state):
    eventually(lambda: healths[-1] and healths[-1].state == state)
    return healths[-1].detail


def decoded(data):
    parser = Parser()
    parser.feed(data)
    (pixels,) = parser.frames
    return pixels


def test_a_header_counts_one_less_than_the_pixels():
    assert frame([BLACK], 24, 100)[:6] == b"Ada\x00\x17\x42"


def test_every_size_of_ring_gives_each_place_an_even_arc_in_order():
    for size in range(8, 145):
        pixels = decoded(frame(RAINBOW, size, 100))
        arcs = Counter(pixels)
        assert len(pixels) == size
        assert pixels == sorted(pixels)
        assert list(arcs) == RAINBOW
        assert max(arcs.values()) - min(arcs.values()) <= 1


def test_the_brightness_cap_scales_every_colour():
    assert decoded(frame([(255, 100, 0)], 8, 40)) == [(102, 40, 0)] * 8


def test_a_board_that_wakes_in_mid_frame_reads_no_command():
    for level in range(256):
        sent = frame([(level, level, level)], 8, 100)[6:]
        assert not set(sent) & {*range(0xB0, 0xB8), 0xC9, *b"AILOlov{"}
        assert 0 <= level - sent[0] <= 8
    headers = b"".join(frame([BLACK], size, 100)[:6] for size in range(8, 145))
    assert not set(headers) & set(range(0xB0, 0xB8))


def test_wled_is_set_to_black_at_full_brightness_each_time_that_it_starts(board, ring):
    board.is_wled = True
    board.plug()
    ring.start()
    (state,) = eventually(lambda: board.parser.states)
    assert (state["on"], state["bri"], state["seg"]["col"]) == (True, 255, [[0, 0, 0]])
    frames = len(board.parser.frames)
    ring.show(RAINBOW)
    eventually(lambda: len(board.parser.frames) > frames + 1)
    board.greet()
    eventually(lambda: board.parser.states == [state, state])
    assert board.parser.commands == b""


def test_the_latest_picture_is_shown_and_closing_goes_dark(board, ring):
    board.plug()
    ring.start()
    for shade in range(200):
        ring.show([(shade, 0, 0)] * 8)
    ring.show(RAINBOW)
    eventually(lambda: board.showing == RAINBOW)
    assert board.baud() == termios.B115200
    ring.close()
    eventually(lambda: board.showing == [BLACK] * 8)


def test_black_is_sent_again_so_that_wled_stays_live(board, ring):
    board.plug()
    ring.start()
    eventually(lambda: len(board.parser.frames) >= 3)
    assert board.showing == [BLACK] * 8
    assert board.parser.states == []


def test_a_ring_missing_at_the_start_is_found_when_plugged_in(board, ring, healths):
    ring.start()
    ring.show(RAINBOW)
    assert "USB cable" in becomes(healths, "missing")
    board.plug()
    becomes(healths, "ok")
    eventually(lambda: board.showing == RAINBOW)


def test_a_frame_cut_off_by_unplugging_leaves_the_board_in_step(board, ring, healths):
    board.plug()
    ring.start()
    becomes(healths, "ok")
    board.unplug()
    becomes(healths, "missing")
    board.parser = Parser()
    board.parser.feed(frame([RED], 8, 100)[:15])
    ring.show(RAINBOW)
    board.plug()
    eventually(lambda: board.showing == RAINBOW)
    assert board.parser.commands == b""


def test_a_stalled_board_is_reported_and_then_shown_only_the_latest_picture(board, ring, healths):
    board.plug()
    ring.start()
    becomes(healths, "ok")
    board.stall()
    becomes(healths, "stalled")
    ring.show([RED] * 8)
    ring.show(RAINBOW)
    board.stall(False)
    becomes(healths, "ok")
    eventually(lambda: board.showing == RAINBOW)
    assert [RED] * 8 not in board.parser.frames
    assert board.parser.commands == b""


def test_a_port_that_another_program_holds_is_left_alone(board, ring, healths):
    board.plug()
    ring.start()
    becomes(healths, "ok")
    others = [None]
    with closing(SerialRing(str(board.port), 8, 100, others.append)) as other:
        other.start()
        assert "another program" in becomes(others, "faulty")


def test_a_plain_file_is_not_taken_for_a_port(board, ring, healths):
    board.port.write_text("notes")
    ring.start()
    assert "not a serial port" in becomes(healths, "faulty")
    assert board.port.read_text() == "notes"
