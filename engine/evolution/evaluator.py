"""Many networks' outputs in all 627 positions, in whole numbers so that every sum is exact."""

from collections.abc import Sequence

import numpy as np

from engine.evolution.arrays import Floats, Ints
from engine.evolution.positions import ENCODED, OPEN
from engine.evolution.wiring import BIAS, FIXED, Wiring, grains
from engine.players.network import CELLS, GRAIN, INPUTS, MAX_VALUE

# The cells of each side in each position, as the bits of a number.
_OWN, _OTHER = (ENCODED.reshape(OPEN, 2, CELLS) @ 2 ** np.arange(CELLS)).T.astype(np.intp)
_RELU_RANGE = np.int32(0), np.int32(MAX_VALUE * GRAIN)
# Signals along links from hidden neurons. Beyond these, a product over all positions is quicker.
_BUSY_NEURON, _BUSY_NETWORK = 60, 1000


def outputs(wirings: Sequence[Wiring], activation: str) -> Ints:
    """In units of 1/GRAIN², by position, cell and network."""
    direct = np.stack([wiring.weights[-CELLS:, :FIXED] for wiring in wirings], axis=1)
    # Even at MAX_WEIGHT these sums fit in 32 bits. With the hidden neurons' they may not.
    totals = _input_sums(direct.reshape(-1, FIXED) * GRAIN**2).astype(np.int64)
    totals = totals.reshape(OPEN, CELLS, len(wirings))
    sizes = [wiring.hidden for wiring in wirings]
    if not any(sizes):
        return totals
    values, rows = _hidden_values(wirings, activation)
    writes = np.concatenate([wiring.weights[-CELLS:, FIXED:] for wiring in wirings], axis=1)
    writes = (writes * GRAIN).astype(np.int64)
    firing = (values.ravel() != 0).nonzero()[0]
    bounds = firing.searchsorted(np.arange(len(values) + 1) * OPEN)
    firings, links = np.diff(bounds)[rows], writes != 0
    networks = np.arange(len(wirings)).repeat(sizes)
    signals = firings * links.sum(axis=0)
    busy = signals > _BUSY_NEURON
    busy &= (np.bincount(networks, signals * busy) > _BUSY_NETWORK)[networks]
    for network in set(networks[busy].tolist()):
        neurons = (busy & (networks == network)).nonzero()[0]
        active = values.take(rows[neurons], axis=0).astype(np.int64)
        totals[:, :, network] += np.einsum("ch,hp->cp", writes[:, neurons], active).T
    # The other neurons' links are visited only where they fire.
    cells, neurons = (links & ~busy).nonzero()
    counts = firings[neurons]
    link = np.arange(len(neurons)).repeat(counts)
    fired = np.arange(len(link)) + (bounds[rows[neurons]] + counts - counts.cumsum())[link]
    places = (firing % OPEN * totals[0].size)[fired] + (cells * len(wirings) + networks[neurons])[
        link
    ]
    np.add.at(totals.ravel(), places, writes[cells, neurons][link] * values.ravel()[firing][fired])
    return totals


def _hidden_values(wirings: Sequence[Wiring], activation: str) -> tuple[Ints, Ints]:
    """Rows of values by position, in units of 1/GRAIN, and the row of each hidden neuron.

    Kin have most of their neurons in common, and those are worked out once.
    """
    reads = np.concatenate([wiring.weights[:-CELLS, :FIXED] for wiring in wirings])
    keys = np.ascontiguousarray(reads, float).view(f"V{8 * FIXED}").ravel().tolist()
    distinct: dict[bytes, int] = {}
    rows = np.array([distinct.setdefault(key, len(distinct)) for key in keys], dtype=np.intp)
    reads = np.frombuffer(b"".join(distinct)).reshape(-1, FIXED)
    sums = np.ascontiguousarray(_input_sums(reads * GRAIN).T)
    deep = sum(wiring.hidden - wiring.layers[1] for wiring in wirings if wiring.hidden)
    values = np.empty((len(sums) + deep, OPEN), dtype=np.int32)
    if activation == "relu":
        sums.clip(*_RELU_RANGE, out=values[: len(sums)])
    else:
        values[: len(sums)] = _activate(activation, sums / GRAIN)
    filled, first = len(sums), 0
    for wiring in wirings:
        own = rows[first : first + wiring.hidden]
        for start, end in zip(wiring.layers[1:], wiring.layers[2:]):
            weights = wiring.weights[start:end, FIXED : FIXED + start]
            read = np.flatnonzero(weights.any(axis=0))
            totals = weights[:, read] @ values.take(own[read], axis=0)
            totals += sums.take(own[start:end], axis=0)
            values[filled : filled + end - start] = _activate(activation, totals / GRAIN)
            own[start:end] = range(filled, filled + end - start)
            filled += end - start
        first += wiring.hidden
    return values, rows


def _input_sums(weights: Floats) -> Ints:
    """The bias plus the weights of the inputs that are on, by position and neuron.

    In the browser NumPy has no fast matrix product, so it is quicker to add up every subset of a
    side's cells, each from a smaller one, and look the positions up.
    """
    by_input = np.ascontiguousarray(weights.T, np.int32)
    own, other = subsets = np.empty((2, 2**CELLS, len(weights)), dtype=np.int32)
    own[0], other[0] = by_input[BIAS], 0
    for cell in range(CELLS):
        known = 2**cell
        step = by_input[cell:INPUTS:CELLS, None]
        np.add(subsets[:, :known], step, out=subsets[:, known : 2 * known])
    sums: Ints = own.take(_OWN, axis=0)
    sums += other.take(_OTHER, axis=0)
    return sums


def _activate(activation: str, totals: Floats) -> Floats:
    if activation == "relu":
        return grains(totals.clip(0.0, float(MAX_VALUE)))
    return grains(np.tanh(totals) if activation == "tanh" else 0.5 + 0.5 * np.tanh(totals / 2))
