"""The clock here moves only with the work: a second a generation, and 100 more for the first."""

import csv

import pytest

from engine.evolution import experiment, service, trainer, warm_up
from engine.players.training_settings import checked
from engine.work import finish
from tictactoe.commands import train

SMALL = {"population": 10, "swiss_rounds": 2}


@pytest.fixture
def clock(monkeypatch):
    generations, advance = [], trainer.advance

    def counted(*arguments):
        generations.append(None)
        return advance(*arguments)

    warm_up._breed.cache_clear()
    monkeypatch.setattr(trainer, "advance", counted)
    monkeypatch.setattr(service, "_held", service._Held())
    return lambda: len(generations) + (100 if generations else 0)


def test_the_first_experiment_is_timed_like_the_second(clock):
    plan = experiment.Experiment(checked(SMALL), 1, 1)
    assert [experiment.step(plan, clock).histories[0][0].seconds for _ in range(2)] == [1, 1]


def test_the_command_does_not_time_it(clock, monkeypatch, tmp_path):
    monkeypatch.setattr(train.time, "perf_counter", clock)
    train.train(SMALL, 1, 2, None, tmp_path / "history.csv")
    rows = csv.DictReader((tmp_path / "history.csv").read_text().splitlines())
    assert [float(row["seconds"]) for row in rows] == [1, 2]


def test_the_opponents_training_does_not_time_it(clock):
    service.open_run({"settings": SMALL}, clock)
    assert finish(service.step({}, clock))["seconds"] == 1


def test_nor_does_a_generation_that_workers_share(clock):
    service.open_run({"settings": SMALL}, clock)
    task = service.split({"parts": 1}, clock)["task0"]
    result = finish(service.evaluate({"task": task}, clock))["result"]
    assert service.merge({"result0": result}, clock)["seconds"] == 1


def test_it_is_done_only_once(clock):
    service.warm({"settings": SMALL}, clock)
    warmed = clock()
    service.warm({"settings": SMALL | {"seed": 2}}, clock)
    assert clock() == warmed > 0
