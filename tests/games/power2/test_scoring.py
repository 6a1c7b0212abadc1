from itertools import combinations_with_replacement

import pytest

from companion.games.power2.scoring import hand_of, possible_scores


@pytest.mark.parametrize(
    ("faces", "points"), [((3, 3, 2, 2, 4), 6), ((3, 5, 2, 2, 4), 8), ((3, 5, 1, 1, 1, 4), 0)]
)
def test_gains_score_only_when_validators_cover_them_as_in_the_rulebook(faces, points):
    assert hand_of(faces, "base").pays == points


@pytest.mark.parametrize(
    ("faces", "points"),
    [((1,), 0), ((1, 1), 1), ((3, 4, 1), 4), ((3, 2, 1), 3), ((3, 2, 1, 1, 1), 4), ((5, 2, 1), 0)],
)
def test_wild_ones_count_one_on_either_side_and_may_be_split(faces, points):
    assert hand_of(faces, "wild").pays == points


def test_the_table_picks_the_best_split_of_wild_ones():
    for count in range(8):
        for faces in combinations_with_replacement(range(1, 6), count):
            gains = sum(face for face in faces if face in (3, 5))
            covered = [
                gains + ones
                for ones in range(faces.count(1) + 1)
                if gains + ones <= sum(faces) - gains - ones
            ]
            assert hand_of(faces, "wild").pays == max(covered, default=0)


@pytest.mark.parametrize(
    ("faces", "points"),
    [((4, 6, 2, 3, 5), 10), ((6, 5), 0), ((6, 6, 6, 5, 5, 5, 3), 18), ((4, 5, 1, 1, 1), 0)],
)
def test_swapped_faces_gain_on_four_and_six_and_fear_the_one(faces, points):
    assert hand_of(faces, "swapped").pays == points


def test_each_variant_has_its_own_possible_scores():
    assert possible_scores("base") == (0, 3, 5, 6, 8, 9, 10, 11, 12, 13, 15)
    assert possible_scores("wild") == (*range(14), 15)
    assert possible_scores("swapped") == (0, *range(4, 19, 2))
