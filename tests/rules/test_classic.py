from collections import Counter
from functools import cache

from engine.rules import make_game, parse_moves, replay
from engine.rules.symmetry import canonical, symmetries, transform
from tests.support.classic import all_positions

CLASSIC = make_game("classic")


def test_position_counts():
    positions = all_positions(CLASSIC)
    results = Counter(CLASSIC.result(position) for position in positions)
    assert len(positions) == 5478
    assert len(positions) - results[None] == 958
    assert results["X"] == 626
    assert len({canonical(symmetries(3), position)[0] for position in positions}) == 765


def test_game_counts():
    @cache
    def endings(position):
        if CLASSIC.result(position):
            return Counter([CLASSIC.result(position)])
        children = [CLASSIC.play(position, cell) for cell in CLASSIC.legal_moves(position)]
        return sum(map(endings, children), Counter())

    assert endings(CLASSIC.start) == {"X": 131_184, "O": 77_904, "draw": 46_080}


def test_one_move_can_make_two_lines():
    position = replay(CLASSIC, parse_moves(CLASSIC, "b1 b2 c1 c2 a2 b3 a3 c3 a1"))
    assert CLASSIC.winning_lines(position) == [(0, 1, 2), (0, 3, 6)]
    assert CLASSIC.winning_cells(position) == [0, 1, 2, 3, 6]


def test_the_canonical_symmetry_leads_to_the_canonical_image():
    assert len(set(symmetries(3))) == 8
    for position in all_positions(CLASSIC)[::7]:
        image, symmetry = canonical(symmetries(3), position)
        assert tuple(transform(bits, symmetry) for bits in position) == image
