"""A bot as a player: its own files, the shapes that it may take, and learning."""

import pytest

from engine.bots.arena import Hangs, play_match, schedule
from engine.bots.disk import Disk
from engine.bots.forfeit import Forfeit
from engine.bots.player import Level
from engine.rules import cell_name, make_game, parse_moves
from engine.rules.match import Match
from tests.support.bots import CS50, FIRST, LEARNS
from tests.support.sandbox import bot_here
from tictactoe.players.entrants import wait

CLASSIC = make_game("classic")


def answer(bot, moves=""):
    return cell_name(CLASSIC, wait(bot.move(Match(CLASSIC, parse_moves(CLASSIC, moves)), 1)))


def cause(bot):
    with pytest.raises(Forfeit) as raised:
        answer(bot)
    return raised.value.cause()


def against_easy(bot, games=4):
    played = []
    wait(
        play_match(schedule(CLASSIC, 2, games, 1), [bot, Level("easy", 1)], Hangs(), played.append)
    )
    return played


@pytest.mark.parametrize(
    ("start", "others"),
    [
        ("from engine import SQUARE", {"engine_py": "SQUARE = 'c2'"}),
        ("from tictactoe import SQUARE", {"tictactoe_py": "SQUARE = 'c2'"}),
        ("from this import SQUARE", {"this_py": "SQUARE = 'c2'"}),
        ("from book.lines import SQUARE", {"book/lines_py": "SQUARE = 'c2'"}),
        ("import random\nSQUARE = random.choice(['c2'])", {"random_py": FIRST}),
        ("SQUARE = open('book.txt').read()", {"book_txt": "c2"}),
        ("SQUARE = open(__file__.replace('.py', '.txt')).read()", {"bot_txt": "c2"}),
        ("from tictactoe import Board, play\nSQUARE = Board().legal_moves[5]", {}),
        ("import pickle, tictactoe as t\nSQUARE = pickle.dumps(t.Board()) and 'c2'", {}),
        ("import engine.rules\nSQUARE = 'c2'", {}),
        ("SQUARE = (1, 2)\nif __name__ == '__main__':\n    SQUARE = input()", {}),
        ("import dataclasses\n@dataclasses.dataclass\nclass A:\n    b: 'int'\nSQUARE = 'c2'", {}),
    ],
    ids=range(12),
)
def test_a_bot_finds_its_own_files_first(start, others):
    assert answer(bot_here(f"{start}\ndef move(board): return SQUARE", **others)) == "c2"


@pytest.mark.parametrize("start", ["from engine import best", "import engine; engine.best()"])
def test_an_engine_that_it_lacks_is_missing_as_under_python(start):
    missing = "on line 1 it raised ModuleNotFoundError: No module named 'engine'"
    assert cause(bot_here(f"{start}\n{FIRST}")) == missing
    assert "'best'" in cause(bot_here(f"{start}\n{FIRST}", engine_py=""))


@pytest.mark.parametrize(
    "start",
    [
        "sys.stdout.reconfigure(encoding='utf-8'); print('é')",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8'); print('é', flush=True)",
        "sys.stderr.buffer.write('é\\n'.encode())",
    ],
)
def test_its_output_is_a_real_stream(start):
    output = []
    assert answer(bot_here(f"import io, sys\n{start}\n{FIRST}", output.append)) == "a1"
    assert "".join(output) == "é\n"


def test_a_file_is_read_as_python_reads_it_or_refused_with_the_cause():
    source = "def move(board):\n    return {'é': 'a1', 'è': 'c3'}['é']\n"
    assert answer(bot_here(("# coding: cp1252\n" + source).encode("cp1252"))) == "a1"
    assert "not saved as UTF-8" in cause(bot_here(source.encode("cp1252")))
    assert "not saved as UTF-8" in cause(bot_here("# coding: klingon\n" + source))


def test_its_other_modules_and_files_are_fresh_for_each_game():
    source = """import os, memory
assert not os.path.exists("note") and not memory.seen
open("note", "w").close()
memory.seen.append(1)
"""
    played = against_easy(bot_here(source + FIRST, memory_py="seen = []"))
    assert [bout.forfeit for bout in played] == [None] * 4


def test_a_disk_loses_all_that_came_after_it_was_first_seen(tmp_path):
    for folder in ("tmp", "home/package"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "home/package/__init__.py").touch()
    before, disk = set(tmp_path.rglob("*")), Disk(tmp_path)
    (tmp_path / "tmp").rmdir()
    (tmp_path / "home/.cache/deep").mkdir(parents=True)
    (tmp_path / "note").touch()
    disk.reset()
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("start", ["import engine", "from engine import pick"])
def test_an_engine_py_that_was_not_handed_in_is_missing(start):
    missing = "on line 1 it raised ModuleNotFoundError: No module named 'engine'"
    assert cause(bot_here(f"{start}\n{FIRST}")) == missing


def test_a_fault_in_another_of_its_files_names_both_lines():
    bot = bot_here(
        "import own\ndef move(board):\n    return own.pick()", own_py="\ndef pick(): 1 / 0"
    )
    assert cause(bot) == "on line 3 it raised ZeroDivisionError: division by zero (own.py:2)"


def test_a_file_of_cs50s_project_plays_as_it_stands():
    assert answer(bot_here(CS50), "a1 b2 a2") == "a3"
    assert answer(bot_here(CS50.replace("EMPTY = None", "EMPTY = ' '")), "a1 b2 a2") == "a3"


def test_a_bot_that_learns_is_told_of_each_game_and_remembers_for_one_match():
    output = []
    bot = bot_here(LEARNS, output.append)
    for _match in range(2):
        output.clear()
        played = against_easy(bot)
        sides = ["X" if bout.players["X"] == 0 else "O" for bout in played]
        told = [f"{n + 1} {sides[n]} {bout.result}" for n, bout in enumerate(played)]
        assert "".join(output).splitlines() == told


def test_a_fault_in_learn_loses_the_next_game_with_its_line():
    first, second = against_easy(bot_here(FIRST + "def learn(board, side): 1 / 0"), 2)
    assert not first.forfeit and second.forfeit.line == 3


def test_generators_with_no_seed_follow_the_games_seed():
    source = "import random\nown = random.Random()\nrandom.seed()\n"
    source += "def move(b): return own.choice([random.choice(b.legal_moves), b.legal_moves[0]])"
    first, again = ([bout.match.moves for bout in against_easy(bot_here(source))] for _ in "12")
    assert first == again and len(set(first)) == 4
