from functools import cache
from statistics import mean

import pytest

from engine.chance import Chance
from engine.players.levels import instant_move, parse_level, top_share
from engine.players.perfect import WIN, best_moves, move_values
from engine.rules import game_from_key, make_game, parse_moves, replay
from engine.rules.catalog import all_games
from engine.rules.match import Match
from engine.search.service import level_move
from tests.support.classic import all_positions, board_text, has_line, with_mark
from tests.support.searching import ticking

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
        ("85", 0.596),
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


@pytest.mark.parametrize(("level", "share"), [("easy", 0), ("15", 15), ("85", 85), ("best", 100)])
def test_a_blend_plays_its_share_of_perfect_moves(level, share):
    position, chance = replay(CLASSIC, parse_moves(CLASSIC, "a1")), Chance(5)
    centres = sum(instant_move(level, CLASSIC, position, chance) == 4 for _ in range(4000))
    assert centres / 40 == pytest.approx(share + (100 - share) / 8, abs=2)


@pytest.mark.parametrize("name", ["4x4", "5x5", "ultimate"])
def test_only_top_level_moves_wait_for_the_search(name):
    game, chance = make_game(name), Chance(2)
    for level in ("easy", "medium") * 20:
        assert instant_move(level, game, game.start, chance) in game.legal_moves(game.start)
    assert instant_move("best", game, game.after(game.start, 0), chance) is None


def hard_games(game, count):
    """Hard's turns against random play, each with the move that it made."""
    for seed in range(count):
        match, chance = Match(game), Chance(seed)
        while not match.result:
            level = ("hard", "easy")[(len(match.moves) + seed) % 2]
            cell = level_move(level, match, 0, chance, ticking())
            if level == "hard":
                yield match.position, cell
            match = match.played(cell)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_hard_always_takes_a_win_and_blocks_one(game):
    def gives_the_game_away(position, cell):
        after = game.after(position, cell)
        replies = [game.after(after, reply) for reply in game.legal_moves(after)]
        return game.outcome(after) == 1 or -1 in map(game.outcome, replies)

    for position, cell in hard_games(game, 16):
        legal = game.legal_moves(position)
        wins = [each for each in legal if game.outcome(game.after(position, each)) == -1]
        assert cell in (wins or legal)
        if not wins and gives_the_game_away(position, cell):
            assert all(gives_the_game_away(position, each) for each in legal)


@pytest.mark.parametrize("key", ["classic", "classic-misere", "vanishing"])
def test_hard_errs_but_only_beyond_its_horizon(key):
    game, errors = game_from_key(key), 0
    for position, cell in hard_games(game, 150):
        values = move_values(game, position)
        best, in_sight = max(values.values()), WIN - game.horizon
        assert values[cell] == best or (best < in_sight and values[cell] > -in_sight) or best < 0
        errors += values[cell] < 0 <= best
    assert errors


def test_level_names():
    read = [parse_level(text) for text in ("Hard", "55%", "007", "101", "-1", "", "%", "٥")]
    assert read == ["hard", "55", "7", None, None, None, None, None]
