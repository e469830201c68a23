"""A run's first population, and each one after it."""

from dataclasses import replace
from typing import Any

from engine.evolution import hunter
from engine.evolution.arrays import Floats
from engine.evolution.encodings import EDITION, encoding_for
from engine.evolution.encodings.base import BreedsBroods
from engine.evolution.gauntlet import Games
from engine.evolution.history import ChampionGenome
from engine.evolution.losses import losses_of, verdicts
from engine.evolution.run import Milestone, Run, rng_for
from engine.evolution.species import first_population, one_by_one, select, speciate

_LEADING_SHARE = 0.2  # of the population, whose losses the hunter presses
_MILESTONE = 0.7  # progress is a fall in losing lines to under this share
_MORE_THAN_ANY = 10_000  # losing lines


def founded(settings: dict[str, Any], champion: ChampionGenome) -> Run:
    encoding = encoding_for(settings["algorithm"], EDITION)
    population = first_population(encoding, settings["population"], 1, rng_for(settings, 0))
    milestone = Milestone(_MORE_THAN_ANY, 0)
    return Run(settings, EDITION, 0, population, hunter.no_pressure(), milestone, (champion,), ())


def bred(run: Run, fitness: Floats, games: Games) -> Run:
    """A population that has stalled is usually tied to a bad opening, so it starts afresh."""
    size, rng = len(fitness), rng_for(run.settings, run.generation)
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
    encoding, genomes = run.encoding, run.population.genomes
    elites, chosen, wanted = select(run.population, fitness)
    parents, (endings, positions) = [genomes[index] for index in chosen], run.pressure
    if isinstance(encoding, BreedsBroods):
        pursuit, losses = encoding.pursuit, losses_of(games, run.pressure, chosen)
        positions = hunter.press_positions(positions, *verdicts(losses), pursuit)
        broods = encoding.broods(parents, losses, wanted, run.settings["activation"], rng)
    else:
        pursuit, broods = hunter.Pursuit(), one_by_one(encoding, parents, wanted, rng)
    leaders = fitness.argsort(kind="stable")[-round(_LEADING_SHARE * size) :]
    endings = hunter.press_endings(run.problem, endings, games.lines[leaders], pursuit)
    return replace(
        run,
        population=speciate(elites, broods, encoding),
        pressure=hunter.Pressure(endings, positions),
        milestone=milestone,
    )
