"""Which part of a champion carries its play: the hidden neurons, or the direct links."""

from dataclasses import replace
from typing import NamedTuple

from engine.evolution.audit import audit
from engine.evolution.behaviour import behaviour, tables_of
from engine.evolution.run import Run
from engine.evolution.wiring import FIXED
from engine.players.network import CELLS, INPUTS


class Ablation(NamedTuple):
    """Losing lines, over both seats."""

    whole: int
    without_hidden: int
    without_direct: int  # links from an input straight to an output


def ablation(run: Run) -> Ablation:
    """Of the served champion. The outputs keep their biases throughout."""
    if run.champion.genome is None:
        raise ValueError("the run has no evolved champion yet")
    wiring = run.encoding.decode(run.champion.genome)

    def losing_lines(cut: slice) -> int:
        weights = wiring.weights.copy()
        weights[-CELLS:, cut] = 0
        row = behaviour(replace(wiring, weights=weights), run.settings["activation"])
        return sum(audit(run.problem, tables_of(row)).losing_lines)

    return Ablation(
        whole=losing_lines(slice(0)),
        without_hidden=losing_lines(slice(FIXED, None)),
        without_direct=losing_lines(slice(INPUTS)),
    )
