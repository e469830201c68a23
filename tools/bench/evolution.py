"""How strong the evolved opponent gets, by exact audit, beside the demo's published results."""

from collections.abc import Iterable
from functools import cache
from statistics import mean, median
from typing import Any

import numpy as np

from engine.evolution import trainer
from engine.evolution.behaviour import tables_of
from engine.evolution.gauntlet import play_gauntlet
from engine.evolution.history import ChampionGenome
from engine.evolution.problem import problem_for
from engine.players.training_settings import DEFAULTS, GAUNTLET, PRESETS

SEEDS = range(2001, 2011)  # never used in tuning
_DEMO_AT_50 = {"hyperneat": "16%", "es-hyperneat": "17%", "des-hyperneat": "40%"}
_MIXES: dict[str, dict[str, Any]] = {
    "default": {},
    "hunter alone": dict.fromkeys(GAUNTLET, 0) | {"hunter": 100, "rating_weight": 0},
    "demo preset (0.6/0.4)": PRESETS["demo"],
}
_GAMES = (1, 2, 3, 6, 12, 18, 24, 36)


def run(long: bool) -> None:
    neat_to_zero(SEEDS if long else SEEDS[:3])
    learning_curve(SEEDS if long else SEEDS[:3])
    fitness_mixes(SEEDS[:5] if long else SEEDS[:1], 200)
    for algorithm in _DEMO_AT_50:
        other_algorithm(
            algorithm, SEEDS[:5] if long else SEEDS[:1], (50, 200, 500, 1000) if long else (50,)
        )


def neat_to_zero(seeds: range) -> None:
    reached = [_proven_at(champions("neat", seed, 500)) for seed in seeds]
    print(f"NEAT, seeds {seeds[0]} to {seeds[-1]}: generations to zero losing lines")
    print("  " + ", ".join(f"{at:.0f}" if at <= 500 else "not by 500" for at in reached))
    print(f"  {sum(at <= 500 for at in reached)} of {len(seeds)}, median {median(reached):g}")
    print("  The demo: no unbeatable champion in three runs of up to 500 generations")


def fitness_mixes(seeds: range, generations: int) -> None:
    print(f"NEAT by fitness mix, median of {len(seeds)} seeds at generation {generations}")
    for mix in _MIXES:
        served = [champions("neat", seed, generations, mix)[-1] for seed in seeds]
        lines = [sum(champion.audit.losing_lines) for champion in served]
        print(
            f"  {mix}: {median(lines):g} losing lines, loses {_median_loss(served):.2%} "
            f"to a random mover, {lines.count(0)} unbeatable"
        )


def other_algorithm(algorithm: str, seeds: range, stops: tuple[int, ...]) -> None:
    print(f"{algorithm}, median of {len(seeds)} seeds (the demo: {_DEMO_AT_50[algorithm]} at 50)")
    for stop in stops:
        served = [champions(algorithm, seed, stop)[-1] for seed in seeds]
        lines = [sum(champion.audit.losing_lines) for champion in served]
        print(
            f"  generation {stop}: loses {_median_loss(served):.2%} to a random mover; "
            f"{lines.count(0)} unbeatable; losing lines {lines}",
            flush=True,
        )


def learning_curve(seeds: range) -> None:
    """The casual player is win-or-block: it sees one move ahead, and never plans a fork."""
    print(f"A casual player's chance of winning game N, both seats, mean of {len(seeds)} seeds")
    print("  generations a game" + "".join(f"{game:>6}" for game in _GAMES))
    for pace in (1, 2, 3, 5, 10):
        chances = [
            mean(_casual_win(champions("neat", seed, pace * (game - 1))[-1]) for seed in seeds)
            for game in _GAMES
        ]
        label = f"{pace} (default)" if pace == DEFAULTS["generations_per_game"] else str(pace)
        print(f"  {label:<18}" + "".join(f"{chance:>6.0%}" for chance in chances))


class _Lineage:
    """A run that is trained only as far as it is asked about, and forgets no champion."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.run = trainer.start(settings)
        self.served = [self.run.champion]

    def until(self, generation: int) -> list[ChampionGenome]:
        while self.run.generation < generation and not self.run.champion.audit.unbeatable:
            self.run = trainer.step(self.run)
            self.served.append(self.run.champion)
        return self.served[: generation + 1]


@cache
def _lineage(algorithm: str, seed: int, mix: str) -> _Lineage:
    return _Lineage({**_MIXES[mix], "algorithm": algorithm, "seed": seed})


def champions(
    algorithm: str, seed: int, generation: int, mix: str = "default"
) -> list[ChampionGenome]:
    """The champion served in each generation, up to that one or to the first that cannot lose."""
    return _lineage(algorithm, seed, mix).until(generation)


def _proven_at(served: list[ChampionGenome]) -> float:
    return served[-1].generation if served[-1].audit.unbeatable else np.inf


def _median_loss(served: Iterable[ChampionGenome]) -> float:
    return median(mean(champion.audit.loss_chance) for champion in served)


def _casual_win(champion: ChampionGenome) -> float:
    games = play_gauntlet(problem_for("classic"), tables_of(champion.behaviour)[None], ["blocker"])
    return float((games.chances["blocker"] * games.problem.lost).sum() / 2)
