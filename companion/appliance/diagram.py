"""How to wire the header for the given settings, as a table and as a drawing."""

from collections import defaultdict
from collections.abc import Iterator

from companion.appliance.header import HEADER, SHARED_WITH, Kind, Wire, wires
from companion.settings import Settings

_GOES_TO: dict[Kind, str] = {
    "button": "the switch, then ground",
    "ring": "470 ohms, the LED, then ground",
    "lamp": "a lamp driver's input",
}
_COLOURS = {
    "button": "#14569c",
    "ring": "#9a4a00",
    "lamp": "#1c6b35",
    "Ground": "#22252a",
    "5 V": "#b3202c",
    "3.3 V": "#b3202c",
}
_FREE = "#6b7078"
_WIDTH, _TOP, _ROW = 760, 112, 32
_MIDDLE = _WIDTH // 2


def table(settings: Settings) -> str:
    """Aligned for a terminal, and also a Markdown table."""
    rows = [("Part", "GPIO", "Header pin", "The pin goes to")]
    rows += [(w.part, str(w.gpio), str(w.pin), _GOES_TO[w.kind]) for w in wires(settings)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    cells = [list(map(str.ljust, row, widths)) for row in rows]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def notes(settings: Settings) -> Iterator[str]:
    grounds = [str(pin) for pin, use in enumerate(HEADER, 1) if use == "Ground"]
    yield f"Ground is on header pins {', '.join(grounds)}."
    shared = defaultdict(list)
    for gpio in sorted(wire.gpio for wire in wires(settings) if wire.gpio in SHARED_WITH):
        shared[SHARED_WITH[gpio]].append(str(gpio))
    for (other, remedy), gpios in shared.items():
        yield f"GPIO {', '.join(gpios)} can also serve {other}; {remedy}"
    if settings.serial.port:
        yield f"The addressable ring ({settings.serial.pixels} pixels) is on USB, not the header."
    if settings.encoder.enabled:
        seats = [f"seat {seat} on {n}" for seat, n in enumerate(settings.encoder.seats, 1)]
        buttons = ", ".join([f"the big button on {settings.encoder.spin}", *seats])
        yield f"The USB encoder, counting from 0, has {buttons}."


def drawing(settings: Settings) -> str:
    by_pin = {wire.pin: wire for wire in wires(settings)}
    bottom = _TOP + _ROW * len(HEADER) // 2
    height = bottom + 116
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" role="img"'
        f' width="{_WIDTH}" font-family="Helvetica, Arial, sans-serif" font-size="14">',
        "<title>Table Companion: the 40-pin header</title>",
        f'<rect width="{_WIDTH}" height="{height}" rx="12" fill="#fbfaf6"/>',
        _text(_MIDDLE, 38, "The 40-pin header", "#22252a", "middle", 22),
        _text(_MIDDLE, 62, "From above, with the SD card's end at the top", _FREE, "middle"),
        _text(_MIDDLE + 40, 86, "edge of the board →", _FREE, "start", 12),
        f'<rect x="{_MIDDLE - 36}" y="{_TOP - 20}" width="72" height="{bottom - _TOP + 8}"'
        ' rx="8" fill="#d9d6cb"/>',
    ]
    for pin, use in enumerate(HEADER, 1):
        parts += _pin(pin, use, by_pin.get(pin))
    for row, (kind, goes_to) in enumerate(_GOES_TO.items()):
        y = bottom + 28 + row * 26
        name = "Ring LED" if kind == "ring" else kind.capitalize()
        parts.append(f'<circle cx="200" cy="{y - 5}" r="8" fill="{_COLOURS[kind]}"/>')
        parts.append(_text(218, y, f"{name}: the pin goes to {goes_to}", "#22252a", "start"))
    return "\n".join([*parts, "</svg>\n"])


def _pin(pin: int, use: int | str, wire: Wire | None) -> Iterator[str]:
    side = -1 if pin % 2 else 1
    outwards = "end" if pin % 2 else "start"
    x, y = _MIDDLE + side * 16, _TOP + _ROW * ((pin - 1) // 2)
    colour = _COLOURS.get(wire.kind if wire else str(use))
    name = f"GPIO {use}" if isinstance(use, int) else use
    if wire:
        left = _MIDDLE + side * 230 - 80
        yield f'<path d="M{x} {y}h{side * 30}m{side * 74} 0h{side * 34}" stroke="{colour}"/>'
        yield f'<rect x="{left}" y="{y - 13}" width="160" height="26" rx="13" fill="{colour}"/>'
        yield _text(left + 80, y + 5, wire.part, "#fff", "middle")
    yield (
        f'<rect x="{x - 13}" y="{y - 13}" width="26" height="26" rx="{2 if pin == 1 else 13}"'
        f' fill="{colour or "#fff"}"/>'
    )
    yield _text(x, y + 4, str(pin), "#fff" if colour else _FREE, "middle", 12)
    yield _text(x + side * 38, y + 5, name, colour or _FREE, outwards)


def _text(x: int, y: int, words: str, colour: str, anchor: str, size: int = 14) -> str:
    style = f'fill="{colour}" text-anchor="{anchor}" font-size="{size}"'
    return f'<text x="{x}" y="{y}" {style}>{words}</text>'
