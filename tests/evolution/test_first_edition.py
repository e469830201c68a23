"""Populations of the CPPN algorithms that the first release saved, after 60 generations.

The release also wrote down each champion's move in every position, and its picture of the last.
"""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from engine.evolution import trainer
from engine.evolution.audit import table_of
from engine.evolution.snapshot import read_snapshot, write_snapshot
from tests.support.evolution import CPPN_ALGORITHMS, call
from tools.bench.ablation import ablation

FIXTURES = Path(__file__).parents[1] / "fixtures"
pytestmark = pytest.mark.parametrize("algorithm", CPPN_ALGORITHMS)


def saved(algorithm):
    return (FIXTURES / f"population-v1-{algorithm}-grown.bin").read_bytes()


def recorded(what, algorithm):
    return json.loads((FIXTURES / f"population-v1-grown-{what}.json").read_text())[algorithm]


def test_every_champion_makes_the_moves_that_it_made_then(algorithm):
    run = read_snapshot(saved(algorithm))
    moves = {
        str(each.generation): "".join(map(str, table_of(trainer.playable(run, each).network)))
        for each in run.champions[1:]
    }
    assert moves == recorded("moves", algorithm)
    assert len(run.encoding.decode(run.champion.genome).layers) > 1 + (algorithm != "hyperneat")


def test_the_champion_is_drawn_as_it_was_then(algorithm):
    call("open", snapshot=saved(algorithm))
    picture, then = call("substrate"), recorded("pictures", algorithm)
    assert {part: picture[part] for part in then} == then


@pytest.mark.slow
def test_it_trains_on_and_saves_again_under_its_own_edition(algorithm):
    run = reloaded = first = read_snapshot(saved(algorithm))
    for _ in range(20):
        run, reloaded = trainer.step(run), trainer.step(read_snapshot(write_snapshot(reloaded)))
    assert (run.edition, run.generation) == (1, 80)
    assert write_snapshot(run) == write_snapshot(reloaded)
    before, after = (set(map(run.encoding.pack, r.population.genomes)) for r in (first, run))
    assert len(after - before) > len(after) / 2


def test_it_starts_afresh_under_its_own_edition(algorithm):
    run = read_snapshot(saved(algorithm))
    stalled = run.milestone._replace(losing_lines=1, generation=0)
    run = trainer.step(replace(run, generation=run.encoding.patience, milestone=stalled))
    for genome in read_snapshot(write_snapshot(run)).population.genomes:
        assert not any(len(cppn.functions) for cppn in run.encoding.substrate(genome).genomes)


def test_the_ablation_shows_that_it_needs_its_direct_links(algorithm):
    lines = ablation(read_snapshot(saved(algorithm)))
    assert lines.without_direct > 2 * lines.whole
