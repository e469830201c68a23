"""What a run remembers of its past, pruned to a fixed size."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.evolution.arrays import Ints
from engine.evolution.audit import Audit

MAX_RECORDS = 256
MAX_CHAMPIONS = 24


class Record(NamedTuple):
    """One generation. Strength is that of the champion then being served."""

    generation: int
    seconds: float  # of training, since the run began
    best_fitness: float
    mean_fitness: float
    losing_lines: int
    loss_chance: float
    rating: int
    species: list[list[int]]  # name and size


@dataclass(frozen=True, eq=False)
class ChampionGenome:
    """A genome that became the served champion."""

    generation: int
    genome: Any  # None for generation 0, which was not bred
    behaviour: Ints
    audit: Audit
    milestones: tuple[str, ...]


def with_record(records: tuple[Record, ...], latest: Record) -> tuple[Record, ...]:
    """Keeps the first, the latest, and every nth generation, where n doubles as the run grows."""
    stride = 1
    while latest.generation > stride * (MAX_RECORDS - 2):
        stride *= 2
    return (*(record for record in records if (record.generation - 1) % stride == 0), latest)


def with_champion(
    champions: tuple[ChampionGenome, ...], latest: ChampionGenome
) -> tuple[ChampionGenome, ...]:
    """When full, drops the one whose neighbours are closest in age.

    The first, the latest and the first to reach each milestone always stay.
    """
    kept = [*champions, latest]
    if len(kept) > MAX_CHAMPIONS:
        ages = [math.log(champion.generation + 2) for champion in kept]
        firsts = {name: c for c in reversed(kept) for name in c.milestones}.values()
        spare = [index for index in range(1, len(kept) - 1) if kept[index] not in firsts]
        del kept[min(spare, key=lambda index: ages[index + 1] - ages[index - 1])]
    return tuple(kept)
