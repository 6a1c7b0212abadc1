"""A bot looks one move ahead and values everything in spaces, as a person at the table might."""

from dataclasses import dataclass

from companion.games.actions import Action, Roll
from companion.games.six_million.board import RESTART_ASSIGNMENT, START, Track
from companion.games.six_million.rules import ASSIGNMENTS
from companion.games.six_million.turns import (
    PRICE_OF_A_TURN,
    REST_CARDS,
    LoseTurn,
    PayToPlay,
    Rest,
    Spend,
)

# A card moves one space but only in place of a spin, and it is worth nothing after the finish.
CARD_WORTH = 0.6
CARD_WORTH_NEAR_THE_END = 0.35


@dataclass(frozen=True)
class Outlook:
    """All that a bot knows: the board, the spinner's size, and its own place and hand."""

    tracks: list[Track]
    faces: int
    assignment: int
    space: int
    cards: int

    def turn(self) -> Action:
        to_go = self._track.last - self.space
        spins = [self._landing(self.space + spin, self.cards) for spin in range(1, self.faces + 1)]
        worths: dict[Action, float] = {Roll(): sum(spins) / len(spins)}
        for spent in range(1, min(self.cards, to_go) + 1):
            worths[Spend(spent)] = self._landing(self.space + spent, self.cards - spent)
        if self.cards < to_go:
            worths[Rest()] = self._place(self.space) + self._hand(self.cards + REST_CARDS)
        return max(worths, key=worths.__getitem__)

    def choice(self) -> Action:
        price = self._hand(self.cards) - self._hand(self.cards - PRICE_OF_A_TURN)
        return PayToPlay() if price < self._turn_worth else LoseTurn()

    @property
    def _track(self) -> Track:
        return self.tracks[self.assignment - 1]

    @property
    def _turn_worth(self) -> float:
        return (self.faces + 1) / 2

    def _hand(self, cards: int) -> float:
        if cards <= 0:
            return self._hand(REST_CARDS) - self._turn_worth
        return cards * (CARD_WORTH_NEAR_THE_END if self.assignment == ASSIGNMENTS else CARD_WORTH)

    def _place(self, space: int) -> float:
        # Even one space short of the last costs a whole turn, most of whose spin is wasted.
        return space + (self._turn_worth / 2 if space == self._track.last else 0)

    def _landing(self, aim: int, cards: int) -> float:
        space = self._track.halt(aim)
        here = self._track.at(space)
        unharmed = self._place(space) + self._hand(cards)
        match here.kind:
            case "power_card":
                return self._place(space) + self._hand(cards + 1)
            case "pay":
                return self._place(space) + self._hand(cards - here.cards)
            case "choice" if cards > PRICE_OF_A_TURN:
                return self._place(space) + self._hand(cards - PRICE_OF_A_TURN)
            case "lose_turn" | "choice":
                return unharmed - self._turn_worth
            case "arrow":
                return unharmed - 2 * self._turn_worth
            case "malfunction":
                undone = self.tracks[RESTART_ASSIGNMENT - 1 : self.assignment - 1]
                to_redo = sum(track.last + 2 * self._turn_worth for track in undone)
                return START - to_redo + self._hand(cards)
        return unharmed
