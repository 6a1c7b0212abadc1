"""What a phone is sent when the state changes."""

import json
import zlib
from collections import Counter
from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion.table.view import lights_view
from tests.table.playing import BIG, Players
from web.broadcast import GZIP, HEARTBEAT, Broadcast
from web.patches import patch_between

encode = msgspec.json.encode
VALUES = st.recursive(
    st.sampled_from([None, True, False, 0, 1, "a name long enough to be worth keeping"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from("ab"), inner),
)


def patched(old, patch):
    if isinstance(patch, dict):
        for key, part in patch.items():
            place = int(key) if isinstance(old, list) else key
            old[place] = patched(old[place], part)
        return old
    if len(patch) == 1:
        return patch[0]
    start, count, items = patch
    return old[start : start + count] + items


@settings(derandomize=True, deadline=None)
@given(VALUES, VALUES)
@example({"a": [1, 0], "b": "the same as before"}, {"a": [True, False], "b": "the same as before"})
@example({"a": "first of two", "b": "second"}, {"b": "second", "a": "first of two"})
def test_a_patch_gives_exactly_the_new_text(old, new):
    patch = json.loads(patch_between(encode(old), encode(new)))
    assert encode(patched(json.loads(encode(old)), patch)) == encode(new)


def test_a_full_log_costs_only_its_new_line():
    log = [{"event": number} for number in range(101)]
    assert patch_between(encode(log[:-1]), encode(log[1:])) == b'[1,99,[{"event":100}]]'


@pytest.fixture(scope="module")
def spin():
    """Every state of a spin that is held for a second, on a table whose log is full."""
    players, states = Players(), []
    for _ in range(110):
        players.do("spin", value=3)
    for step in range(170):
        if step in (1, 51):
            players.edge(BIG, step == 1)
        players.wait(0.02)
        state = encode({**players.state(), "lights": lights_view(players.table.stage.frame, 6)})
        if state not in states[-1:]:
            states.append(state)
    assert len(states) > 35 and len(states[0]) > 5000
    return states


def sent(states, **form):
    broadcast = Broadcast()
    stream, events = broadcast.open(lambda: True, **form), []
    for state in states:
        broadcast.publish(state)
        events.append(stream.take())
    broadcast.close()
    return [*events, stream.take()]


def test_a_spin_costs_the_panel_under_5_kb(spin):
    _, *changes = sent(spin, patches=True, gzip=True)
    assert sum(map(len, changes)) < 5000


def test_a_phone_that_skips_states_is_patched_from_the_last_that_it_got(spin):
    broadcast = Broadcast()
    streams = {pace: broadcast.open(lambda: True, patches=True, gzip=False) for pace in (1, 7)}
    shown = dict.fromkeys(streams)
    for step, state in enumerate(spin):
        broadcast.publish(state)
        for pace in (pace for pace in streams if step % pace == 0):
            shown[pace] = patched(shown[pace], json.loads(streams[pace].take()[6:]))
            assert encode(shown[pace]) == state
    assert streams[1].take() == HEARTBEAT


def test_with_gzip_each_whole_state_can_be_read_as_it_comes(spin):
    *events, ending = sent(spin, patches=False, gzip=True)
    reader = zlib.decompressobj(GZIP + zlib.MAX_WBITS)
    assert [reader.decompress(event) for event in events] == [b"data: %b\n\n" % s for s in spin]
    assert sum(map(len, events)) < 20_000
    assert (reader.decompress(ending), reader.eof) == (b"", True)


def test_while_phones_race_only_the_panels_heartbeat_quickens(monkeypatch):
    broadcast, beats = Broadcast(), Counter()
    streams = [
        broadcast.open(lambda: True, patches=is_panel, gzip=False) for is_panel in (True, False)
    ]
    broadcast.keep_phones_awake(True)
    for step in range(200):
        monkeypatch.setattr("web.broadcast.time", SimpleNamespace(monotonic=lambda s=step: s / 100))
        for stream in streams:
            beats[stream] += stream.is_due() and stream.take() == HEARTBEAT
    assert [beats[stream] for stream in streams] == [16, 2]
