"""`companion simulate`"""

import json
import secrets
import statistics
import sys
from typing import Any

import click

from companion.cli import options
from companion.games import PACKAGES, modes_of
from companion.games.game import Game
from companion.games.simulation import play_out


@click.command("simulate")
@click.argument("name", metavar="GAME", type=click.Choice(list(PACKAGES), case_sensitive=False))
@click.option("--games", type=click.IntRange(min=1), metavar="N", required=True)
@click.option("--players", type=int, metavar="N", help="How many bots play.")
@options.seed
@options.as_json
def command(name: str, games: int, players: int | None, seed: int | None, as_json: bool) -> None:
    """Let bots play whole boxless games against each other."""
    rules = modes_of(name).get("boxless")
    if rules is None:
        raise click.BadParameter(f"{name} has no bots", param_hint="GAME")
    count = rules.USUAL_PLAYERS if players is None else players
    if count not in rules.PLAYERS:
        span = f"{rules.PLAYERS[0]} to {rules.PLAYERS[-1]}"
        raise click.BadParameter(f"{name} takes {span} players", param_hint="--players")
    seed = secrets.randbelow(10**9) if seed is None else seed
    tally = Tally(count)
    hidden = not sys.stderr.isatty()
    with click.progressbar(range(games), label=name, file=sys.stderr, hidden=hidden) as numbers:
        for number in numbers:
            tally.add(play_out(rules, count, f"{seed}/{number}"))
    figures = {"game": name, "players": count, "seed": seed, "games": games, **tally.figures()}
    if as_json:
        click.echo(json.dumps(figures))
    else:
        for label, figure in figures.items():
            shown = ", ".join(map(str, figure)) if isinstance(figure, list) else figure
            click.echo(f"{label.replace('_', ' '):12} {shown}")
    sys.exit(0 if tally.finished == games else 1)


class Tally:
    def __init__(self, players: int) -> None:
        self.finished = 0
        self._shared = 0
        self._wins = [0] * players
        self._scores: list[list[int]] = [[] for _ in range(players)]

    def add(self, game: Game) -> None:
        if game.winners is None:
            return
        self.finished += 1
        self._shared += len(game.winners) > 1
        for seat in game.winners:
            self._wins[seat - 1] += 1
        for scores, score in zip(self._scores, game.scores(), strict=True):
            if score is not None:
                scores.append(score)

    def figures(self) -> dict[str, Any]:
        means = [round(statistics.fmean(scores), 2) if scores else None for scores in self._scores]
        return {
            "finished": self.finished,
            "wins": self._wins,
            "shared_wins": self._shared,
            "mean_scores": means,
        }
