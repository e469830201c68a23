"""Keeps a young run beatable by a beginner who plays O.

A person who plays X can leave a mended trick for another opening. One who plays O cannot, and the
first networks to mend their trick mostly open in the centre, where little else works either.
"""

import numpy as np

from engine.evolution.arrays import Floats
from engine.evolution.behaviour import tables_of
from engine.evolution.gauntlet import Games, play_gauntlet
from engine.evolution.ghost import ghost_of
from engine.evolution.run import Run
from engine.evolution.tricks import Wins, tricks_on

_FIRST_LENIENCY = 0.7
_LENIENT_GENERATIONS = 30  # over which it falls to nothing
_KEPT_SHARE = 0.9  # of a beginner's chance against the network that they beat
_EASING_GENERATIONS = 6  # at most, after a trick is mended


def leniency(run: Run, wins: Wins) -> float:
    """Up to what chance of losing to a beginner a network is the fitter for it, after a game."""
    plays_x = bool(wins) and _seat(run, wins) == 1
    if plays_x or run.settings["generations_per_game"] != 1:
        return 0
    return _FIRST_LENIENCY * max(1 - run.generation / _LENIENT_GENERATIONS, 0)


def beginners_chances(run: Run, games: Games, wins: Wins) -> Floats:
    """The blocker's chance against each network, from the latest win's seat or else its worse."""
    by_seat = (games.chances["blocker"] * run.problem.lost).sum(axis=2).round(9)
    chances: Floats = by_seat[:, _seat(run, wins)] if wins else by_seat.min(axis=1)
    return chances


def has_overshot(run: Run, wins: Wins) -> bool:
    """Whether the latest trick was mended just now, and by a far harder network."""
    if not (wins and leniency(run, wins)):
        return False
    recent = sum(run.generation - each.generation < _EASING_GENERATIONS for each in run.champions)
    tables = tables_of(np.array([each.behaviour for each in run.champions[-recent - 1 :]]))
    beaten = tricks_on(run.problem, tables, wins[-1:]).unmended.nonzero()[0]
    if not len(beaten):
        return False
    chances = beginners_chances(run, play_gauntlet(run.problem, tables, ["blocker"]), wins)
    return bool(chances[-1] < min(_KEPT_SHARE * chances[beaten[-1]], leniency(run, wins)))


def _seat(run: Run, wins: Wins) -> int:
    """The network's, in the latest win."""
    return ghost_of(run.problem, tuple(wins[-1])).seat
