"""A bot's session: its moves, its faults, and what an audit may claim."""

import re

import pytest

from engine.bots.forfeit import Forfeit, read_forfeit
from engine.features.bots.store import STARTERS, starter
from engine.rules import game_from_key, parse_moves
from engine.rules.catalog import all_games
from engine.rules.match import Match
from tests.support.bots import FIRST, FLOODS, MINIMAX, RAISES, perfect_but
from tests.support.coach import empties, has_line, mover, put
from tests.support.sandbox import bot_here
from tictactoe.players.entrants import wait
from tools.checkout import ROOT


def move(source, moves="", key="classic", seed=1):
    output = []
    match = Match(game_from_key(key), parse_moves(game_from_key(key), moves))
    try:
        reply = {"cell": wait(bot_here(source, output.append).move(match, seed))}
    except Forfeit as forfeit:
        reply = {"forfeit": forfeit.data()}
    return reply | {"output": "".join(output)}


def audited(source, key="classic"):
    return wait(bot_here(source).audit(game_from_key(key), 0, lambda answers: None))


def losses(seat, misere, board="." * 9):
    """Of the bot that takes the first empty square, counted by a search of its own."""
    for side in "XO":
        if has_line(board, side):
            return int((side == seat) == misere)
    cells = empties(board)[:1] if mover(board) == seat else empties(board)
    return sum(losses(seat, misere, put(board, cell, mover(board))) for cell in cells)


@pytest.mark.parametrize("key", ["classic", "classic-misere"])
def test_losing_lines_are_counted_exactly_and_a_shortest_is_a_real_loss(key):
    findings = audited(FIRST, key)
    assert findings.counts == {seat: losses(seat, "misere" in key) for seat in "XO"}
    assert findings.basis().startswith("Every game") and not findings.is_proven
    for seat, lines in findings.lines.items():
        assert len(lines[0][0].moves) == (5 if (seat == "O") != ("misere" in key) else 6)
        assert all(match.result not in (seat, "draw", None) for match, _ in lines)


@pytest.mark.parametrize("key", ["classic", "classic-misere"])
def test_the_minimax_starter_is_proven(key):
    assert audited(MINIMAX, key).verdict() == "Proven unbeatable."


# Perfect at once, even when it has just been loaded.
QUICK = """from tests.support import coach
def move(board):
    squares = [column + row for row in "123" for column in "abc"]
    values = coach.true_values("".join(board[square] or "." for square in squares), False)
    return squares[max(values, key=values.get)]
"""
MEMO = MINIMAX.replace("@cache ", "@memo ").replace(
    "from functools import cache",
    "seen = {}\ndef memo(f):\n"
    "    return lambda *key: seen[key] if key in seen else seen.setdefault(key, f(*key))",
)


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        MEMO,
        perfect_but("import random, time, sys; sys.setrecursionlimit(1000)"),
        perfect_but("BOOK = {'a': [1]}", "print(board)"),
    ],
    ids=["a memo", "an unused import", "constants and printing"],
)
def test_what_does_not_change_its_answers_leaves_the_proof_standing(source):
    assert audited(source).is_proven


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "within", "doubt"),
    [
        ("import random", "if random.random() < 1e-9: return None", "depend on chance"),
        ("from random import Random", "Random().random()", "uses Random"),
        ("import time", "if time.time() < 0: return None", "uses time"),
        ("", "id(board)", "uses id"),
        ("from os import getpid as p", "p()", "uses os"),
        ("calls = 0", "global calls; calls += 1", "changes calls"),
        ("calls = []", "calls.append(1)", "changes calls"),
        ("calls = {}", "calls[len(calls)] = 1", "changes calls"),
        ("class Log: n = 0", "Log.n += 1", "changes Log"),
        ("def count(n=[0]): n[0] += 1", "count()", "changes count"),
        ("ticks = (n for n in range(10**9))", "next(ticks)", "changes ticks"),
    ],
)
def test_a_bot_that_may_depend_on_chance_or_earlier_calls_is_only_sampled(before, within, doubt):
    findings = audited(perfect_but(before, within))
    assert findings.verdict() == "Not beaten, but not proven."
    assert doubt in findings.basis() and re.search(r"a sample of [\d,]+ of its", findings.basis())


