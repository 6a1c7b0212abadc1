import pytest

from companion.games.meltdown.boxless import MeltdownBoxless
from companion.games.meltdown.country import driving_distances, to_safety
from companion.games.meltdown.hexes import HEXES, TILE_OF, TILES, distance
from companion.games.meltdown.house_map import lay_out
from tests.games.playing import Sitting


@pytest.fixture(scope="module")
def boards():
    return [lay_out(number, players=number % 5 + 1) for number in range(1, 101)]


def test_the_map_is_twelve_tiles_of_seven_hexes():
    assert [len(tile) for tile in TILES] == [7] * 12
    assert len(HEXES) == 84


def test_there_are_seven_reactors_and_two_airfields_on_tiles_that_do_not_touch(boards):
    for board in boards:
        country = board.country
        assert len(country.reactors) == 7
        assert len({*country.reactors, *country.airfields}) == 9
        one, other = (TILES[TILE_OF[place]] for place in country.airfields)
        assert min(distance(here, there) for here in one for there in other) > 1


def test_every_open_hex_can_be_reached(boards):
    for board in boards:
        reached = driving_distances(board.country, board.country.airfields[0])
        assert set(reached) == set(HEXES) - set(board.country.reactors)


def test_each_player_has_twenty_people_and_three_vehicles_equally_far_from_safety(boards):
    for board in boards:
        far = to_safety(board.country)
        starts = [
            (
                sorted((far[one.place], one.people) for one in board.crowds if one.seat == seat),
                sorted((one.kind, far[one.place]) for one in board.vehicles if one.seat == seat),
            )
            for seat in {crowd.seat for crowd in board.crowds}
        ]
        towns, vehicles = starts[0]
        assert all(start == starts[0] for start in starts)
        assert [person for _, people in towns for person in people] == [0] * 20
        assert [kind for kind, _ in vehicles] == ["bus", "car", "helicopter"]
        assert len({crowd.place for crowd in board.crowds}) == len(board.crowds)


def test_the_map_is_new_each_game_unless_its_number_is_given():
    first, second = (Sitting(MeltdownBoxless, seed=seed).game for seed in "ab")
    assert first.board != second.board
    assert Sitting(MeltdownBoxless, seed="c", map=first.map_number).game.board == first.board
