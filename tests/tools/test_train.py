"""Training on the command line loses nothing, whether an old file or a new result."""

import csv
import os
import shutil
import signal
import subprocess
import sys

import pytest

from engine.players.champion import read_champion
from tictactoe.commands import train as command
from tools.checkout import ROOT

PROVEN = (ROOT / "tests/fixtures/unbeatable-champion.json").read_bytes()
OF_REVERSE = PROVEN.replace(b'"version": 1', b'"version": 2, "game": "classic-misere"')
OLD_HISTORY = b"game,algorithm,seed,generation,seconds\r\nclassic,neat,1,1,0.1\r\n"
SMALL = {"population": 10, "swiss_rounds": 2, "seed": 1}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def out(folder):
    return (folder / "best.json").relative_to(folder)


@pytest.fixture
def table(folder):
    return (folder / "history.csv").relative_to(folder)


@pytest.fixture
def before_step(monkeypatch):
    """Has something happen before the step of that number, from 1."""

    def arrange(number, happen):
        real, steps = command.step, []

        def step(*arguments):
            steps.append(arguments)
            if len(steps) == number:
                happen()
            return real(*arguments)

        monkeypatch.setattr(command, "step", step)

    return arrange


def ctrl_c():
    raise KeyboardInterrupt


def generations_in(name):
    with open(name, encoding="utf-8", newline="") as file:
        assert file.read(1) == "\ufeff"
        return [(int(row["seed"]), int(row["generation"])) for row in csv.DictReader(file)]


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("data", [None, b"def move(board): pass"])
def test_another_kind_of_file_is_refused_before_any_training(folder, before_step, data, force):
    before_step(1, pytest.fail)
    bot, champion = folder / "bot.py", folder / "champion.json"
    if data:
        bot.write_bytes(data)
        champion.write_bytes(PROVEN)
    for paths in ((bot, None), (None, champion)):
        with pytest.raises(OSError, match="will not write"):
            command.train(SMALL, 1, 1, *paths, force)
    assert {path.read_bytes() for path in folder.iterdir()} == ({data, PROVEN} if data else set())


def test_a_better_champion_is_replaced_only_by_force(folder, out, capsys):
    out.write_bytes(PROVEN)
    command.train(SMALL, 1, 1, out, None)
    assert out.read_bytes() == PROVEN
    assert "to best-2.json (best.json holds a better champion" in capsys.readouterr().err
    command.train(SMALL, 1, 1, out, None, force=True)
    assert out.read_bytes() == (folder / "best-2.json").read_bytes() and len(os.listdir()) == 2


def test_a_champion_that_is_no_better_and_an_older_history_are_replaced(out, table):
    table.write_bytes(OLD_HISTORY)
    generations = []
    for limit in (1, 1, 8):
        command.train(SMALL, 1, limit, out, table)
        generations.append(read_champion(out.read_bytes()).generation)
    assert generations[0] < generations[2] and sorted(os.listdir()) == [out.name, table.name]
    assert len(generations_in(table)) == 8


def test_a_champion_of_another_game_is_refused_at_once_unless_forced(out, capsys):
    out.write_bytes(OF_REVERSE)
    with pytest.raises(ValueError, match="another game, classic-misere; --force"):
        command.train(SMALL, 1, 1, out, None)
    assert out.read_bytes() == OF_REVERSE and capsys.readouterr().err == ""
    command.train(SMALL, 1, 1, out, None, force=True)
    assert read_champion(out.read_bytes()).network.game == "classic"


@pytest.mark.parametrize(
    ("data", "force"),
    [(PROVEN, False), (OF_REVERSE, False), (b"notes", True)],
    ids=["better", "another game", "another kind"],
)
def test_a_file_that_arrives_during_the_training_is_kept_too(folder, out, before_step, data, force):
    before_step(1, lambda: out.write_bytes(data))
    command.train(SMALL, 1, 1, out, None, force)
    assert out.read_bytes() == data
    assert read_champion((folder / "best-2.json").read_bytes()).seed == 1


def test_the_history_is_written_even_if_the_champion_cannot_be(folder, table, before_step):
    (folder / "gone").mkdir()
    before_step(1, lambda: shutil.rmtree("gone"))
    with pytest.raises(OSError, match="gone"):
        command.train(SMALL, 1, 1, folder / "gone/best.json", table)
    assert generations_in(table) == [(1, 1)]


@pytest.mark.parametrize(("steps", "finished"), [(1, 0), (2, 1), (3, 1)])
def test_ctrl_c_writes_all_that_there_is_so_far(out, table, before_step, capsys, steps, finished):
    before_step(steps + 1, ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        command.train(SMALL, 5, 2, out, table)
    assert generations_in(table) == [(1, 1), (1, 2), (2, 1)][:steps]
    assert read_champion(out.read_bytes()).seed in (1, 2)
    assert f"{finished} of 5 seeds finished. The results are partial." in capsys.readouterr().err


def test_a_stopped_run_destroys_no_older_result_even_by_force(out, table, before_step):
    out.write_bytes(PROVEN)
    table.write_bytes(OLD_HISTORY)
    before_step(2, ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        command.train(SMALL, 1, 5, out, table, force=True)
    assert (out.read_bytes(), table.read_bytes()) == (PROVEN, OLD_HISTORY)
    assert generations_in("history-2.csv") == [(1, 1)] and os.path.exists("best-2.json")


def test_a_run_that_is_stopped_at_once_writes_nothing(out, table, before_step):
    before_step(1, ctrl_c)
    with pytest.raises(KeyboardInterrupt):
        command.train(SMALL, 1, 5, out, table)
    assert os.listdir() == []


def test_the_results_outlive_the_terminal(out, table, monkeypatch):
    def tell(message):
        raise OSError(5, "Input/output error")

    monkeypatch.setattr(command, "tell", tell)
    with pytest.raises(OSError):
        command.train(SMALL, 2, 1, out, table)
    assert generations_in(table) == [(1, 1)] and read_champion(out.read_bytes()).seed == 1


@pytest.mark.slow
def test_the_command_takes_force_and_exits_with_130_at_ctrl_c(out, table):
    out.write_bytes(OF_REVERSE)
    flags = f"--population 10 --seed 1 --generations 2 --repeat 1000 --out {out} --csv {table}"
    arguments = [sys.executable, ROOT / "run", "train", "--force", *flags.split()]
    with subprocess.Popen(
        arguments,
        stderr=subprocess.PIPE,
        text=True,
        # Tests that are run in the background ignore Ctrl-C, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if line.startswith("Seed 1:"))
        process.send_signal(signal.SIGINT)
        assert "The results are partial." in process.stderr.read()
    assert process.returncode == 130 and generations_in(table)[:2] == [(1, 1), (1, 2)]
