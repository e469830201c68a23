"""Fitness: a weighted mix of the gauntlet's scores and the tournament's rating."""

import numpy as np

from engine.evolution import hunter
from engine.evolution.arrays import Floats, Ints
from engine.evolution.behaviour import gaps_of, tables_of
from engine.evolution.gauntlet import Games
from engine.evolution.run import Run
from engine.evolution.tournament import scaled, tournament_ratings
from engine.players.training_settings import GAUNTLET


def fitness_of(run: Run, field: Ints, games: Games) -> Floats:
    """From 0 to 1, for the population, which comes before the veterans in `field`."""
    settings, size = run.settings, run.settings["population"]
    scores = np.zeros(len(field))
    for name in GAUNTLET:
        if settings[name] and name == "hunter":
            scores += settings[name] * hunter.hunter_score(
                run.problem, gaps_of(field), run.pressure
            )
        elif settings[name]:
            scores += settings[name] * games.score(name, settings["draw_value"] / 100)
    scores /= sum(settings[name] for name in GAUNTLET)
    share: float = settings["rating_weight"] / 100
    if not share:
        return scores[:size]
    ratings = tournament_ratings(run.problem, tables_of(field), scores, settings["swiss_rounds"])
    return share * scaled(ratings[:size]) + (1 - share) * scores[:size]
