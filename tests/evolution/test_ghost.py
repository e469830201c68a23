"""Ghosts of a person's wins, and what they do to a run."""

import numpy as np
import pytest

from engine.evolution import trainer
from engine.evolution.behaviour import tables_of
from engine.evolution.gauntlet import play_gauntlet
from engine.evolution.ghost import Ghost, ghost_of, loss_chances, mirrors
from engine.evolution.positions import NUMBER, OPEN, POSITIONS
from engine.evolution.problem import problem_for
from engine.evolution.tricks import MENDED, tricks_on
from engine.players import LEARNT_GAMES
from engine.players.audited import untrained
from engine.players.perfect import best_moves
from engine.rules import parse_moves, replay
from engine.rules.symmetry import canonical, symmetries
from tools.bench.learning import no_habit, same_squares, simulate

CLASSIC = problem_for("classic")
FORK = tuple(parse_moves(CLASSIC.game, "a1 b1 b2 c3 a2 a3 c2"))


def perfect_but(*games):
    """A table that plays O's moves in these games, and perfectly elsewhere."""
    table = np.array([best_moves(CLASSIC.game, position)[0] for position in POSITIONS[:OPEN]])
    for moves in (parse_moves(CLASSIC.game, game) for game in games):
        for count in range(1, len(moves), 2):
            image, symmetry = canonical(symmetries(3), replay(CLASSIC.game, moves[:count]))
            table[NUMBER[image]] = symmetry[moves[count]]
    return table


@pytest.mark.parametrize(
    ("game", "chance"),
    [
        ("a1 b1 b2 c3 a2 a3", 1),
        ("a1 b1 b2 c3 a2 c2", 1),  # the other end of the fork
        ("a1 a2 b2 c3 b1 c1", 1),  # in a mirror
        ("a1 b2", 0),
    ],
)
def test_only_a_real_change_escapes_the_ghost(game, chance):
    assert loss_chances(CLASSIC, perfect_but(game)[None], [ghost_of(CLASSIC, FORK)]) == chance


@pytest.mark.parametrize("key", LEARNT_GAMES)
def test_a_ghost_is_followed_as_exactly_as_the_gauntlet(key):
    run = trainer.start({"game": key, "population": 10})
    problem, tables = run.problem, tables_of(trainer.evaluate(run))
    ghosts = [Ghost(seat, problem.policies["blocker"]) for seat in (1, 0, 1)]
    chances = play_gauntlet(problem, tables, ["blocker"]).chances["blocker"]
    expected = (chances * problem.lost).sum(axis=2).T[[1, 0, 1]]
    assert loss_chances(problem, tables, ghosts) == pytest.approx(expected)


def test_a_mirrored_reply_is_told_from_the_same_one_and_from_another():
    tables = np.array([perfect_but(game) for game in ("a1 b1", "a1 a2", "a1 b2")])
    assert mirrors(CLASSIC, tables, FORK).tolist() == [False, True, False]


def test_a_game_that_nobody_won_makes_no_ghost():
    with pytest.raises(ValueError, match="nobody won"):
        ghost_of(CLASSIC, FORK[:-1])


@pytest.mark.parametrize(
    ("key", "seat", "most"),
    [
        ("classic", "X", MENDED),
        ("classic", "O", MENDED),
        ("classic-misere", "O", MENDED),
        ("classic-misere", "X", 0.6),  # where any opening but the centre loses, trick or no trick
    ],
)
def test_a_trick_is_mended_and_stays_so_through_training(key, seat, most):
    run, wins = trainer.start({"game": key}), [untrained("neat", key).losing_line[seat]]

    def chance():
        return tricks_on(run.problem, tables_of(run.champion.behaviour)[None], wins).latest

    assert chance() == 1
    while trainer.is_still_mending(run, wins) and run.generation < 12:
        run = trainer.step(run, wins, after_game=True)
    for _ in range(4):
        assert chance() <= most
        run = trainer.step(run, wins)


@pytest.mark.slow
def test_repeating_a_win_fails_where_a_beginner_still_wins():
    repeats = [simulate({"seed": seed}, "X", same_squares, 3)[0] for seed in (1, 2, 3)]
    again = [now for record in repeats for last, now in zip(record, record[1:]) if last]
    assert sum(again) <= 0.2 * len(again) > 0
    assert sum(sum(simulate({"seed": seed}, "X", no_habit, 5)[0]) for seed in (1, 2, 3)) >= 8
