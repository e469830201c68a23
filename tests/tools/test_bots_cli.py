"""Bots on the command line, in real processes."""

import csv
import shlex
import signal
import subprocess
import sys

import pytest

from engine.rules import make_game, parse_moves
from engine.rules.match import Match
from tests.support.bots import FIRST, FLOODS, GREEDY, LOOPS, MINIMAX, RAISES, STUBBORN, perfect_but
from tools.checkout import ROOT

RUN = [sys.executable, str(ROOT / "run")]
CHAMPION = str(ROOT / "tests" / "fixtures" / "unbeatable-champion.json")


@pytest.fixture
def run(tmp_path):
    def run(arguments, stdin="", **bots):
        for name, source in bots.items():
            data = source if isinstance(source, bytes) else source.encode()
            (tmp_path / f"{name}.py").write_bytes(data)
        done = subprocess.run(
            [*RUN, *shlex.split(arguments)],
            input=stdin,
            capture_output=True,
            text=True,
            cwd=tmp_path,
        )
        return done.returncode, done.stdout.splitlines(), done.stderr

    return run


def rows_of(file):
    with file.open(newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream))


def program(*words):
    return shlex.quote("cmd:" + shlex.join(words))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_move_asks_a_bot_and_keeps_its_printing_apart(run, encoding):
    source = "# café\nimport os\n" + RAISES.replace(
        "    if", "    print('hm'); os.write(1, b'!')\n    if"
    )
    bot = source.replace("\n", "\r\n").encode(encoding)
    status, answers, errors = run("move --game 4x4 --player bot.py", "\na1 b1\na1\n", bot=bot)
    fault = "error: on line 6 it raised ZeroDivisionError: division by zero: return 1 / 0"
    assert (status, answers, errors) == (0, ["a1", fault, "b1"], "hm\n" * 3)


@pytest.mark.parametrize(
    ("player", "status", "ending"),
    [
        ("minimax.py", 0, "Proven unbeatable."),
        ("minimax.py --misere", 0, "Proven unbeatable."),
        ("best", 0, "Proven unbeatable."),
        (shlex.quote(CHAMPION), 0, "Proven unbeatable."),
        ("lucky.py", 3, "Not beaten, but not proven. Its moves depend on chance."),
        ("first.py", 1, "It can be beaten. Every game"),
        ("empty.py", 1, "It could not be audited: it has no function called move"),
        ("medium", 1, "It can be beaten. Every game"),
        ("loops.py --seconds 0.01", 1, "It can be beaten. The audit stopped"),
        (program(*RUN, "move", "--game=classic", "--player=hard", "--seed=1"), 1, "It can be"),
    ],
    ids=range(10),
)
@pytest.mark.slow
def test_audit_succeeds_only_with_no_losing_line(run, player, status, ending):
    lucky = perfect_but("import random", "random.random()")
    bots = {"minimax": MINIMAX, "first": FIRST, "lucky": lucky, "loops": LOOPS, "empty": ""}
    found, lines, _ = run("audit --player " + player, **bots)
    assert found == status and lines[-1].startswith(ending)
    assert (lines[:2] == ["As X: 0 losing lines", "As O: 0 losing lines"]) == (status != 1)


@pytest.mark.slow
def test_an_arena_repeats_from_its_seed_and_its_csv_replays(run, tmp_path):
    sets = "import random\ndef move(board): return random.choice(list(set(board.legal_moves)))"
    players = f"random.py minimax.py medium {shlex.quote(CHAMPION)} medium"
    for name in ("a", "b"):
        options = f"--game classic --games 4 --seed 3 --csv {name}.csv"
        status, table, errors = run(f"arena {options} {players}", random=sets, minimax=MINIMAX)
    rows, game = rows_of(tmp_path / "a.csv"), make_game("classic")
    assert status == 0 and rows == rows_of(tmp_path / "b.csv") and "40/40" in errors
    assert list(rows[0]) == ["x", "o", "result", "moves", "forfeit", "cause"] and len(rows) == 40
    assert all(Match(game, parse_moves(game, row["moves"])).result == row["result"] for row in rows)
    assert table[0].split()[:7] == ["#", "player", "rating", "+/-", "score", "W-D-L", "1"]
    assert table[-1].split()[1] == "random.py" and any("medium (2)" in line for line in table)


