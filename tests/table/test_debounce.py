import pytest

from companion.table.debounce import Debouncer


def signals(edges_ms, *, filter_ms=2, late_ms=0, until_ms=1000):
    """Edges alternate closed and open. Returns (kind, stamp in ms)."""
    debouncer = Debouncer(1, filter_ms)
    heard = []
    for index, at_ms in enumerate(edges_ms):
        now_s = (at_ms + (late_ms[index] if late_ms else 0)) / 1000
        heard += debouncer.take(now_s)
        debouncer.edge(0, index % 2 == 0, at_ms / 1000, now_s)
    heard += debouncer.take(until_ms / 1000)
    return [(signal.kind, round(signal.at_s * 1000, 3)) for signal in heard]


def presses(*args, **kwargs):
    return [at_ms for kind, at_ms in signals(*args, **kwargs) if kind == "press"]


def test_the_first_edge_of_a_burst_gives_the_time():
    assert presses([5, 5.1, 6, 6.2, 9, 9.1, 14, 100]) == [5]


def test_a_lone_blip_is_noise():
    assert signals([5, 6.9]) == []


def test_a_blip_counts_when_the_filter_is_off():
    assert presses([5, 5.01], filter_ms=0) == [5]


def test_a_press_as_long_as_the_filter_counts():
    assert presses([5, 7]) == [5]


def test_noise_does_not_lend_its_time_to_a_later_press():
    assert presses([5, 5.5, 30, 90]) == [30]


def test_a_bouncing_release_is_not_a_second_press():
    assert presses([0, 80, 82, 86, 95, 99]) == [0]


def test_a_bounce_heard_after_its_release_was_reported_is_not_a_press():
    assert presses([0, 80, 82, 86], late_ms=[0, 0, 29, 29]) == [0]


def test_a_blip_whose_end_is_delivered_as_late_as_its_start_is_still_noise():
    assert presses([0, 0.1], late_ms=[25, 25.5]) == []


def test_ten_quick_presses_count_as_ten():
    edges = [at_ms for press in range(10) for at_ms in (press * 50, press * 50 + 25)]
    assert presses(edges) == list(range(0, 500, 50))


def test_the_press_after_a_very_short_one_counts():
    assert presses([0, 3, 30, 90]) == [0, 30]


def test_a_crackling_wire_cannot_add_its_blips_up_into_a_press():
    edges = [at_ms for blip in range(60) for at_ms in (blip * 15, blip * 15 + 0.1)]
    assert presses(edges) == []


@pytest.mark.parametrize("filter_ms", [0, 2])
def test_a_stuck_button_is_reported_and_works_again_once_freed(filter_ms):
    heard = signals([0, 20_000, 20_100, 20_200], filter_ms=filter_ms, until_ms=21_000)
    assert heard == [("press", 0), ("fault", 12_000), ("press", 20_100), ("release", 20_200)]


def test_a_chattering_button_is_reported_once_and_works_again_once_calm():
    heard = signals([*range(0, 3000, 3), 5000, 5100], until_ms=6000)
    assert [kind for kind, _ in heard] == ["press", "fault", "press", "release"]
