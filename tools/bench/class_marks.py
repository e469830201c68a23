"""Marking a class, beside marking one of its bots from a cold start."""

import csv
import sys
import tempfile
from pathlib import Path
from statistics import mean

from engine.features.bots.store import starter

from ..checkout import ROOT
from .measuring import Measured, measured

_KINDS = ("random", "win-or-block", "rules-of-thumb", "minimax", "matchboxes")


def run(long: bool) -> None:
    _marked([0])  # which builds the sandbox
    rounds = 3 if long else 1
    one = mean(_marked([number]).seconds for number in range(rounds * len(_KINDS)))
    small = _marked(list(range(30)))
    print(f"Marking one bot from a cold start: {one:.1f} s, the mean of {len(_KINDS)} kinds")
    print(f"  30 take {small.seconds:.0f} s, ratio {small.seconds / one:.1f} (budget 15)")
    if sys.platform == "linux":
        print(f"  and at most {small.peak / 1e6:.0f} MB")
    if long:
        large = _marked(list(range(300)))
        ratio = large.seconds / small.seconds
        print(f"  300 take {large.seconds:.0f} s, ratio to 30 {ratio:.1f} (budget 12)")
        if sys.platform == "linux":
            print(f"  and at most {large.peak / 1e6:.0f} MB, ratio {large.peak / small.peak:.2f}")


def _marked(numbers: list[int]) -> Measured:
    """The kinds take turns. No two files have the same code, so no cache could help."""
    with tempfile.TemporaryDirectory() as folder:
        handins, marks = Path(folder, "class"), Path(folder, "marks.csv")
        handins.mkdir()
        for number in numbers:
            source = starter(_KINDS[number % len(_KINDS)]) + f"\n\nSTUDENT = {number}\n"
            (handins / f"student{number}.py").write_text(source, encoding="utf-8")
        result = measured(["run", "grade", "--csv", str(marks), str(handins)], ROOT)
        rows = csv.DictReader(marks.read_text(encoding="utf-8-sig").splitlines())
        if [(row["runs"], row["legal"]) for row in rows] != [("100", "100")] * len(numbers):
            raise RuntimeError("not every bot was marked to the end")
    return result
