"""Everything the table shows or says, in English and French.

Each TOML file here, and each game's `messages.toml`, holds both languages side by side, as
`some.key.en` and `some.key.fr`. The panel reads the same messages and fills them by the same rules:

    {field}              the value; a list is joined with commas and "and"
    {field:name}         the player in that seat, or in those seats
    {field@some.prefix}  the message `some.prefix.<value>`
    {field|one|many}     the singular or plural that goes with the number

An event is shown by `<game>.event.<type>`, else `event.<type>`; it is spoken only if there is a
`<game>.say.<type>` or `say.<type>`. An event with a `variant` tries `<type>_<variant>` first.
An event of a kit may name a `tool`, whose messages are tried after the kit's own.
On a table with no buttons, `<key>.no_buttons` is used in the place of `<key>`, if there is one.
It is empty where such a table has nothing to say.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import tomli  # a compiled tomllib, which reads these files three times as fast at each start

from companion import games
from companion.games.moment import Event
from hardware import health

LANGUAGES = ("en", "fr")
PLACEHOLDER = re.compile(r"\{(\w+)(?:([:@|])([^{}]*))?\}")


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """Language -> key -> message."""
    messages: dict[str, dict[str, str]] = {language: {} for language in LANGUAGES}
    shared = [file for file in files(__name__).iterdir() if file.name.endswith(".toml")]
    of_games = [files(games) / package / "messages.toml" for package in games.PACKAGES.values()]
    for file in (*shared, *of_games, health.MESSAGES):
        for path, text in _leaves(tomli.loads(file.read_text(encoding="utf-8")), ()):
            messages[path[-1]][".".join(path[:-1])] = text
    return messages


def word(language: str, key: str, fields: Mapping[str, Any], players: Sequence[str] = ()) -> str:
    def one(value: Any, mark: str | None, rest: str) -> str:
        if mark == "@":
            return word(language, f"{rest}.{value}", fields, players)
        if mark == ":":
            name = players[value - 1] if 0 < value <= len(players) else ""
            return name or word(language, "player", {"seat": value})
        if isinstance(value, float):
            return f"{value:g}".replace(".", "," if language == "fr" else ".")
        return str(value)

    def fill(placeholder: re.Match[str]) -> str:
        field, mark, rest = placeholder.groups()
        value = fields[field]
        if mark == "|":
            singular = abs(value) < 2 if language == "fr" else value == 1
            return str(rest.split("|")[0 if singular else 1])
        values = value if isinstance(value, list | tuple) else [value]
        return _join(language, [one(item, mark, rest) for item in values])

    return PLACEHOLDER.sub(fill, catalogue()[language][key])


def event_key(use: str, game: str, event: Event) -> str | None:
    """The message that shows (`use` is "event") or speaks ("say") an event, if it has one."""
    names = [event.type]
    if "variant" in event.fields:
        names.insert(0, f"{event.type}_{event.fields['variant']}")
    prefixes = (f"{game}.{use}", f"{event.fields.get('tool', game)}.{use}", use)
    keys = (f"{prefix}.{name}" for name in names for prefix in prefixes)
    return next((key for key in keys if key in catalogue()["en"]), None)


def without_buttons(key: str) -> str:
    variant = f"{key}.no_buttons"
    return variant if variant in catalogue()["en"] else key


def _join(language: str, items: list[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {catalogue()[language]['and']} {items[-1]}"


def _leaves(tree: dict[str, Any], path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    for name, branch in tree.items():
        if isinstance(branch, dict):
            yield from _leaves(branch, (*path, name))
        else:
            yield (*path, name), branch
