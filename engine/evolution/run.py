"""A run: a population, its champions and its history. It is a value, never changed once made."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from engine.evolution.arrays import Rng
from engine.evolution.encodings import encoding_for
from engine.evolution.encodings.base import AnyEncoding
from engine.evolution.history import ChampionGenome, Record
from engine.evolution.hunter import Pressure
from engine.evolution.problem import Problem, problem_for
from engine.evolution.species import Population


class Milestone(NamedTuple):
    """The population's last milestone in losing lines, and when it got there."""

    losing_lines: int
    generation: int


@dataclass(frozen=True, eq=False)
class Run:
    settings: dict[str, Any]
    edition: int  # of the algorithm, which fixes what its genomes mean
    generation: int  # how many have been judged
    population: Population  # bred, and waiting to be judged
    pressure: Pressure  # the hunter's memory
    milestone: Milestone
    champions: tuple[ChampionGenome, ...]  # oldest first; the last is served
    records: tuple[Record, ...]

    @property
    def encoding(self) -> AnyEncoding:
        return encoding_for(self.settings["algorithm"], self.edition)

    @property
    def problem(self) -> Problem:
        return problem_for(self.settings["game"])

    @property
    def champion(self) -> ChampionGenome:
        return self.champions[-1]

    @property
    def seconds(self) -> float:
        return self.records[-1].seconds if self.records else 0.0

    @property
    def unbeatable_at(self) -> int | None:
        return next((each.generation for each in self.champions if each.audit.unbeatable), None)


def rng_for(settings: dict[str, Any], generation: int) -> Rng:
    """So a run is the same whether or not it was paused, saved, or evaluated in pieces."""
    return np.random.default_rng([settings["seed"], generation])
