"""The slap race. Presses arrive late and out of order, so only their stamps decide."""

from typing import Self

from msgspec import Struct

from companion.games.actions import Impossible
from companion.games.chance import Chance
from companion.games.squad_seven.options import MissionOptions

BUTTON_WINDOW_MS = 30
PHONE_WINDOW_MS = 150
DEAD_HEAT_MS = 0.1


class Verdict(Struct, frozen=True):
    seat: int
    pressed_s: float
    margin_ms: float | None  # over the runner-up, handicaps counted
    dead_heat: list[int]  # the seats between which lots were drawn


class SlapJudge(Struct):
    handicaps_ms: list[int]
    window_s: float
    lockout_s: float
    presses: dict[int, float] = {}  # seat -> its earliest stamp in the race being run
    locked_until_s: float = 0.0

    @classmethod
    def appoint(cls, options: MissionOptions, players: int) -> Self:
        given = options.handicaps_ms
        if len(given) > players:
            raise Impossible("squad-seven.refused.handicaps", count=len(given), players=players)
        handicaps_ms = given + [0] * (players - len(given))
        window_ms = BUTTON_WINDOW_MS if options.slaps == "buttons" else PHONE_WINDOW_MS
        return cls(handicaps_ms, (window_ms + max(handicaps_ms)) / 1000, options.lockout_ms / 1000)

    def locked_out(self, at_s: float) -> bool:
        return at_s < self.locked_until_s

    def press(self, seat: int, at_s: float) -> None:
        self.presses[seat] = min(at_s, self.presses.get(seat, at_s))

    def verdict_due_s(self) -> float | None:
        return min(self.presses.values()) + self.window_s if self.presses else None

    def decide(self, chance: Chance) -> Verdict:
        """Close the race that is being run, and lock everybody out."""
        opened_s = min(self.presses.values())
        times_ms = {
            seat: _ms(at_s - opened_s) + self.handicaps_ms[seat - 1]
            for seat, at_s in sorted(self.presses.items())
            if _ms(at_s - opened_s) <= _ms(self.window_s)
        }
        best_ms, *later_ms = sorted(times_ms.values())
        level = [seat for seat, ms in times_ms.items() if round(ms - best_ms, 4) <= DEAD_HEAT_MS]
        if len(level) > 1:
            seat = chance.draw("dead-heats").choice(level)
            verdict = Verdict(seat, self.presses[seat], 0.0, level)
        else:
            margin_ms = round(later_ms[0] - best_ms, 2) if later_ms else None
            verdict = Verdict(level[0], self.presses[level[0]], margin_ms, [])
        self.presses = {}
        self.locked_until_s = opened_s + self.window_s + self.lockout_s
        return verdict


def _ms(seconds: float) -> float:
    """Rounded, so that floating-point dust never moves a press across a limit."""
    return round(seconds * 1000, 4)
