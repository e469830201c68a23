"""Bots on the command line, each in a real process."""

import csv
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import tictactoe
from engine.bots import sampling
from engine.rules import make_game, parse_moves
from engine.rules.match import Match
from tests.support.bots import FIRST, FLOODS, GREEDY, LOOPS, MINIMAX, RAISES, STUBBORN, perfect_but
from tictactoe import cli
from tictactoe.players import launch
from tools.checkout import ROOT

RUN = [sys.executable, str(ROOT / "run")]
SLOW = pytest.mark.slow
CHAMPION = str(ROOT / "tests" / "fixtures" / "unbeatable-champion.json")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """The command runs in this process, unless it is given input or options for one of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda number, handler: None)

    def run(arguments, stdin=None, options=None, **bots):
        for name, source in bots.items():
            data = source if isinstance(source, bytes) else source.encode()
            (tmp_path / f"{name}.py").write_bytes(data)
        words = shlex.split(arguments)
        if stdin or options:
            done = subprocess.run(
                [*RUN, *words], input=stdin or "", capture_output=True, text=True, **(options or {})
            )
            return done.returncode, done.stdout.splitlines(), done.stderr
        monkeypatch.setattr(sys, "argv", ["tictactoe", *words])
        try:
            status = cli.main()
        except SystemExit as end:
            status = end.code
        output, errors = capsys.readouterr()
        return status, output.splitlines(), errors

    return run


def rows_of(file):
    with file.open(newline="", encoding="utf-8-sig") as stream:
        return list(csv.DictReader(stream))


def program(*words):
    return shlex.quote("cmd:" + shlex.join(words))


@pytest.mark.parametrize(
    ("encoding", "flag"),
    [("utf-8-sig", "--trusted"), ("cp1252", "--trusted"), pytest.param("utf-16", "", marks=SLOW)],
)
def test_move_asks_a_bot_and_keeps_its_printing_apart(run, encoding, flag):
    first_line = "# coding: cp1252" if encoding == "cp1252" else ""
    noise = "    print('hm\\x1b'); os.write(1, b'!')\n    if"
    source = f"{first_line}\nimport os  # café\n" + RAISES.replace("    if", noise)
    bot = source.replace("\n", "\r\n").encode(encoding)
    status, answers, errors = run(f"move --game 4x4 --player b.py {flag}", "\na1 b1\na1\n", b=bot)
    fault = "error: on line 6 it raised ZeroDivisionError: division by zero: return 1 / 0"
    assert (status, answers) == (0, ["a1", fault, "b1"]) and errors.endswith("hm \n" * 3)


def test_a_trusted_bot_has_the_users_rights_and_its_own_modules(run, tmp_path):
    bot = "from engine import pick\nopen('note', 'w')\ndef move(board): return pick(board)"
    own = FIRST.replace("def move", "def pick")
    assert run("move --game classic --trusted --player b.py", "\n", b=bot, engine=own)[1] == ["a1"]
    assert {path.name for path in tmp_path.iterdir()} == {"b.py", "engine.py", "note"}


PROGRAM = """import sys
for line in sys.stdin:
    print(min({c + r for c in "abc" for r in "123"} - set(line.split())), flush=True)
