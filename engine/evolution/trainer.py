"""The one evolution loop. A run is a value, and a generation turns it into the next.

A generation draws its randomness from the seed and its own number. So a run is the same whether or
not it was paused, saved, or evaluated in pieces elsewhere.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from engine.evolution import hunter
from engine.evolution.arrays import Floats, Ints, Rng
from engine.evolution.audit import audit
from engine.evolution.behaviour import WIDTH, behaviour, gaps_of, tables_of
from engine.evolution.encodings import ENCODINGS
from engine.evolution.encodings.base import AnyEncoding
from engine.evolution.gauntlet import POLICIES, Games, play_gauntlet
from engine.evolution.history import ChampionGenome, Record, with_champion, with_record
from engine.evolution.species import Population, first_population, next_population
from engine.evolution.tournament import scaled, tournament_ratings
from engine.evolution.wiring import to_network
from engine.players.champion import Champion
from engine.players.training_settings import GAUNTLET, checked

_VETERANS = 4  # the latest champions, which take part in the tournament
_LEADING_SHARE = 0.2  # of the population, whose losses the hunter presses
_MILESTONE = 0.7  # progress is a fall in losing lines to under this share
_MORE_THAN_ANY = 10_000  # losing lines


class Milestone(NamedTuple):
    """The population's last milestone in losing lines, and when it got there."""

    losing_lines: int
    generation: int


@dataclass(frozen=True, eq=False)
class Run:
    settings: dict[str, Any]
    generation: int  # how many have been judged
    population: Population  # bred, and waiting to be judged
    pressure: Floats  # the hunter's memory
    milestone: Milestone
    champions: tuple[ChampionGenome, ...]  # oldest first; the last is served
    records: tuple[Record, ...]

    @property
    def encoding(self) -> AnyEncoding:
        return ENCODINGS[self.settings["algorithm"]]

    @property
    def champion(self) -> ChampionGenome:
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
    population = first_population(encoding, settings["population"], 1, _rng(settings, 0))
    untrained = audited_genome(settings, 0, population.genomes[0])
    return Run(
        settings,
        0,
        population,
        hunter.no_pressure(),
        Milestone(_MORE_THAN_ANY, 0),
        (untrained,),
        (),
    )


def evaluate(settings: dict[str, Any], genomes: Sequence[Any]) -> Ints:
    """Each genome's behaviour, which depends on nothing but that genome."""
    encoding = ENCODINGS[settings["algorithm"]]
    rows = [behaviour(encoding.decode(genome), settings["activation"]) for genome in genomes]
    return np.array(rows, dtype=np.uint8).reshape(len(genomes), WIDTH)


def advance(run: Run, behaviours: Ints) -> Run:
    """Judges the population by its behaviours, and breeds the next."""
    size = len(behaviours)
    field = np.vstack([behaviours, *(veteran.behaviour for veteran in run.champions[-_VETERANS:])])
    games = play_gauntlet(tables_of(field), [name for name in POLICIES if run.settings[name]])
    fitness = _fitness(run, field, games)
    run = replace(run, generation=run.generation + 1)
    successor = _successor(games, size)
    if successor is not None:
        champion = _audited(run.generation, run.population.genomes[successor], field[successor])
        run = replace(run, champions=with_champion(run.champions, champion))
    run = replace(run, records=with_record(run.records, _record(run, fitness)))
    return _bred(run, fitness, games)


def step(run: Run) -> Run:
    return advance(run, evaluate(run.settings, run.population.genomes))


def timed(run: Run, seconds: float) -> Run:
    """The run with `seconds` of training time added to its latest generation."""
    latest = run.records[-1]._replace(seconds=round(run.seconds + seconds, 3))
    return replace(run, records=(*run.records[:-1], latest))


def audited_genome(settings: dict[str, Any], generation: int, genome: Any) -> ChampionGenome:
    return _audited(generation, genome, evaluate(settings, [genome])[0])


def playable(run: Run, champion: ChampionGenome) -> Champion:
    settings = run.settings
    network = to_network(run.encoding.decode(champion.genome), settings["activation"])
    return Champion(network, settings["algorithm"], settings["seed"], champion.generation)


def _rng(settings: dict[str, Any], generation: int) -> Rng:
    return np.random.default_rng([settings["seed"], generation])


def _audited(generation: int, genome: Any, row: Ints) -> ChampionGenome:
    return ChampionGenome(generation, genome, row.copy(), audit(tables_of(row)))


def _fitness(run: Run, field: Ints, games: Games) -> Floats:
    """For the population, which comes before the veterans in `field`."""
    settings, size = run.settings, run.settings["population"]
    scores = np.zeros(len(field))
    for name in GAUNTLET:
        if settings[name] and name == "hunter":
            scores += settings[name] * hunter.hunter_score(gaps_of(field), run.pressure)
        elif settings[name]:
            scores += settings[name] * games.score(name, settings["draw_value"] / 100)
    scores /= sum(settings[name] for name in GAUNTLET)
    share: float = settings["rating_weight"] / 100
    if not share:
        return scores[:size]
    ratings = tournament_ratings(tables_of(field), scores, settings["swiss_rounds"])
    return share * scaled(ratings[:size]) + (1 - share) * scores[:size]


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


def _bred(run: Run, fitness: Floats, games: Games) -> Run:
    """A population that has stalled is usually tied to a bad opening, so it starts afresh."""
    size, rng = len(fitness), _rng(run.settings, run.generation)
    fewest = int(games.losing_lines()[:size].sum(axis=1).min())
    milestone = run.milestone
    if fewest < _MILESTONE * milestone.losing_lines:
        milestone = Milestone(fewest, run.generation)
    if run.generation - milestone.generation >= run.encoding.patience and milestone.losing_lines:
        return replace(
            run,
            population=first_population(run.encoding, size, run.population.next_name, rng),
            pressure=hunter.no_pressure(),
            milestone=Milestone(_MORE_THAN_ANY, run.generation),
        )
    leaders = fitness.argsort(kind="stable")[-round(_LEADING_SHARE * size) :]
    return replace(
        run,
        population=next_population(run.population, fitness, run.encoding, rng),
        pressure=hunter.press(run.pressure, games.lines[leaders]),
        milestone=milestone,
    )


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
