"""Runs that depend only on their settings, on every core."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

SEEDS = range(4001, 4021)  # never used in tuning

Settings = dict[str, Any]
T = TypeVar("T")


def on_each(measure: Callable[[Settings], T], settings: Settings, seeds: range) -> list[T]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(measure, [{**settings, "seed": seed} for seed in seeds]))
