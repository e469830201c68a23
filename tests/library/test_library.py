"""import tictactoe, with plain functions as players."""

import abc
import asyncio
import dataclasses
import datetime
import doctest
import functools
import os
import random
import subprocess
import sys
import time
import types
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import tictactoe
from engine.bots.purity import outside_influence
from tests.support.bots import CS50, MINIMAX
from tictactoe import Board, arena, audit, play, player, values
from tictactoe.players.function import Code
from tictactoe.players.subjects import FunctionSubject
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


@pytest.mark.filterwarnings("error")
def test_numpys_generator_is_seeded_too_and_its_numbers_are_taken():
    def draws(board):
        return numpy.random.permutation(numpy.argwhere(numpy.array(board.rows) == ""))[0]

    numpy.random.seed(0)
    games = [play(draws, draws, "4x4", seed=seed) for seed in (1, numpy.int64(1), 2)]
    assert games[0].board.history == games[1].board.history != games[2].board.history
    assert not games[0].forfeit and audit(lambda board: draws(board) * 9).verdict == "broken"
    assert numpy.random.random() == numpy.random.RandomState(0).random()


BESIDE_AN_ENGINE = """
%s
from tictactoe import *
import engine
assert engine.search == 1 and Board()._repr_svg_() and values(Board())["b2"] == 0
assert play("hard", "best", "5x5", seconds=0.001).result and audit("hard").verdict
"""


def test_the_library_works_beside_an_engine_py_of_the_users_own(tmp_path):
    def errors(first_line):
        command = [sys.executable, "-c", BESIDE_AN_ENGINE % first_line]
        options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(ROOT)}}
        return subprocess.run(command, capture_output=True, text=True, **options).stderr

    (tmp_path / "engine.py").write_text("search = 1")
    assert errors("") == errors("import engine") == ""
    (tmp_path / "engine").mkdir()
    for name in ("__init__.py", "rules.py"):
        (tmp_path / "engine" / name).touch()
    assert "give that folder another name" in errors("")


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


@dataclasses.dataclass
class Holds(abc.ABC):
    held: object

    def move(self, board):
        return best_squares(board)[0]


class Asks:
    @property
    def now(self):
        return time.time()


@pytest.mark.parametrize(
    ("held", "name"),
    [
        (time.time, "time"),
        (time, "time"),
        ({"deep": [functools.partial(os.getpid)]}, os.getpid.__module__),
        (datetime.datetime.now, "datetime"),
        (by_the_clock, "time"),
        (Asks(), "time"),
        (id, "id"),
        (numpy.random.rand, "numpy.random"),
        ([random.choice, random.random, max, numpy.argmax, numpy.eye(3), Board(), worth], ""),
    ],
    ids=range(9),
)
def test_what_a_function_only_holds_counts_as_used(held, name):
    assert outside_influence(FunctionSubject(Code(Holds(held))).sources()) == name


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
        (Holds(time.time), "not proven"),
    ],
    ids=range(15),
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
        (lambda: values("classic"), "a board is needed"),
        (lambda: player("easy")("b2"), "a board is needed"),
        (lambda: play(first, first, seconds=-1), "seconds must be"),
        (lambda: arena([first, first], seconds="1"), "seconds must be"),
        (lambda: audit(first, seed=0.5), "seed must be"),
    ],
    ids=range(12),
)
def test_a_mistake_is_named(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()


def test_every_public_name_is_in_the_docs():
    text = (ROOT / "docs/library.md").read_text("utf-8")
    assert [name for name in tictactoe.__all__ if f"`{name}" not in text] == []


@pytest.mark.parametrize(
    ("game", "name", "cause"),
    [
        (
            "classic",
            "rated:1500",
            "only vanishing, 5x5, ultimate, gomoku have ratings, not classic",
        ),
        ("5x5-misere", "rated:1500", "not 5x5-misere"),
        ("ultimate", "rated:9000", r"ratings in ultimate run from \d+ to \d+, not 9000"),
        ("ultimate", "rated:", "needs a rating as a whole number"),
        ("ultimate", "rated:1.5", "needs a rating as a whole number"),
        ("ultimate", "matched", "as in rated:1500"),
    ],
)
def test_a_rating_that_a_game_does_not_have_is_refused_with_the_cause(game, name, cause):
    with pytest.raises(ValueError, match=cause):
        tictactoe.arena([name, "easy"], game)
