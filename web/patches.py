"""What turns one JSON text into another. `static/shell/patches.js` applies it.

    [value]                 that value, whole
    {key: patch, ...}       the same object or list, but for these members
    [start, count, items]   so many items of the old list from `start` on, and then these

Values are compared as text, which is quick, and never takes `true` for `1`.
"""

from functools import lru_cache

import msgspec
from msgspec import Raw

_members = msgspec.json.Decoder(dict[str, Raw]).decode
_items = msgspec.json.Decoder(list[Raw]).decode
_encode = msgspec.json.encode


@lru_cache(maxsize=4)  # most phones were last sent the same state
def patch_between(old: bytes, new: bytes) -> bytes:
    """`old` is empty for a phone that has nothing yet."""
    return _shortest(old, new)


def _shortest(old: bytes, new: bytes) -> bytes:
    choices = [b"[%b]" % new]
    if old[:1] == new[:1] == b"{":
        before, after = _members(old), _members(new)
        if list(before) == list(after):
            choices.append(_part_by_part(list(after), list(before.values()), list(after.values())))
    elif old[:1] == new[:1] == b"[":
        choices += _for_lists(_items(old), _items(new))
    return min(choices, key=len)


def _for_lists(old: list[Raw], new: list[Raw]) -> list[bytes]:
    start, count = _overlap(old, new)
    choices = [_encode((start, count, new[count:]))]
    has_scrolled = start > 0 and count > len(new) / 2  # as a log does: every place then differs
    if len(old) == len(new) and not has_scrolled:
        choices.append(_part_by_part([str(place) for place in range(len(new))], old, new))
    return choices


def _part_by_part(keys: list[str], old: list[Raw], new: list[Raw]) -> bytes:
    changes = {
        key: Raw(_shortest(bytes(before), bytes(after)))
        for key, before, after in zip(keys, old, new, strict=True)
        if before != after
    }
    return _encode(changes)


def _overlap(old: list[Raw], new: list[Raw]) -> tuple[int, int]:
    """Where the longest run of `old` that begins `new` starts, and how long it is."""
    best_start = best_count = 0
    for start in range(len(old)):
        count, most = 0, min(len(old) - start, len(new))
        if most <= best_count:
            break
        while count < most and old[start + count] == new[count]:
            count += 1
        if count > best_count:
            best_start, best_count = start, count
    return best_start, best_count
