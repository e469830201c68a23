"""A few generations that are thrown away, so that no run is timed on a cold interpreter.

The first ones import modules and fill tables, and in a browser they run on code that is not yet
optimised. That would make whichever settings were tried first look the slowest.
"""

from functools import cache
from typing import Any

from engine.evolution import trainer
from engine.players.training_settings import GAUNTLET, MAX_SEED

_GENERATIONS = 4
_SETTINGS = {"population": 30, "seed": MAX_SEED} | dict.fromkeys(GAUNTLET, 1)


def warm_up(settings: dict[str, Any]) -> None:
    """Does nothing the second time."""
    _breed(settings["game"], settings["algorithm"], settings["activation"])


@cache
def _breed(game: str, algorithm: str, activation: str) -> None:
    run = trainer.start(
        _SETTINGS | {"game": game, "algorithm": algorithm, "activation": activation}
    )
    for _generation in range(_GENERATIONS):
        run = trainer.step(run)