BAD = {
    "loops": (LOOPS, "it took more than 1.02 seconds, in an endless loop or too deep a search: "),
    "stubborn": (
        "import time\n" + STUBBORN.replace("pass", "time.sleep(0.01)", 1),
        "it took more than 1.02 seconds",
    ),
    "floods": (FLOODS, "it printed more than"),
    "exits": ("import os\ndef move(board): os._exit(0)", "it crashed"),
    "broken": ("def move(:", "it raised SyntaxError"),
    "escapes": ("def move(board): raise ValueError('\\x1b[2J')", "it raised ValueError:  [2J"),
} | ({"greedy": (GREEDY, "on line 4 it ran out of memory")} if sys.platform == "linux" else {})


@pytest.mark.parametrize("name", BAD)
@pytest.mark.slow
def test_a_bad_bot_loses_its_games_and_stops_nothing(run, tmp_path, name):
    seconds = 3 if name == "greedy" else 0.01
    arguments = f"arena --game classic --games 1 --seconds {seconds} --csv out.csv bad.py a.py easy"
    status, lines, _ = run(arguments, bad=BAD[name][0], a=FIRST)
    rows = rows_of(tmp_path / "out.csv")
    assert status == 0 and len(rows) == 3 and not any("bad.py" in line for line in lines[:3])
    assert [row["forfeit"] for row in rows] == ["bad.py", "bad.py", ""]
    assert lines[-1].startswith("bad.py forfeited 2 of its games.") and BAD[name][1] in lines[-1]


def test_programs_play_by_the_line_protocol_and_a_bad_one_forfeits(run):
    good = program(*RUN, "move", "--game", "vanishing", "--player", "best")
    chatty = program(sys.executable, "-c", "while True: print('b2')")
    dead = program(sys.executable, "-c", "pass")
    status, lines, _ = run(f"arena --game vanishing --games 2 {good} {chatty} {dead}")
    assert status == 0 and "100.0%  2-0-0" in lines[1]
    assert "but that square is taken" in lines[-2] and "it crashed" in lines[-1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy", "two players"),
        ("easy nobody.py", "nobody.py: No such file"),
        ("easy nobody", "'nobody' is not"),
        (".", "is a folder"),
        ("easy cmd:no-such-program", "names no program"),
        ("easy a.py --csv no/such/folder.csv", "No such file"),
        ("--csv a.py easy hard", "write over"),
        ("easy hard --games 0", "from 1 to"),
    ],
)
def test_wrong_arguments_are_refused_before_any_game(run, arguments, cause):
    status, lines, errors = run("arena --game classic " + arguments, a=FIRST)
    assert (status, lines) == (2, []) and cause in errors.splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.slow
def test_an_interrupted_arena_gives_the_games_so_far(tmp_path):
    arguments = [
        "arena",
        "--game",
        "classic",
        "--games",
        "100000",
        "--csv",
        "out.csv",
        "easy",
        "medium",
    ]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [*RUN, *arguments],
        cwd=tmp_path,
        stdout=pipe,
        stderr=pipe,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as arena:
        seen = b""
        while seen.count(b"game/s") < 3:
            seen += arena.stderr.read1() or pytest.fail("it ended by itself")
        arena.send_signal(signal.SIGINT)
        table = arena.communicate()[0]
    assert arena.returncode == 130 and b"medium" in table and b"forfeited" not in table
    assert 0 < len(rows_of(tmp_path / "out.csv")) < 100_000
