"""Whole runs: training, saving, splitting, and the worker's operations."""

import itertools
import json
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.documents import BadDocument
from engine.evolution import history, snapshot, trainer
from engine.evolution.run import Milestone
from engine.evolution.service import OPERATIONS
from engine.evolution.snapshot import read_snapshot, write_snapshot
from engine.players import ALGORITHMS, LEARNT_GAMES
from engine.players.champion import champion_from_data, read_champion, write_champion
from engine.players.training_settings import PRESETS
from engine.rules.catalog import game_from_key
from engine.rules.game import other_side
from engine.rules.match import Match
from tests.support.evolution import call, small_run
from tictactoe.commands.train import train

FIXTURES = Path(__file__).parents[1] / "fixtures"
HEAD = len(snapshot.MAGIC) + 4
each_algorithm = pytest.mark.parametrize("algorithm", ALGORITHMS)


def saved(algorithm, generations=6):
    return write_snapshot(small_run(algorithm, generations))


def loses(network, match, seat):
    """By playing every game, with none of the audit's code."""
    if match.result:
        return match.result == other_side(seat)
    cells = [network.move(match.position)] if match.turn == seat else match.legal_moves()
    return any(loses(network, match.played(cell), seat) for cell in cells)


def farm_out(parts):
    tasks = call("split", parts=parts)
    return {f"result{i}": call("evaluate", task=tasks[f"task{i}"])["result"] for i in range(parts)}


@each_algorithm
def test_a_run_is_the_same_however_it_is_reloaded_split_or_interrupted(algorithm):
    call("open", settings={"algorithm": algorithm, "population": 12})
    for parts in (0, 1, 2, 0, 5, 12):
        abandoned = OPERATIONS["step"]({}, itertools.count().__next__)
        next(abandoned)
        abandoned.close()
        kept = call("save")["snapshot"]
        call("open", settings={"population": 10})
        call("open", snapshot=kept)
        call("merge", **farm_out(parts)) if parts else call("step")
    assert call("save")["snapshot"] == saved(algorithm)


def test_another_seed_gives_another_run():
    first, second = (trainer.step(trainer.start({"seed": n, "population": 10})) for n in (1, 2))
    assert first.champion.audit != second.champion.audit


@pytest.mark.slow
@pytest.mark.parametrize("key", LEARNT_GAMES)
def test_training_writes_an_unbeatable_champion_and_stops_early(key, tmp_path, capsys):
    train({"game": key}, 1, 500, tmp_path / "best.json", None)
    champion = read_champion((tmp_path / "best.json").read_bytes())
    assert champion.network.game == key
    assert not any(loses(champion.network, Match(game_from_key(key)), seat) for seat in "XO")
    report = capsys.readouterr()
    assert f"Proven unbeatable at generation {champion.generation}\n" in report.err
    assert report.out == ""
    assert [file.name for file in tmp_path.iterdir()] == ["best.json"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (({"algorithm": "chess"}, "a.json", None), "algorithm must be"),
        (({"seed": -1}, "a.json", None), "seed must be"),
        (({}, "a.json", "none/a.csv"), "no folder"),
        (({}, ".", None), "not an ordinary file"),
        (({}, "a", "a"), "the same file"),
        (({}, None, None), "give --out"),
    ],
)
def test_training_refuses_bad_arguments_before_it_starts(arguments, cause, tmp_path, capsys):
    with pytest.raises((ValueError, OSError), match=cause):
        train(arguments[0], 1, 1, *(name and tmp_path / name for name in arguments[1:]))
    assert list(tmp_path.iterdir()) == []
    assert capsys.readouterr().err == ""


def test_the_served_champion_never_gets_worse_even_as_fitness_changes_or_the_run_restarts():
    run = small_run("neat", 20)
    run = replace(run, settings=run.settings | PRESETS["demo"])
    stalled = Milestone(1, run.generation - run.encoding.patience)
    run = trainer.step(replace(run, milestone=stalled))
    assert not any(len(genome.topology.hidden) for genome in run.population.genomes)
    for _ in range(10):
        run = trainer.step(run)
    for column in ("losing_lines", "loss_chance"):
        values = [getattr(record, column) for record in run.records]
        assert values == sorted(values, reverse=True)
        assert values[-1] < values[0]


def test_history_is_pruned_but_keeps_its_landmarks():
    run, records, champions = small_run("neat"), (), ()
    for generation in range(1, 2001):
        records = history.with_record(records, run.records[0]._replace(generation=generation))
        reached = tuple(name for name, at in (("X", 777), ("unbeatable", 1234)) if generation >= at)
        latest = replace(run.champion, generation=generation, milestones=reached)
        champions = history.with_champion(champions, latest)
        assert len(records) <= history.MAX_RECORDS and len(champions) <= history.MAX_CHAMPIONS
    assert (records[0].generation, records[-1].generation) == (1, 2000)
    assert len(records) > history.MAX_RECORDS / 2
    assert {1, 777, 1234, 2000} < {champion.generation for champion in champions}


@each_algorithm
@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_population_opens_and_trains_on(algorithm, version):
    data = (FIXTURES / f"population-v{version}-{algorithm}.bin").read_bytes()
    status = call("open", snapshot=data)
    assert (status["algorithm"], status["generation"]) == (algorithm, 3)
    lines = call("history")["losing_lines"][-1]  # as recorded when it was saved
    assert status["champion"]["losing_lines"] == lines
    assert call("step")["generation"] == 4


