"""The one evolution loop. A generation turns a run into the next."""

from dataclasses import replace

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.behaviour import behaviours_of, tables_of
from engine.evolution.breeding import bred, founded
from engine.evolution.crowning import (
    best_successor,
    crowned,
    easier_successor,
    first_champion,
    gentlest_successor,
)
from engine.evolution.fitness import fitness_of
from engine.evolution.gauntlet import play_gauntlet
from engine.evolution.history import ChampionGenome, Record, with_champion, with_record
from engine.evolution.leniency import beginners_chances, has_overshot, leniency
from engine.evolution.problem import OPPONENTS, problem_for
from engine.evolution.run import Run
from engine.evolution.tricks import Wins, tricks_on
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


def advance(run: Run, behaviours: Ints, wins: Wins = (), after_game: bool = False) -> Run:
    """Judges the population by its behaviours, and breeds the next.

    `wins` are a person's. A generation that follows their game first mends the latest of those.
    """
    field = np.vstack([behaviours, *(veteran.behaviour for veteran in run.champions[-_VETERANS:])])
    tricks = tricks_on(run.problem, tables_of(field), wins)
    is_mending = after_game and bool(tricks.unmended[-1])
    is_easing = after_game and not is_mending and has_overshot(run, wins)
    is_gentle = is_mending or (after_game and run.settings["generations_per_game"] == 1)
    opponents = [n for n in OPPONENTS if run.settings[n] or (is_gentle and n == "blocker")]
    games = play_gauntlet(run.problem, tables_of(field), opponents)
    fitness = fitness_of(run, field, games)
    run = replace(run, generation=run.generation + 1)
    size, merit = len(behaviours), tricks.mixed_into(fitness, is_mending or is_easing)
    if is_gentle:
        chances, most = beginners_chances(run, games, wins), leniency(run, wins)
        merit = merit + np.minimum(chances[:size], most)
        if is_easing:
            heir = easier_successor(tricks, size, chances)
        else:
            heir = gentlest_successor(games, tricks, size, chances, is_lenient=most > 0)
    else:
        heir = best_successor(games, tricks, size)
    if heir is not None:
        champion = crowned(run.problem, run.generation, run.population.genomes[heir], field[heir])
        run = replace(run, champions=with_champion(run.champions, champion))
    run = replace(run, records=with_record(run.records, _record(run, fitness)))
    return bred(run, merit, games)


def step(run: Run, wins: Wins = (), after_game: bool = False) -> Run:
    return advance(run, evaluate(run), wins, after_game)


def is_still_mending(run: Run, wins: Wins) -> bool:
    """Whether the champion has yet to mend the last of a person's wins, or overshot in doing so."""
    tricks = tricks_on(run.problem, tables_of(run.champion.behaviour)[None], wins[-1:])
    return bool(tricks.unmended) or has_overshot(run, wins)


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
