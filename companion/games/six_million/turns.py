"""What a player can do on a turn without the box, besides spinning."""

from companion.games.actions import Action

REST_CARDS = 2
PRICE_OF_A_TURN = 2


class Rest(Action, frozen=True, tag="rest"):
    """Skip the turn and collect two cards."""


class Spend(Action, frozen=True, tag="spend"):
    """Play cards and move as many spaces."""

    cards: int


class PayToPlay(Action, frozen=True, tag="pay"):
    """On a choice space: give up two cards and take a regular turn."""


class LoseTurn(Action, frozen=True, tag="lose_turn"):
    """On a choice space: keep the cards."""
