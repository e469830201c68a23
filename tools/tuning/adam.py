"""Adam (Kingma and Ba, 2015), which sizes each weight's step by that weight's recent slopes."""

import numpy as np

from .tables import Array


class Adam:
    def __init__(self, weights: Array) -> None:
        self._momentum, self._variance = np.zeros_like(weights), np.zeros_like(weights)
        self._steps = 0

    def step(self, slope: Array) -> Array:
        """What to take from the weights, at a rate of 1."""
        self._steps += 1
        self._momentum += 0.1 * (slope - self._momentum)
        self._variance += 0.002 * (slope * slope - self._variance)
        spread: Array = np.sqrt(self._variance / (1 - 0.998**self._steps)) + 1e-3
        return self._momentum / spread