@pytest.mark.parametrize(
    ("before", "within"),
    [
        ("import random", "if random.random() < 0.002: return board.legal_moves[0]"),
        ("n = [0]", "n[0] += 1\n    if n[0] > 1000: return board.legal_moves[0]"),
        ("seen = set()", "if board.history in seen: return None\n    seen.add(board.history)"),
    ],
)
def test_sampling_finds_a_fault_that_one_pass_would_miss(before, within):
    findings = audited(perfect_but(before, within, core=QUICK))
    assert findings.is_beaten
    assert findings.verdict() == ("Not proven." if "1000" in within else "It can be beaten.")


@pytest.mark.slow
def test_a_bot_is_audited_as_it_plays_with_nothing_from_another_game():
    takes_a_side = perfect_but(
        "sides = []", "sides.append(board.turn)\n    assert len(set(sides)) < 2"
    )
    assert audited(takes_a_side).verdict() == "Not beaten, but not proven."
    counts_its_turns = "turns = []\ndef move(board):\n    turns.append(1)\n"
    counts_its_turns += "    return board.legal_moves[len(turns) - 1 - len(board.history) // 2]"
    assert audited(counts_its_turns).counts == audited(FIRST).counts


@pytest.mark.slow
def test_a_bot_that_is_sound_only_once_it_has_warmed_up_is_not_proven():
    within = "cold = not seen; seen.add(1)\n    if cold and len(board.history) > 3: return None"
    assert not audited(perfect_but("seen = set()", within)).is_proven


@pytest.mark.parametrize(
    ("source", "cause", "code"),
    [
        (RAISES, "on line 3 it raised ZeroDivisionError: division by zero", "return 1 / 0"),
        (
            "def move(board)\n    pass",
            "on line 1 it raised SyntaxError: expected ':'",
            "def move(board)",
        ),
        ("import sys\nsys.exit(3)", "on line 2 it raised SystemExit: 3", "sys.exit(3)"),
        (
            "move = lambda b: input()",
            "on line 1 it asked for input",
            None,
        ),
        ("move = lambda b: b.after('b2')", "b2 cannot be played: that square is taken", None),
        ("def move(b): return move(b)", "it raised RecursionError", None),
        ("move = 1", "it has no function called move", ""),
        ("def move(board): pass", "it answered None, as if a return were missing", ""),
        ("def move(board): return 4", "it answered 4, which is not a square", ""),
        ("def move(board): list(board)", "cannot be looped over; try board.rows", None),
        ("def move(board): return 'b2'", "it answered 'b2', but that square is taken", ""),
        (FLOODS, "on line 3 it printed more than 20,000 characters in one move", None),
        ("def move(b):\n try: print('x' * 10**6)\n finally: return 'c3'", "it printed more", ""),
    ],
    ids=range(13),
)
def test_a_fault_names_its_cause_and_the_bots_own_line(source, cause, code):
    reply = move(source, "b2 a1")
    forfeit = read_forfeit(reply["forfeit"])
    assert cause in forfeit.cause() and code in (None, forfeit.code)
    assert len(reply["output"]) <= 20_000


def test_an_audit_counts_an_error_as_a_loss_and_gives_its_position():
    forfeit, match = audited(RAISES).fault
    assert (forfeit.line, match.moves) == (3, (0, 1))


def test_random_is_seeded_and_printing_is_captured():
    source = "import random\ndef move(b):\n print(random.random())\n return ' B1 '"
    first, again, other = (move(source, seed=seed) for seed in (1, 1, 2))
    assert first == again != other and first["cell"] == 1


@pytest.mark.parametrize("name", [name for name, _label in STARTERS])
def test_every_starter_plays_every_game(name):
    for game in all_games():
        reply = move(starter(name), "b2", game.key)
        assert reply["cell"] in Match(game, parse_moves(game, "b2")).legal_moves()


def test_the_tutorial_does_as_it_says():
    """Each example is followed by what its audit gives."""
    text = (ROOT / "docs" / "first-bot.md").read_text(encoding="utf-8")
    steps = re.findall(r"```python\n(.*?)```\s+> (.*?)\n", text, re.DOTALL)
    assert len(steps) == text.count("```python") >= 3
    for source, claim in steps:
        findings = audited(source)
        counts = f"As X: {findings.count('X')}. As O: {findings.count('O')}."
        assert claim == f"{counts} {findings.verdict()}"
    assert findings.is_proven
