"""A young run stays beatable by a beginner who plays O, and still mends their tricks."""

from dataclasses import replace

import pytest

from engine.evolution import trainer
from engine.evolution.behaviour import tables_of
from engine.evolution.gauntlet import play_gauntlet
from engine.evolution.leniency import beginners_chances, has_overshot, leniency
from engine.evolution.tricks import tricks_on
from engine.features.training.goal import EXTRA_GENERATIONS
from engine.players.audited import untrained
from tests.support.evolution import small_run
from tools.bench.learning import no_habit, simulate

# By the person's seat. A losing line is listed under the network's.
WIN_AS = dict(zip("OX", map(untrained("neat", "classic").losing_line.get, "XO")))


def test_it_is_only_for_a_young_run_at_the_default_pace_unless_the_person_wins_as_x():
    run, as_o = small_run("neat"), [WIN_AS["X"], WIN_AS["O"]]
    assert leniency(run, as_o) == leniency(run, []) > leniency(replace(run, generation=9), as_o) > 0
    assert leniency(run, as_o[::-1]) == 0
    assert leniency(replace(run, generation=30), as_o) == 0
    assert leniency(replace(run, settings=run.settings | {"generations_per_game": 2}), as_o) == 0


def test_a_beginners_chance_is_from_the_seat_of_their_latest_win():
    run = trainer.start({"population": 10})
    games = play_gauntlet(run.problem, tables_of(run.champion.behaviour)[None], ["blocker"])
    chances = [
        beginners_chances(run, games, wins)[0] for wins in ([WIN_AS["X"]], [WIN_AS["O"]], [])
    ]
    assert chances == pytest.approx([0.97, 0.69, 0.69], abs=0.01)


def test_a_mend_that_overshoots_is_eased_and_the_trick_stays_mended():
    wins, gains = [WIN_AS["O"]], []
    for seed in (1, 2, 3):
        run, chances = trainer.start({"seed": seed}), []
        while trainer.is_still_mending(run, wins):
            run = trainer.step(run, wins, after_game=True)
            table = tables_of(run.champion.behaviour)[None]
            if chances or not tricks_on(run.problem, table, wins).unmended:
                assert not tricks_on(run.problem, table, wins).unmended
                games = play_gauntlet(run.problem, table, ["blocker"])
                chances.append(beginners_chances(run, games, wins)[0])
            assert run.generation <= EXTRA_GENERATIONS
        gains.append(chances[-1] - chances[0])
    assert max(gains) > 0.2


def test_a_champion_that_train_made_long_after_the_win_is_not_eased():
    run, wins = trainer.start({}), [WIN_AS["O"]]
    for _ in range(10):
        run = trainer.step(run, wins)
    assert leniency(run, wins) and not has_overshot(run, wins)


@pytest.mark.slow
def test_a_beginner_as_o_wins_about_half_of_the_first_five_games():
    assert sum(sum(simulate({"seed": seed}, "O", no_habit, 5)[0]) for seed in range(1, 5)) >= 9
