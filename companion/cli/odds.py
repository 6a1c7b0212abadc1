"""`companion odds`: exact figures for best play."""

import json

import click

from companion.cli import options
from companion.games.power2.scoring import HIGHEST_GOAL, ROLES, USUAL_GOAL, Variant


@click.command("odds", short_help="Exact figures for best play at Power 2.")
@click.argument("game", type=click.Choice(["power2"]))
@click.option(
    "--variant",
    type=click.Choice(list(ROLES)),
    default="base",
    show_default=True,
    help="The base rules, wild 1s, or swapped faces.",
)
@click.option(
    "--goal",
    type=click.IntRange(1, HIGHEST_GOAL),
    default=USUAL_GOAL,
    show_default=True,
    metavar="N",
    help="The score to reach.",
)
@options.as_json
def command(game: str, variant: Variant, goal: int, as_json: bool) -> None:
    """Work out the most points a turn, and the fewest turns to a goal, that play can average.

    Each figure has its own best play: near the goal, the surest way there is not the richest.
    """
    from companion.games.power2.solver import Solver  # numpy: `--help` should not wait for it

    solver = Solver(variant)
    points, turns = solver.points_per_turn(), solver.turns_to_goals(goal)[-1]
    if as_json:
        figures = {"points_per_turn": points, "turns_to_goal": turns}
        click.echo(json.dumps({"game": game, "variant": variant, "goal": goal, **figures}))
    else:
        click.echo(f"Power 2, {variant} rules, with best play:")
        click.echo(f"{points:14.9f} points per turn")
        click.echo(f"{turns:14.9f} turns to reach {goal}")
