"""The one evolution loop. A generation turns a run into the next."""

from dataclasses import replace

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.behaviour import behaviours_of, tables_of
from engine.evolution.breeding import bred, founded
from engine.evolution.crowning import crowned, first_champion, successor
from engine.evolution.fitness import fitness_of
from engine.evolution.gauntlet import play_gauntlet
from engine.evolution.history import ChampionGenome, Record, with_champion, with_record
from engine.evolution.problem import OPPONENTS, problem_for
from engine.evolution.run import Run
from engine.evolution.wiring import to_network
from engine.players.audited import untrained
from engine.players.champion import Champion
from engine.players.training_settings import checked

_VETERANS = 4  # the latest champions, which take part in the tournament


def start(changes: object) -> Run:
    """A new run with these changes to the default settings."""
    settings = checked(changes)
    return founded(settings, first_champion(problem_for(settings["game"])))


def evaluate(run: Run) -> Ints:
    return behaviours_of(run.encoding, run.settings["activation"], run.population.genomes)


def advance(run: Run, behaviours: Ints) -> Run:
    """Judges the population by its behaviours, and breeds the next."""
    field = np.vstack([behaviours, *(veteran.behaviour for veteran in run.champions[-_VETERANS:])])
    opponents = [name for name in OPPONENTS if run.settings[name]]
    games = play_gauntlet(run.problem, tables_of(field), opponents)
    fitness = fitness_of(run, field, games)
    run = replace(run, generation=run.generation + 1)
    heir = successor(games, len(behaviours))
    if heir is not None:
        champion = crowned(run.problem, run.generation, run.population.genomes[heir], field[heir])
        run = replace(run, champions=with_champion(run.champions, champion))
    run = replace(run, records=with_record(run.records, _record(run, fitness)))
    return bred(run, fitness, games)


def step(run: Run) -> Run:
    return advance(run, evaluate(run))


def timed(run: Run, seconds: float) -> Run:
    """The run with `seconds` of training time added to its latest generation."""
    latest = run.records[-1]._replace(seconds=round(run.seconds + seconds, 3))
    return replace(run, records=(*run.records[:-1], latest))


def playable(run: Run, champion: ChampionGenome) -> Champion:
    algorithm, game = run.settings["algorithm"], run.settings["game"]
    if champion.genome is None:
        return untrained(algorithm, game).champion
    wiring = run.encoding.decode(champion.genome)
    network = to_network(wiring, run.settings["activation"], game)
    return Champion(network, algorithm, run.settings["seed"], champion.generation)


def _record(run: Run, fitness: Floats) -> Record:
    strength = run.champion.audit
    return Record(
        generation=run.generation,
        seconds=run.seconds,
        best_fitness=round(float(fitness.max()), 4),
        mean_fitness=round(float(fitness.mean()), 4),
        losing_lines=sum(strength.losing_lines),
        loss_chance=round(sum(strength.loss_chance) / 2, 6),
        rating=strength.rating,
        species=[[species.name, len(species.members)] for species in run.population.species],
    )
