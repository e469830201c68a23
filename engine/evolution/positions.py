"""The numbered positions of `engine/learning/positions.py`, as arrays."""

import numpy as np

from engine.learning.positions import CHILDREN
from engine.learning.positions import OPEN as OPEN
from engine.learning.positions import POSITIONS as POSITIONS
from engine.players.network import encode
from engine.rules.game import count_bits

NUMBER: dict[tuple[int, ...], int] = {position: at for at, position in enumerate(POSITIONS)}
STONES = np.array([count_bits(mine | theirs) for mine, theirs in POSITIONS])

# The position after each move, or -1 where the cell is taken.
CHILD = np.array(CHILDREN)
EMPTY = CHILD >= 0
ENCODED = np.array([encode(position) for position in POSITIONS[:OPEN]], dtype=np.float64)
ENDINGS = len(POSITIONS) - OPEN