"""


@pytest.mark.parametrize(
    ("player", "status", "ending"),
    [
        ("minimax.py --misere", 0, "Proven unbeatable."),
        ("minimax.py --trusted", 0, "Proven unbeatable."),
        ("best", 0, "Proven unbeatable."),
        (shlex.quote(CHAMPION), 0, "Proven unbeatable."),
        ("timed.py --trusted", 3, "Not beaten, but not proven."),
        ("first.py --trusted", 1, "It can be beaten."),
        ("medium", 1, "It can be beaten."),
        (program(sys.executable, "-S", "program.py"), 1, "It can be"),
        ("empty.py --trusted", 1, "It does not run yet. It has no function called move"),
        ("loops.py --trusted --seconds 0.01", 1, "It does not run yet. After no moves, on line"),
    ],
    ids=range(10),
)
@SLOW
def test_audit_succeeds_only_with_a_proof(run, monkeypatch, player, status, ending):
    monkeypatch.setattr(sampling, "MOST_GAMES", 5)  # for the program, which each game starts again
    # Its cache outlasts its file, or each fresh game would begin with the whole search.
    timed = perfect_but("import time", "time.time()")
    timed += "score = vars(time).setdefault('score', score)"
    bots = {"minimax": MINIMAX, "first": FIRST, "timed": timed, "loops": LOOPS, "empty": ""}
    found, lines, _ = run("audit --player " + player, **bots, program=PROGRAM)
    assert found == status and lines[-1].startswith(ending)
    assert (lines[:2] == ["As X: 0 losing lines", "As O: 0 losing lines"]) == (status == 0)
    assert (len(lines) == 1) == ("does not run" in ending)


@SLOW
def test_an_arena_repeats_from_its_seed_on_any_number_of_cores_and_its_csv_replays(run, tmp_path):
    sets = "import random\ndef move(board): return random.choice(list(set(board.legal_moves)))"
    players = f"random.py learns.py medium {shlex.quote(CHAMPION)} medium"
    learns = sets + "\ndef learn(board, side): random.seed(random.random())"
    one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])}
    for name, options in (("a", one_core if sys.platform == "linux" else {}), ("b", {})):
        arguments = f"arena --trusted --game classic --games 6 --seed 3 --csv {name}.csv {players}"
        status, table, errors = run(arguments, options=options, random=sets, learns=learns)
    rows, game = rows_of(tmp_path / "a.csv"), make_game("classic")
    assert status == 0 and rows == rows_of(tmp_path / "b.csv") and "60/60" in errors
    assert list(rows[0])[:4] == ["x", "o", "result", "moves"] and len(rows) == 60
    assert all(Match(game, parse_moves(game, row["moves"])).result == row["result"] for row in rows)
    assert table[0].split()[:7] == ["#", "player", "rating", "+/-", "score", "W-D-L", "distinct"]
    assert any("medium (2)" in line for line in table)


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


@pytest.mark.parametrize(
    ("name", "flag"), [*((name, "--trusted") for name in BAD), ("loops", ""), ("exits", "")]
)
@SLOW
def test_a_bad_bot_is_listed_apart_and_stops_nothing(run, tmp_path, monkeypatch, name, flag):
    if name == "greedy":
        monkeypatch.setattr(launch, "MAX_MEMORY", 50_000_000)
    options = f"--games 1 --seconds {3 if name == 'greedy' else 0.01} --csv out.csv {flag}"
    status, lines, _ = run(f"arena --game classic {options} bad.py best easy", bad=BAD[name][0])
    rows = rows_of(tmp_path / "out.csv")
    assert status == 0 and [row["forfeit"] for row in rows] == ["bad.py", "bad.py", ""]
    assert "do not run" in lines[-2] and not any("bad.py" in line for line in lines[:-1])
    assert lines[-1].startswith("  bad.py: ") and BAD[name][1] in lines[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="no file there can have such a name")
def test_any_name_prints_on_any_stream_and_never_controls_the_terminal(run, tmp_path):
    windows = {"env": os.environ | {"PYTHONIOENCODING": "cp1252"}, "encoding": "cp1252"}
    bots = {"李\x1b[2J": FIRST, "=é\x07": "def"}
    arguments = "arena --game classic --trusted --csv out.csv *.py easy"
    status, lines, errors = run(arguments, options=windows, **bots)
    assert status == 0 and "\\u674e [2J.py" in "".join(lines) and "=é .py" in lines[-1]
    assert "\x1b" not in "".join([*lines, errors])
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfx,o,")
    assert rows_of(tmp_path / "out.csv")[0]["forfeit"].startswith("'=")


def test_programs_play_by_the_line_protocol_and_a_bad_one_forfeits(run):
    good = program(*RUN, "move", "--game", "vanishing", "--player", "best")
    chatty = program(sys.executable, "-c", "while True: print('\\nb2\\n')")
    dead = program(sys.executable, "-c", "import sys; input(); print('a', file=sys.stderr); [][1]")
    status, lines, _ = run(f"arena --game vanishing --games 2 {good} {chatty} {dead}")
    assert status == 0 and "2-0-0" in lines[1] and "but that square is taken" in lines[-4]
    assert lines[-1].endswith("it ended with exit status 1: IndexError: list index out of range")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("easy", "two players"),
        ("easy nobody.py", "no file nobody.py"),
        ("easy nobody", "'nobody' is not"),
        ("easy class/*.py", "no file class/*.py"),
        ("easy cmd:no-such-program", "names no program"),
        ("easy a.py --csv no/such/folder.csv", "no folder"),
        ("--csv a.py easy hard", "write over"),
        ("easy hard --games 0", "from 1 to"),
        ("easy " * 100 + "--games 100000", "495,000,000 games"),
    ],
)
def test_wrong_arguments_are_refused_before_any_game(run, arguments, cause):
    status, lines, errors = run("arena --game classic " + arguments, a=FIRST)
    assert (status, lines) == (2, []) and cause in errors.splitlines()[-1]


def start(arguments, folder):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [*RUN, *shlex.split(arguments)],
        cwd=folder,
        stdout=pipe,
        stderr=pipe,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
@SLOW
def test_an_interrupted_arena_gives_the_games_so_far_and_keeps_the_old_ones(tmp_path, name):
    (tmp_path / "out.csv").write_bytes(old := b"x,o,result,moves\r\na,b,X,\r\n")
    (tmp_path / "a.py").write_text(FIRST)
    with start(
        "arena --game 4x4 --games 30000 --csv out.csv --trusted a.py easy", tmp_path
    ) as arena:
        seen = b""
        while seen.count(b"game/s") < 3:
            seen += arena.stderr.read1() or pytest.fail("it ended by itself")
        arena.send_signal(getattr(signal, name))
        table = arena.communicate()[0]
    games = len(rows_of(tmp_path / "out-2.csv"))
    assert arena.returncode == 130 and b"easy" in table and b"forfeited" not in table
    assert f"partial: it was stopped after {games} of 30000".encode() in table
    assert (tmp_path / "out.csv").read_bytes() == old


@pytest.mark.skipif(sys.platform != "linux", reason="it closes a terminal")
def test_an_arena_whose_terminal_is_closed_still_saves_its_games(tmp_path):
    window, terminal = os.openpty()
    pytest.importorskip("termios").tcsetwinsize(window, (24, 80))
    arguments = ["arena", "--game=4x4", "--games=30000", "--csv=out.csv", "easy", "easy"]
    with subprocess.Popen(
        [*RUN, *arguments], cwd=tmp_path, preexec_fn=lambda: os.login_tty(terminal)
    ) as arena:
        os.close(terminal)
        seen = b""
        while seen.count(b"game/s") < 2:
            seen += os.read(window, 1000)
        os.close(window)
    assert arena.returncode == 130 and rows_of(tmp_path / "out.csv")


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


# It leaves the ids of itself and of a child of its own, and neither would ever end.
LINGERS = """import os, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
open("ids.part", "w").write(f"{os.getpid()} {child.pid}")
os.rename("ids.part", "ids")
time.sleep(600)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize(
    ("name", "player"),
    [("SIGKILL", "b.py"), ("SIGHUP", "b.py"), ("SIGTERM", program(sys.executable, "b.py"))],
    ids=range(3),
)
def test_no_child_outlives_the_command(tmp_path, name, player):
    (tmp_path / "b.py").write_text(LINGERS)
    with start(f"audit --trusted --seconds 300 --player {player}", tmp_path) as audit:
        while not (tmp_path / "ids").exists():
            assert audit.poll() is None
            time.sleep(0.02)
        audit.send_signal(getattr(signal, name))
    patience = time.monotonic() + 60
    while any(map(is_running, (tmp_path / "ids").read_text().split())):
        assert time.monotonic() < patience
        time.sleep(0.02)


def test_an_arena_plays_balanced_openings_from_both_sides_and_repeats_by_seed(run, tmp_path):
    def games(options):
        status, _table, said = run(f"arena {options} --openings balanced --csv a.csv easy 0%")
        assert status == 0 and "from balanced openings" in said
        assert ("For fewer games, add --games" in said) == ("--games" not in options)
        return list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))

    rows = games("--game gomoku --games 4 --seed 1")
    assert [row["x"] for row in rows[:2]] == [row["o"] for row in rows[1::-1]]
    assert rows[0]["opening"] == rows[1]["opening"] != rows[2]["opening"] == rows[3]["opening"]
    assert all(row["moves"].startswith(row["opening"] + " ") for row in rows)
    assert rows == games("--game gomoku --games 4 --seed 1")
    assert len(games("--game classic")) == 2 * len(tictactoe.openings("classic"))
    for options, cause in (("ultimate", "ultimate has no balanced"), ("gomoku --games 3", "even")):
        status, _table, said = run(f"arena --game {options} --openings balanced easy hard")
        assert status == 2 and cause in said
