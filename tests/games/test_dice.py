import pytest

from companion.games.actions import Impossible, Roll
from companion.games.dice.rules import ChooseDie, Dice
from tests.games.playing import Sitting, play_at_random


@pytest.mark.parametrize("sides", range(2, 9))
def test_a_die_shows_each_of_its_faces_and_no_other(sides):
    sitting = Sitting(Dice, (), sides=sides)
    values = {sitting.play(Roll())[0].fields["value"] for _ in range(120)}
    assert values == set(range(1, sides + 1))


@pytest.mark.parametrize("action", [ChooseDie(1), ChooseDie(9), Roll(7), Roll(0)])
def test_impossible_dice_and_faces_are_refused(action):
    with pytest.raises(Impossible):
        Sitting(Dice, ()).play(action)


def test_random_play_keeps_rolls_within_the_chosen_die():
    def invariant(game):
        assert all(1 <= value <= game.sides for value in game.recent)

    play_at_random(Sitting(Dice, ()), seed=1, steps=300, invariant=invariant)
