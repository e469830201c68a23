"""neat-python on CPython: breeding a population, and evaluating each on the 627 positions."""

import time
from pathlib import Path
from typing import Any

import neat

from engine.evolution.positions import EMPTY, ENCODED

_SETTINGS = Path(__file__).with_name("neat-python.ini")
_GENERATIONS = 4
_POSITIONS = [
    (inputs, [cell for cell, is_empty in enumerate(empty) if is_empty])
    for inputs, empty in zip(ENCODED.tolist(), EMPTY.tolist())
]


def seconds_a_generation() -> float:
    kinds = (neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet)
    config = neat.Config(*kinds, neat.DefaultStagnation, str(_SETTINGS))
    population = neat.Population(config, seed=1)
    began = time.process_time()
    population.run(_evaluate, _GENERATIONS)
    return (time.process_time() - began) / _GENERATIONS


def _evaluate(genomes: list[tuple[int, Any]], config: Any) -> None:
    """It plays no games: its fitness is merely something to select on."""
    for _, genome in genomes:
        network = neat.nn.FeedForwardNetwork.create(genome, config)
        moves = [
            max(empty, key=network.activate(inputs).__getitem__) for inputs, empty in _POSITIONS
        ]
        genome.fitness = moves.count(4) / len(moves)
