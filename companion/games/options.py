"""A game's options. The panel builds its start form from these declarations.

A field may be a `bool`, a `Literal` of strings, a number with `ge` and `le` bounds, or a list of
such numbers. It is labelled by the message `<game>.option.<field>`, and each choice of a
`Literal` by `<game>.choice.<field>.<value>`.
"""

from typing import Any

from msgspec import Meta, Struct

HOUSE = Meta(extra={"house": True})  # our own invention, and labelled so
PER_SEAT = Meta(extra={"per_seat": True})  # a list with one number for each player
FROM_SETTINGS = Meta(extra={"hidden": True})  # filled in by the box, not asked on the panel


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    """Every field has a default."""


def describe(options: type[Options]) -> list[dict[str, Any]]:
    from msgspec import inspect, to_builtins

    struct = inspect.type_info(options)
    assert isinstance(struct, inspect.StructType)
    defaults = to_builtins(options())
    form = []
    for field in struct.fields:
        entry: dict[str, Any] = {"name": field.name, "default": defaults[field.name]}
        kind = field.type
        while isinstance(kind, inspect.Metadata | inspect.ListType):
            if isinstance(kind, inspect.Metadata):
                entry.update(kind.extra or {})
                kind = kind.type
            else:
                entry["list"] = True
                kind = kind.item_type
        if entry.get("hidden"):
            continue
        if isinstance(kind, inspect.LiteralType):
            entry.update(kind="choice", choices=list(kind.values))
        elif isinstance(kind, inspect.IntType | inspect.FloatType):
            whole = isinstance(kind, inspect.IntType)
            entry.update(kind="number", min=kind.ge, max=kind.le, whole=whole)
        else:
            entry.update(kind="switch")
        form.append(entry)
    return form
