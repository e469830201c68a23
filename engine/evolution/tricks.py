"""What a person's wins do to a generation: to its fitness, and to who may be crowned."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from engine.evolution.arrays import Flags, Floats, Ints
from engine.evolution.ghost import ghost_of, loss_chances, mirrors
from engine.evolution.problem import Problem

Wins = Sequence[Sequence[int]]  # each a whole game's moves, oldest first

MENDED = 0.13  # the chance of losing to the latest ghost, up to which its trick is mended
_WORKS = 0.6  # the chance from which an older trick works again
_OLDER_WEIGHT = 0.3  # of all the older ghosts together, where the latest has 1
_SHARE = 0.02  # of fitness


@dataclass(frozen=True)
class Tricks:
    """How a field of networks fares against the ghosts. The served champion is last in it."""

    latest: Floats  # each one's chance of losing to the latest ghost
    older: Floats  # and to the others, by ghost and network
    mirrored: Flags  # which reply to the latest with a mirror image of the loser's move

    @property
    def unmended(self) -> Floats:
        """How far each is from having mended the latest trick."""
        gaps: Floats = np.maximum(self.latest - MENDED, 0).round(9)
        return gaps

    @property
    def working(self) -> Ints:
        """How many of the older tricks work on each."""
        counts: Ints = (self.older >= _WORKS).sum(axis=0)
        return counts

    @property
    def relapsed(self) -> Flags:
        """Which fall for a trick that the champion has learnt."""
        reopens = (self.unmended > 0) & (self.unmended[-1] == 0)
        working = self.working + (self.latest >= _WORKS)
        relapsed: Flags = reopens | (working > working[-1])
        return relapsed

    def mixed_into(self, fitness: Floats, is_mending: bool) -> Floats:
        """While mending, the ghosts are all that counts: any more would outgrow a beginner."""
        older = self.older.sum(axis=0) / max(len(self.older), 1)
        scores: Floats = 1 - (self.latest + _OLDER_WEIGHT * older)[: len(fitness)] / (
            1 + _OLDER_WEIGHT
        )
        return scores if is_mending else fitness - _SHARE * fitness * (1 - scores)


def tricks_on(problem: Problem, tables: Ints, wins: Wins) -> Tricks:
    losses = loss_chances(problem, tables, [ghost_of(problem, tuple(moves)) for moves in wins])
    if not wins:
        return Tricks(np.zeros(len(tables)), losses, np.zeros(len(tables), dtype=bool))
    return Tricks(losses[-1], losses[:-1], mirrors(problem, tables, wins[-1]))
