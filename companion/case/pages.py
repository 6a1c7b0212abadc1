"""The lid at full size on overlapping sheets, as one HTML file that any browser prints."""

from math import ceil
from typing import NamedTuple

from companion.case.drawing import TYPE, for_paper
from companion.case.layout import Lid
from companion.settings import Settings

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 12  # which a printer may not reach
FOOT = 18
OVERLAP = 10
BLEED = 2


class Tile(NamedTuple):
    """The part of the lid that one sheet shows."""

    row: int
    column: int
    left: float
    top: float
    width: float
    height: float


def tiles(lid: Lid, paper: str) -> list[Tile]:
    sheet_width, sheet_height = PAPERS[paper]
    width, height = sheet_width - 2 * MARGIN, sheet_height - 2 * MARGIN - FOOT

    def starts(length: float) -> list[float]:
        sheets = ceil((lid.side + 2 * BLEED - OVERLAP) / (length - OVERLAP))
        return [-lid.side / 2 - BLEED + n * (length - OVERLAP) for n in range(sheets)]

    return [
        Tile(row, column, left, top, width, height)
        for row, top in enumerate(starts(height), start=1)
        for column, left in enumerate(starts(width), start=1)
    ]


def for_printer(lid: Lid, settings: Settings, paper: str) -> str:
    width, height = PAPERS[paper]
    every = tiles(lid, paper)
    style = (
        f"@page {{ size: {width:g}mm {height:g}mm; margin: 0 }} body {{ margin: 0 }}"
        " body > svg { display: block } .sheet + .sheet { break-before: page }"
    )
    lines = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        f"<title>Table Companion: the lid</title>\n<style>{style}</style>\n<body>",
        f'<svg width="0" height="0"><defs>{for_paper(lid, settings)}</defs></svg>',
        *(_sheet(tile, every[-1], width) for tile in every),
    ]
    return "\n".join(lines) + "\n"


def _sheet(tile: Tile, last: Tile, width: float) -> str:
    right, bottom = MARGIN + tile.width, MARGIN + tile.height
    height = bottom + FOOT  # short of the paper, or rounding could add a blank page
    seams = f"M{right - OVERLAP:g} {MARGIN}V{bottom:g}" if tile.column < last.column else ""
    seams += f"M{MARGIN} {bottom - OVERLAP:g}H{right:g}" if tile.row < last.row else ""
    frame = f'x="{MARGIN}" y="{MARGIN}" width="{tile.width:g}" height="{tile.height:g}"'
    view = f"{tile.left:g} {tile.top:g} {tile.width:g} {tile.height:g}"
    notes = [
        f"Row {tile.row} of {last.row}, column {tile.column} of {last.column}. Print at 100%.",
        "Trim to the frame, and lay the next sheet's edge on the green line.",
        "Cut the red. This lid has never been built: try each hole in scrap first.",
    ]
    return "\n".join(
        [
            f'<svg class="sheet" width="{width:g}mm" height="{height:g}mm"'
            f' viewBox="0 0 {width:g} {height:g}" {TYPE} font-size="3.2">',
            f'<svg {frame} viewBox="{view}"><use href="#lid"/></svg>',
            f'<g fill="none" stroke="#000" stroke-width="0.2"><rect {frame}/>',
            f'<path d="{seams}" stroke="#008000" stroke-dasharray="4 2"/>' if seams else "",
            f'<path d="M{right - 50:g} {bottom + 9:g}v2h50v-2"/></g>',
            f'<text x="{right - 25:g}" y="{bottom + 9:g}">50 mm</text>',
            *(
                f'<text x="{MARGIN}" y="{bottom + 6 + 4.5 * n:g}" text-anchor="start">{note}</text>'
                for n, note in enumerate(notes)
            ),
            "</svg>",
        ]
    )
