"""import tictactoe, with plain functions as players."""

import asyncio
import doctest
import functools
import random
import time
import types
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import tictactoe
from tests.support.bots import CS50, MINIMAX
from tictactoe import Board, arena, audit, play, player, values
from tools.checkout import ROOT


def first(board):
    return board.legal_moves[0]


def guesses(board):
    return random.choice(board.legal_moves)


@functools.cache
def worth(board):
    if board.result:
        return 0 if board.result == "draw" else -1
    return max(-worth(board.after(square)) for square in board.legal_moves)


def best_squares(board):
    return [square for square in board.legal_moves if -worth(board.after(square)) == worth(board)]


def module_of(source):
    module = types.ModuleType("typed_in")
    exec(source, vars(module))
    return module


class Counts:
    def __init__(self):
        self.told = []

    def move(self, board):
        return best_squares(board)[0]

    def learn(self, board, side):
        self.told.append((side, board.result))


def test_the_examples_in_its_page_of_the_docs_run():
    text = (ROOT / "docs/library.md").read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "library.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert not failed and tried > 15


def test_a_game_repeats_from_its_seed_and_leaves_the_callers_chance_alone():
    before = random.getstate()
    games = [play(guesses, "medium", "4x4", seed=seed) for seed in (1, 1, 2)]
    assert games[0] == games[1] and games[0].board.history != games[2].board.history
    assert games[0].result == games[0].board.result and random.getstate() == before


def test_a_game_can_start_from_a_board_and_inside_a_notebooks_event_loop():
    async def cell():
        return play(player("best"), first, Board("classic", "a1 b1"))

    with ThreadPoolExecutor() as threads:  # Playwright may have a loop running in this one
        game = threads.submit(asyncio.run, cell()).result()
    assert game.result == "X" and game.board.history[:2] == ("a1", "b1")
    assert game._repr_svg_() == game.board._repr_svg_()


def test_a_function_that_raises_forfeits_with_its_line():
    def careless(board):
        return board.legal_moves[20]

    game = play(first, careless)
    assert game.result == "X" and game.forfeit.endswith("range: return board.legal_moves[20]")
    assert arena([first, careless, "easy"], games=2).not_running == {"careless": game.forfeit}


def test_an_arena_takes_names_and_tells_a_learner_of_every_game():
    learner = Counts()
    table = arena({"mine": learner, "level": player("best"), "first": first}, games=4, seed=1)
    assert [(row.place, row.name) for row in table.rows] == [
        (1, "mine"),
        (1, "level"),
        (3, "first"),
    ]
    own = [game for game in table.games if "mine" in (game.x, game.o)]
    assert learner.told == [("X" if game.x == "mine" else "O", game.result) for game in own]
    assert len(own) == 8 and table.csv().count("\n") == 13


def by_the_clock(board):
    return best_squares(board)[time.time() < 0]


CALLS, OWN, NUMPYS = [], random.Random(1), numpy.random.default_rng(1)


def keeps_count(board):
    CALLS.append(1)
    return best_squares(board)[0]


@pytest.mark.parametrize(
    ("subject", "verdict"),
    [
        (lambda board: best_squares(board)[0], "proven"),
        (lambda board: random.choice(best_squares(board)), "proven"),
        (module_of(MINIMAX).move, "proven"),
        (module_of(CS50), "proven"),
        (player("best"), "proven"),
        (first, "beaten"),
        ("99%", "beaten"),
        (lambda board: 4, "broken"),
        (by_the_clock, "not proven"),
        (keeps_count, "not proven"),
        (lambda board: best_squares(board)[OWN.random() < 0], "not proven"),
        (lambda board: best_squares(board)[int(NUMPYS.random() < 0)], "not proven"),
        (lambda board, now=time.time: best_squares(board)[now() < 0], "not proven"),
        (Counts(), "not proven"),
    ],
    ids=range(14),
)
def test_an_audit_of_a_function_looks_only_at_what_the_function_uses(subject, verdict):
    before, choice = random.getstate(), random.choice
    found = audit(subject)
    assert found.verdict == verdict and (found.losing_lines is None) == (verdict == "broken")
    assert any(found.shortest.values()) == (verdict == "beaten")
    assert random.getstate() == before and random.choice == choice


def test_values_are_exact_in_a_small_game_and_estimates_in_a_big_one():
    board = Board("classic", "a1 b1")
    assert values(board) == {square: -worth(board.after(square)) for square in board.legal_moves}
    assert values(Board("classic", "a1 a2 b1 b2 c1")) == {}
    estimates = values(Board("ultimate", "e5"), seconds=0.01)
    assert len(estimates) == 8 and all(-1 < each < 1 for each in estimates.values())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: player("hrad"), "'hrad' is not easy"),
        (lambda: play(first, 3), "a player is a function"),
        (lambda: play(first, first, "chess"), "not a game"),
        (lambda: audit(first, "ultimate"), "can be audited"),
        (lambda: arena([first]), "two players"),
        (lambda: arena([first, first], games=10**9), "from 1 to 1,000,000"),
        (lambda: player("easy")(Board("classic", "a1 a2 b1 b2 c1")), "is over"),
    ],
    ids=range(7),
)
def test_a_mistake_is_named(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()


def test_every_public_name_is_in_the_docs():
    text = (ROOT / "docs/library.md").read_text("utf-8")
    assert [name for name in tictactoe.__all__ if f"`{name}" not in text] == []
