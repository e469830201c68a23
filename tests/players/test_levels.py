from functools import cache
from statistics import mean

import pytest

from engine.chance import Chance
from engine.players.levels import instant_move, parse_level, top_share
from engine.players.perfect import best_moves
from engine.rules import make_game, parse_moves, replay
from tests.support.classic import all_positions, board_text, has_line, with_mark

CLASSIC = make_game("classic")


def test_medium_wins_and_blocks_wherever_it_can():
    for position in all_positions(CLASSIC):
        board, empty = board_text(CLASSIC, position), CLASSIC.legal_moves(position)
        wins, blocks = (
            [cell for cell in empty if has_line(with_mark(board, cell, side), side)]
            for side in ("XO" if CLASSIC.turn(position) == "X" else "OX")
        )
        assert CLASSIC.sensible_moves(position) == (wins or blocks or empty)


@pytest.mark.parametrize(
    ("level", "score"),
    [
        ("easy", 0.120),
        ("15", 0.170),
        ("55", 0.371),
        ("medium", 0.5),
        ("hard", 0.596),
        ("best", 0.735),
    ],
)
def test_exact_score_against_medium(level, score):
    @cache
    def expected(position, side):
        result = CLASSIC.result(position)
        if result:
            return 0.5 if result == "draw" else float(result == side)

        def average(moves):
            return mean(expected(CLASSIC.play(position, cell), side) for cell in moves)

        if CLASSIC.turn(position) != side or level == "medium":
            return average(CLASSIC.sensible_moves(position))
        share = top_share(level) / 100
        perfect, random = best_moves(CLASSIC, position), CLASSIC.legal_moves(position)
        return share * average(perfect) + (1 - share) * average(random)

    assert mean(expected(CLASSIC.start, side) for side in "XO") == pytest.approx(score, abs=5e-4)


@pytest.mark.parametrize(("level", "share"), [("easy", 0), ("15", 15), ("hard", 85), ("best", 100)])
def test_a_blend_plays_its_share_of_perfect_moves(level, share):
    position, chance = replay(CLASSIC, parse_moves(CLASSIC, "a1")), Chance(5)
    centres = sum(instant_move(level, CLASSIC, position, chance) == 4 for _ in range(4000))
    assert centres / 40 == pytest.approx(share + (100 - share) / 8, abs=2)


@pytest.mark.parametrize("name", ["4x4", "5x5", "ultimate"])
def test_only_top_level_moves_wait_for_the_search(name):
    game, chance = make_game(name), Chance(2)
    for level in ("easy", "medium") * 20:
        assert instant_move(level, game, game.start, chance) in game.legal_moves(game.start)
    assert instant_move("best", game, game.start, chance) is None


def test_level_names():
    read = [parse_level(text) for text in ("Hard", "55%", "007", "101", "-1", "", "%", "٥")]
    assert read == ["hard", "55", "7", None, None, None, None, None]
