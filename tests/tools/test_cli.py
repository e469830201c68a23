import subprocess
import sys

import pytest

from engine.rules import make_game, parse_moves
from tools.checkout import ROOT

RUN = [sys.executable, str(ROOT / "run")]


def run(arguments, stdin=b""):
    done = subprocess.run([*RUN, *arguments.split()], input=stdin, capture_output=True)
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode().splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_move_answers_every_line(encoding):
    lines = ["a1", "A1;a2, b1 b2", "a1 a2 b1 b2 c1", "b2 a1 c1 a3 a2 c2 b1 b3 c3", "a1 a1", "é"]
    text = "\r\n".join([*lines, "a" * 100_000, "a1"])
    status, answers, _ = run("move --game classic --player best", text.encode(encoding))
    assert status == 0
    assert answers == [
        "b2",
        "c1",
        "over X",
        "over draw",
        "error: move 2 (a1): that square is taken",
        "error: move 1 (\\xe9): not a square; squares run from a1 to c3",
        "error: the move list is longer than 2000 characters",
        "b2",
    ]


def test_move_reads_a_game_as_people_write_it():
    link = "https://example.org/?game={}#moves=a1,a2,b1,b2"
    lines = ["1. a1 a2 2. b1 b2", "1 4 2 5", f"Can you win? {link.format('classic')}."]
    text = "\n".join([*lines, link.format("5x5"), "XO./.X./..O"])
    answers = run("move --game classic --player best", text.encode())[1]
    assert answers[:4] == ["c1"] * 3 + ["error: the link is to a game of 5x5, not classic"]
    assert answers[4].startswith("error: ")


@pytest.mark.parametrize(
    ("options", "game"),
    [
        ("--game classic --misere --player hard", make_game("classic", misere=True)),
        ("--game 4x4 --line 3 --player best", make_game("4x4", 3)),
        ("--game vanishing --player best", make_game("vanishing")),
        ("--game ultimate --player hard", make_game("ultimate")),
        ("--game 5x5 --player 55%", make_game("5x5")),
        ("--game ultimate --player best", make_game("ultimate")),
    ],
)
def test_move_plays_a_whole_game_one_line_at_a_time(options, game):
    command = [*RUN, "move", *options.split(), "--seconds", "0.01", "--seed", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        moves, answer = "", ""
        while not answer.startswith("over"):
            moves += " " + answer
            print(moves, file=bot.stdin, flush=True)
            answer = bot.stdout.readline().strip()
            assert not answer.startswith("error")
    assert len(parse_moves(game, moves)) >= 5


def test_a_seed_repeats_and_other_seeds_differ():
    first, again, other = (
        run(f"move --game classic --player easy --seed {seed}", b"\n" * 12)[1] for seed in (1, 1, 2)
    )
    assert first == again != other


def test_train_takes_settings_and_its_champion_plays_only_its_own_game(tmp_path):
    champion, table = tmp_path / "champion.json", tmp_path / "history.csv"
    flags = "--misere --preset demo --draw-value 70 --population 10 --activation TANH --seed 8"
    assert run(f"train {flags} --repeat 2 --generations 2 --out {champion} --csv {table}")[0] == 0
    rows = [line.split(",")[:4] for line in table.read_text().splitlines()]
    assert rows[1:] == [["classic-misere", "neat", seed, n] for seed in "89" for n in "12"]
    assert '"activation": "tanh"' in champion.read_text()
    assert run(f"move --game classic --misere --player {champion}")[0] == 0
    assert "with --misere" in run(f"move --game classic --player {champion}")[2][0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dance", "invalid choice"),
        ("build", "DIR"),
        ("build x --url example.org/game", "not an address"),
        ("build x --url https://me:secret@example.org/", "not an address"),
        ("build x --url https://example.org:port/", "not an address"),
        ("serve --port 70000", "from 0 to 65535"),
        ("move --game classic --player 101%", "101%"),
        ("move --game classic --line 4 --player easy", "3 long, not 4"),
        ("move --game ultimate --misere --player easy", "no misère"),
        ("move --game 4x4 --player best --seconds nan", "not a number"),
        (f"move --game classic --player {ROOT / 'LICENSE'}", "nor a champion"),
        (
            f"move --game 4x4 --player {ROOT / 'tests/fixtures/champion-v1.json'}",
            "only the classic game",
        ),
        ("train --algorithm deep --out x", "invalid choice"),
        ("train --population 5 --out x", "from 10 to 300"),
        ("train --generations 0 --out x", "from 1 to"),
        ("train --hunter 0 --minimax 0 --sleeper 0 --out x", "at least one opponent"),
    ],
)
def test_wrong_arguments_get_one_line_and_status_2(arguments, cause):
    status, output, errors = run(arguments)
    assert (status, output, len(errors)) == (2, [], 1)
    assert cause in errors[0]


def test_a_rated_player_is_the_same_whatever_its_time_limit():
    command = "move --game ultimate --player Rated:1900 --seed 1 --seconds "
    hurried, patient = (run(command + limit, b"e5\ne5 d4 a1\n")[1] for limit in ("0.001", "9"))
    assert hurried == patient and not any("error" in answer for answer in hurried)
