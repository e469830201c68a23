"""The one evolution loop. A run is a value, and a generation turns it into the next.

A generation draws its randomness from the seed and its own number. So a run is the same whether or
not it was paused, saved, or evaluated in pieces elsewhere.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from engine.evolution import hunter
from engine.evolution.arrays import Floats, Ints, Rng
from engine.evolution.audit import audit
from engine.evolution.encodings import ENCODINGS
from engine.evolution.encodings.base import AnyEncoding
from engine.evolution.gauntlet import POLICIES, Games, play_gauntlet
from engine.evolution.history import Crowned, Record, with_champion, with_record
from engine.evolution.positions import OPEN
from engine.evolution.species import Population, first_population, next_population
from engine.evolution.tournament import scaled, tournament_ratings
from engine.evolution.wiring import move_table, to_network
from engine.players.champion import Champion
from engine.players.training_settings import GAUNTLET, checked

_VETERANS = 4  # the latest champions, which take part in the tournament


@dataclass(frozen=True, eq=False)
class Run:
    settings: dict[str, Any]
    generation: int  # how many have been judged
    population: Population  # bred, and waiting to be judged
    pressure: Floats  # the hunter's memory
    champions: tuple[Crowned, ...]  # oldest first; the last is served
    records: tuple[Record, ...]

    @property
    def encoding(self) -> AnyEncoding:
        return ENCODINGS[self.settings["algorithm"]]

    @property
    def champion(self) -> Crowned:
        return self.champions[-1]

    @property
    def seconds(self) -> float:
        return self.records[-1].seconds if self.records else 0.0

    @property
    def unbeatable_at(self) -> int | None:
        return next((each.generation for each in self.champions if each.audit.unbeatable), None)


def start(changes: object) -> Run:
    """A new run with these changes to the default settings. Its champion is a random genome."""
    settings = checked(changes)
    encoding = ENCODINGS[settings["algorithm"]]
    population = first_population(encoding, settings["population"], _rng(settings, 0))
    untrained = crown(settings, 0, population.genomes[0])
    return Run(settings, 0, population, hunter.no_pressure(), (untrained,), ())


def evaluate(settings: dict[str, Any], genomes: Sequence[Any]) -> Ints:
    """Each genome's table of moves, which depends on nothing but that genome."""
    encoding = ENCODINGS[settings["algorithm"]]
    tables = [move_table(encoding.decode(genome), settings["activation"]) for genome in genomes]
    return np.array(tables, dtype=np.uint8).reshape(len(genomes), OPEN)


def advance(run: Run, tables: Ints) -> Run:
    """Judges the population by its tables, and breeds the next."""
    settings, generation, size = run.settings, run.generation + 1, len(tables)
    field = np.vstack([tables, *(veteran.table for veteran in run.champions[-_VETERANS:])])
    games = play_gauntlet(field, [name for name in POLICIES if settings[name]])
    fitness = _gauntlet_scores(run, games)
    if settings["rating_weight"]:
        ratings = tournament_ratings(field, fitness, settings["swiss_rounds"])
        share = settings["rating_weight"] / 100
        fitness = share * scaled(ratings[:size]) + (1 - share) * fitness[:size]
    fitness = fitness[:size]

    champions = run.champions
    successor = _successor(games, size)
    if successor is not None:
        genome, table = run.population.genomes[successor], tables[successor].copy()
        champions = with_champion(champions, Crowned(generation, genome, table, audit(table)))
    strength = champions[-1].audit
    record = Record(
        generation=generation,
        seconds=run.seconds,
        best_fitness=round(float(fitness.max()), 4),
        mean_fitness=round(float(fitness.mean()), 4),
        losing_lines=sum(strength.losing_lines),
        loss_chance=round(sum(strength.loss_chance) / 2, 6),
        rating=strength.rating,
        species=[[species.name, len(species.members)] for species in run.population.species],
    )
    return Run(
        settings,
        generation,
        next_population(run.population, fitness, run.encoding, _rng(settings, generation)),
        hunter.press(run.pressure, games.lines[fitness.argmax()]),
        champions,
        with_record(run.records, record),
    )


def step(run: Run) -> Run:
    return advance(run, evaluate(run.settings, run.population.genomes))


def timed(run: Run, seconds: float) -> Run:
    """The run with `seconds` of training time added to its latest generation."""
    latest = run.records[-1]._replace(seconds=round(run.seconds + seconds, 3))
    return replace(run, records=(*run.records[:-1], latest))


def crown(settings: dict[str, Any], generation: int, genome: Any) -> Crowned:
    table = evaluate(settings, [genome])[0]
    return Crowned(generation, genome, table, audit(table))


def playable(run: Run, crowned: Crowned) -> Champion:
    settings = run.settings
    network = to_network(run.encoding.decode(crowned.genome), settings["activation"])
    return Champion(network, settings["algorithm"], settings["seed"], crowned.generation)


def _rng(settings: dict[str, Any], generation: int) -> Rng:
    return np.random.default_rng([settings["seed"], generation])


def _gauntlet_scores(run: Run, games: Games) -> Floats:
    weights = {name: run.settings[name] for name in GAUNTLET if run.settings[name]}
    scores = np.zeros(len(games.lines))
    for name, weight in weights.items():
        if name == "hunter":
            scores += weight * hunter.hunter_score(games.lines, run.pressure)
        else:
            scores += weight * games.score(name, run.settings["draw_value"] / 100)
    return scores / float(sum(weights.values()))


def _successor(games: Games, size: int) -> int | None:
    """The best network that improves on the served champion, which is last in `games`.

    It may have neither more losing lines nor a higher chance of losing. If level on both, it must
    beat a random mover more often.
    """
    merits = list(
        zip(
            games.losing_lines().sum(axis=1).tolist(),
            games.against_random(-1).sum(axis=1).round(9).tolist(),
            (-games.against_random(1).sum(axis=1)).round(9).tolist(),
        )
    )
    served = merits[-1]
    better = [i for i in range(size) if merits[i] < served and merits[i][1] <= served[1]]
    return min(better, key=merits.__getitem__, default=None)
