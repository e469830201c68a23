"""Makes a bot's chance follow from one seed, even where it asks for a generator with none."""

import random
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

_seeds = random.Random()  # in the place of the system's entropy
_seed_generator = random.Random.seed


def _seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
    _seed_generator(generator, _seeds.getrandbits(64) if a is None else a, version)


def repeatable_chance(with_numpy: bool) -> Callable[[int], None]:
    """Changes this interpreter for good. Gives a function that seeds everything in it."""
    numpy_random: Any = None
    random.Random.seed = _seed  # type: ignore[assignment, method-assign]
    random.seed = random.Random.seed.__get__(random.random.__self__)  # type: ignore[attr-defined]
    with suppress(ImportError):  # the bot then meets that itself, on its own line
        if with_numpy:
            numpy_random = import_module("numpy.random")
            numpy_random.bit_generator.randbits = _seeds.getrandbits

    def reseed(seed: int) -> None:
        random.seed(seed)
        _seeds.seed(seed ^ 1 << 64)
        if numpy_random:
            numpy_random.seed(seed % 2**32)

    return reseed
