"""Bots play a whole boxless game, with no table and no waiting."""

from collections.abc import Mapping
from typing import TypeVar

from companion.games.game import Game
from companion.games.moment import Moment
from companion.games.play import begin, play_in_place

G = TypeVar("G", bound=Game)

MOST_STEPS = 200_000  # far beyond any real game: reaching it means the game cannot end


def play_out(
    rules: type[G], players: int, seed: str, options: Mapping[str, object] | None = None
) -> G:
    """The game where the bots left it, which is over unless they got stuck."""
    seats = range(1, players + 1)
    game, _ = begin(rules, [""] * players, seed=seed, options=options, bots=seats)
    now_s = 0.0
    for _ in range(MOST_STEPS):
        if game.over:
            break
        move, deadline_s = game.bot_move(), game.deadline_s()
        move_s = now_s if move is None or move.at_s is None else max(now_s, move.at_s)
        if move is not None and (deadline_s is None or move_s < deadline_s):
            now_s = move_s
            play_in_place(game, move.action, Moment(now_s, now_s, "bot"))
        elif deadline_s is not None:
            now_s = max(now_s, deadline_s)
            game.tick(Moment(now_s, deadline_s, "clock"))
        else:
            break
    return game
