"""Finished games: the list, wins by player, the evening's recap and the exports."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec

from companion.games.display import Highlight
from companion.store import database, rows
from companion.store.records import Result

LISTED = 50
EVENING_BREAK = timedelta(hours=6)
CSV_COLUMNS = (
    *("id", "finished_at", "game", "mode", "duration_s"),
    *("seat", "player", "bot", "score", "won"),
)


def summary(path: Path) -> dict[str, Any]:
    latest = list(_results(path, "DESC", LISTED))
    query = "SELECT player, games, wins FROM wins ORDER BY wins DESC, games LIMIT ?"
    wins = [_tally(*row) for row in _rows(path, query, LISTED)]
    games = [_public(result) for result in latest]
    return {"games": games, "wins": wins, "recap": _recap(_last_evening(latest))}


def as_json(path: Path) -> bytes:
    games = [_public(result) for result in _results(path, "ASC", -1)]
    return msgspec.json.format(msgspec.json.encode(games), indent=1)


def as_csv(path: Path) -> bytes:
    """One row for each player of each game. The BOM makes spreadsheets read it as UTF-8."""
    text = io.StringIO()
    sheet = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    sheet.writerow(CSV_COLUMNS)
    for result in _results(path, "ASC", -1):
        game = (result.id, result.finished_at, result.name, result.mode, result.duration_s)
        for seat, (name, score) in enumerate(zip(result.players, result.scores, strict=True), 1):
            is_bot, won = int(seat in result.bots), int(seat in result.winners)
            sheet.writerow((*game, seat, _as_text(name), is_bot, score, won))
    return text.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """An apostrophe stops a spreadsheet from reading a formula, number, date or truth value."""
    is_truth = name.lower() in ("true", "false", "vrai", "faux")
    return f"'{name}" if name and (is_truth or not name[0].isalpha()) else name


def _last_evening(latest_first: list[Result]) -> list[Result]:
    evening = latest_first[:1]
    for result in latest_first[1:]:
        later, earlier = (datetime.fromisoformat(r.finished_at) for r in (evening[-1], result))
        if abs(later - earlier) > EVENING_BREAK:
            break
        evening.append(result)
    return evening


def _recap(evening: list[Result]) -> dict[str, Any]:
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    best: dict[str, tuple[Highlight, Result]] = {}
    for result in reversed(evening):
        for player, is_winner in result.people().items():
            played[player] += 1
            won[player] += is_winner
        for feat in result.highlights:
            if feat.seat in result.bots:
                continue
            if feat.kind not in best or _beats(feat, best[feat.kind][0]):
                best[feat.kind] = (feat, result)
    highlights = [
        {
            "kind": kind,
            "player": game.players[feat.seat - 1],
            "seat": feat.seat,
            "value": feat.value,
        }
        for kind, (feat, game) in best.items()
    ]
    wins = [_tally(player, played[player], count) for player, count in won.most_common()]
    return {"games": len(evening), "wins": wins, "highlights": highlights}


def _beats(feat: Highlight, record: Highlight) -> bool:
    return feat.value < record.value if feat.lowest_wins else feat.value > record.value


def _tally(player: str, games: int, wins: int) -> dict[str, Any]:
    return {"player": player, "games": games, "wins": wins}


def _public(result: Result) -> dict[str, Any]:
    fields = msgspec.structs.asdict(result)
    del fields["highlights"]
    return fields


def _results(path: Path, order: str, most: int) -> Iterator[Result]:
    query = f"SELECT result FROM results ORDER BY position {order} LIMIT ?"
    for (text,) in _rows(path, query, most):
        if result := rows.decoded(text, Result):  # a damaged result hides no other
            yield result


def _rows(path: Path, query: str, most: int) -> list[Any]:
    with closing(database.open_to_read(path)) as connection:
        return connection.execute(query, (most,)).fetchall()
