import json
from typing import Literal

import pytest
from msgspec import defstruct

from companion.games import every_mode
from tests.store.shapes import RECORDS, SNAPSHOT, losses, shape_of


@pytest.mark.parametrize("name", RECORDS)
def test_the_tables_own_records_only_grow(name):
    kept = json.loads((SNAPSHOT / f"{name}.json").read_text())
    assert losses(kept, shape_of(RECORDS[name])) == []
    assert kept == shape_of(RECORDS[name]), "it has grown: run python -m tests.store.shapes"


def test_no_mode_that_was_ever_saved_has_gone():
    known = {*RECORDS, *(f"{rules.NAME}-{rules.MODE}" for rules in every_mode())}
    assert {path.stem for path in SNAPSHOT.iterdir()} <= known


HITS, KIND = ("hits", dict[int, bool], {}), ("kind", Literal["a", "b"], "a")


@pytest.mark.parametrize(
    ("fields", "is_safe"),
    [
        pytest.param([HITS, KIND, ("more", int, 0)], True, id="a field with a default"),
        pytest.param([HITS, ("kind", Literal["a", "b", "c"] | None, "a")], True, id="more values"),
        pytest.param([("darts", dict[int, bool], {}), KIND], False, id="renamed"),
        pytest.param([("hits", list[bool], []), KIND], False, id="retyped"),
        pytest.param([HITS, ("kind", Literal["a"], "a")], False, id="fewer values"),
        pytest.param([("more", int), HITS, KIND], False, id="a field with no default"),
        pytest.param([HITS[:2], KIND], False, id="a default taken away"),
    ],
)
def test_a_change_deep_in_a_game_is_told_safe_or_not(fields, is_safe):
    def game_with(fields):
        return shape_of(defstruct("Game", [("inner", defstruct("Inner", fields) | None, None)]))

    assert (losses(game_with([HITS, KIND]), game_with(fields)) == []) == is_safe
