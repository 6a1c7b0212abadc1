"""What the boxless game adds to the screen, the ring and the sound."""

from typing import Any

from msgspec import to_builtins

from companion.games.display import Lights, Text
from companion.games.squad_seven.dealer import Dealer
from companion.games.squad_seven.tasks import Aim, Presses, Task

SOUNDS = {
    "flipped": "card",
    "redealt": "card",
    "stolen": "confirm",
    "healed": "good",
    "survived": "good",
    "adventurer_lost": "bad",
}


def view(game: Dealer) -> dict[str, Any]:
    squads = [
        {
            **to_builtins(tally),
            "score": tally.score,
            "deck": len(game.squads[seat].deck),
        }
        for seat, tally in zip(game.seats, game.squads.tallies(), strict=True)
    ]
    return {
        "squads": squads,
        "pile": len(game.squads.pile),
        "flip": game.flip.view() if game.flip and not game.evacuated else None,
        "actor": game.actor,
        "task": _task_view(game.task) if game.task else None,
    }


def _task_view(task: Task) -> dict[str, Any]:
    return {
        "kind": task.__struct_config__.tag,
        "button": task.buttons[0],
        "target": task.target if isinstance(task, Aim) else None,
        "left": len(task.left) if isinstance(task, Presses) else None,
    }


def prompt(game: Dealer) -> Text | None:
    if game.evacuated or game.actor is None:
        return None
    asked = game.task.__struct_config__.tag if game.task else "raid"
    return Text(f"squad-seven.prompt.{asked}", {"seat": game.actor})


def lights(game: Dealer, now_s: float) -> Lights | None:
    if game.task:
        return game.task.lights(now_s)
    if game.raid and not game.verdict_held:
        return Lights(lamps=tuple(game.squads.worth_raiding(game.raid.seat)))
    return None
