"""The learners on the command line and in the library."""

import csv
import json
import random
import sys
from pathlib import Path

import pytest

import tictactoe
from engine.features.bots.store import starter
from engine.learning.learner import Learner
from tictactoe import cli


@pytest.fixture
def train(tmp_path, monkeypatch, capsys):
    """Gives the exit status, and what was said."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.signal, "getsignal", lambda signal: cli.signal.SIG_IGN)

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["tictactoe", "train", *arguments.split()])
        return cli.main(), capsys.readouterr().err

    return run


def games_in(name):
    return json.loads(Path(name).read_bytes())["games"]


@pytest.mark.parametrize(("name", "misere"), [("menace", ""), ("q-learning", "--misere")])
def test_its_file_is_a_player_whose_audit_is_exact(train, name, misere):
    options = f"--algorithm {name} {misere} --games 9 --teacher perfect --out a.json --csv a.csv"
    assert train(options)[0] == 0
    rows = list(csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines()))
    assert [row["games"] for row in rows] == [str(games) for games in range(10)]
    game, other = ("classic-misere", "classic") if misere else ("classic", "classic-misere")
    found = tictactoe.audit("a.json", game)
    assert sum(found.losing_lines.values()) == int(rows[-1]["losing_lines"])
    assert tictactoe.play("a.json", "easy", game, seed=1).result
    with pytest.raises(ValueError, match="this learner plays only the classic game"):
        tictactoe.play("a.json", "easy", other)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (
            "--games 5",
            "--games is for --algorithm menace or q-learning, and does not apply to neat",
        ),
        ("--algorithm menace --exploration 0", "--exploration is for --algorithm q-learning"),
        ("--algorithm q-learning --generations 5", "--generations is for evolution"),
        ("--algorithm menace --hunter 0", "--hunter is for evolution"),
        ("--algorithm menace", "give --out FILE for the learner"),
        ("--algorithm menace --out a.py", "a learner belongs in a .json file"),
    ],
)
def test_what_does_not_apply_is_refused(train, options, cause):
    status, said = train(options)
    assert status == 2 and cause in said


def test_a_file_is_replaced_only_by_a_better_one_of_its_kind_or_by_force(train):
    q = "--algorithm q-learning --out a.json"
    train(q + " --games 30")
    assert "a better learner, and was kept" in train(q + " --games 1")[1]
    assert (games_in("a.json"), games_in("a-2.json")) == (30, 1)
    assert "a learner of another game" in train(q + " --misere")[1]
    assert "which is not a champion" in train("--out a.json --force")[1]
    assert train(q + " --games 2 --force")[0] == 0 and games_in("a.json") == 2


def test_ctrl_c_writes_the_learner_of_the_last_audit(train, monkeypatch):
    practise = Learner.practise

    def until_stopped(learner):
        if learner.games == 3:
            raise KeyboardInterrupt
        return practise(learner)

    monkeypatch.setattr(Learner, "practise", until_stopped)
    status, said = train("--algorithm q-learning --out a.json")
    assert (status, games_in("a.json")) == (130, 3) and "The results are partial" in said


def test_the_learning_starter_stops_losing_to_rules_of_thumb():
    learner, rival = {}, {}
    exec(starter("matchboxes"), learner)
    exec(starter("rules-of-thumb"), rival)
    random.seed(1)
    losses = []
    for side in "XO" * 50:
        board = tictactoe.Board()
        while not board.result:
            board = board.after((learner if board.turn == side else rival)["move"](board))
        learner["learn"](board, side)
        losses.append(board.result not in (side, "draw"))
    assert sum(losses[:20]) > 12 and sum(losses[-20:]) < 4