def repacked(data, change):
    return data[:HEAD] + zlib.compress(change(zlib.decompress(data[HEAD:])), 1)


def with_header(data, key, value):
    def change(body):
        end = 4 + int.from_bytes(body[:4], "little")
        text = json.dumps(json.loads(body[4:end]) | {key: value}).encode()
        return len(text).to_bytes(4, "little") + text + body[end:]

    return repacked(data, change)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"{}", "not a saved population"),
        (lambda data: snapshot.MAGIC + b"\3\0\0\0", "newer version"),
        (lambda data: data[:-9], "cut off"),
        (lambda data: data + b"!", "more data"),
        (lambda data: data[:-2] + bytes([data[-2] ^ 1]) + data[-1:], "damaged"),
        (lambda data: repacked(data, lambda body: bytes(snapshot.MAX_BYTES + 9)), "limit of 32 MB"),
        (lambda data: with_header(data, "species", [[1, 11]]), '"species" is damaged'),
        (lambda data: with_header(data, "settings", {"seed": -1}), "seed must be"),
    ],
)
def test_a_bad_snapshot_gets_its_cause_and_leaves_the_open_run_alone(spoil, cause):
    call("open", snapshot=saved("neat"))
    with pytest.raises(BadDocument, match=cause):
        call("open", snapshot=spoil(saved("neat")))
    assert call("save")["snapshot"] == saved("neat")


def assert_refused_or_usable(data):
    try:
        run = read_snapshot(data)
    except BadDocument:
        return
    assert read_snapshot(write_snapshot(trainer.step(run))).generation == run.generation + 1


@settings(max_examples=60)
@given(st.sampled_from(ALGORITHMS), st.randoms(use_true_random=True))
def test_damage_behind_a_good_checksum_is_refused_or_harmless(algorithm, random):
    def damage(body):
        body = bytearray(body)
        for _ in range(random.randint(1, 4)):
            body[random.randrange(len(body))] = random.choice([0, 1, 64, 127, 255])
        return bytes(body)

    assert_refused_or_usable(repacked(saved(algorithm, 1), damage))


KEYS = "settings edition generation progress threshold next_species species champions records"
junk = st.recursive(st.none() | st.integers(-1, 13) | st.floats(), st.lists, max_leaves=4)


@given(st.sampled_from(KEYS.split()), junk)
def test_any_value_in_the_header_is_refused_or_harmless(key, value):
    assert_refused_or_usable(with_header(saved("neat", 1), key, value))


def test_stale_swapped_or_cut_results_are_refused():
    call("open", snapshot=saved("neat"))
    first, second = farm_out(2).values()
    for results, cause in [((second, first), "another task"), ((first, second[:-1]), "cut off")]:
        with pytest.raises(ValueError, match=cause):
            call("merge", result0=results[0], result1=results[1])
    assert call("merge", result0=first, result1=second)["generation"] == 7
    with pytest.raises(ValueError, match="no tasks are out"):
        call("merge", result0=first, result1=second)


def test_only_harmless_settings_reach_a_running_population():
    opened = call("open", snapshot=saved("neat"), settings={"seed": 5, "swiss_rounds": 2})
    assert (opened["settings"]["seed"], opened["settings"]["swiss_rounds"]) == (1, 2)
    assert call("configure", settings=PRESETS["demo"])["settings"]["rating_weight"] == 60
    with pytest.raises(ValueError, match="new population"):
        call("configure", settings={"population": 20})


@each_algorithm
def test_an_exported_champion_audits_the_same_when_imported(algorithm):
    call("open", snapshot=saved(algorithm))
    for summary in call("champions")["champions"][:: len(small_run(algorithm).champions) - 1]:
        served = call("champion", generation=summary["generation"])
        assert served["champion"] == summary
        assert call("audit", file=write_champion(champion_from_data(served["data"]))) == served
        assert champion_from_data(served["data"]).algorithm == algorithm


@each_algorithm
def test_pictures_are_small_and_their_links_join_neurons_that_are_drawn(algorithm):
    status = call("open", snapshot=saved(algorithm))
    chart, network = call("history", points=4), champion_from_data(call("champion")["data"]).network
    assert chart["generation"] == [1, 3, 4, 6]
    assert chart == call("history", points=4, snapshot=saved(algorithm))
    assert [sum(sizes) for sizes in zip(*(band["sizes"] for band in chart["species"]))] == [12] * 4
    assert len(json.dumps(status)) < 1000
    if algorithm != "neat":
        picture = json.loads(json.dumps(call("substrate")))
        drawn = [neuron["id"] for sheet in picture["sheets"] for neuron in sheet["neurons"]]
        assert sorted(drawn) == sorted([*range(18), *(neuron[0] for neuron in network.neurons)])
        assert 0 < sum(edge["links"] for edge in picture["graph"]) <= picture["link_count"]
        assert {target < 27 for _, target, _ in picture["links"]} == {True, False}
        assert max(map(abs, picture["pattern"]["values"])) == 1
        area = sum((2 * half) ** 2 for _, _, half in picture["squares"])
        assert area == (0 if algorithm == "hyperneat" else 4)
