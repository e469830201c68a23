import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.chance import Chance
from engine.rating.swiss import Swiss


@given(st.integers(2, 41), st.integers(0, 10**6))
def test_everyone_plays_once_a_round_with_no_rematch_and_no_second_bye(size, seed):
    chance = Chance(seed)
    swiss = Swiss([chance.below(4) for _ in range(size)])
    met, byes = [], []
    for played in range(1, swiss.max_rounds + 1):
        pairs, bye = swiss.pair_round()
        resting = [] if bye is None else [bye]
        assert sorted([player for pair in pairs for player in pair] + resting) == list(range(size))
        met += [frozenset(pair) for pair in pairs]
        byes += resting
        for pair in pairs:
            swiss.record(pair, chance.below(5) / 4)
        assert sum(swiss.points) == played * size / 2
    assert len(set(met)) == len(met)
    assert len(set(byes)) == len(byes)
    with pytest.raises(ValueError, match="rematch"):
        swiss.pair_round()


def test_pairing_follows_the_seeds_and_then_the_results():
    swiss = Swiss([10, 40, 30, 20])
    assert swiss.pair_round() == ([(1, 2), (3, 0)], None)
    swiss.record((1, 2), 0)
    swiss.record((3, 0), 0)
    assert swiss.pair_round() == ([(2, 0), (1, 3)], None)


def test_the_bye_goes_to_the_lowest_player_who_has_had_none():
    swiss = Swiss([5, 4, 3, 2, 1])
    assert swiss.pair_round()[1] == 4
    swiss.points = [3, 3, 3, 2, 0]
    assert swiss.pair_round()[1] == 3
