"""A class's round robin in the sandbox, beside a release that ran each bot on CPython."""

import sys
import tempfile
from pathlib import Path

from ..checkout import ROOT
from .measuring import Measured, measured
from .releases import source_of, starter_in

_RELEASE = "abe9b8f"
_SIMPLE = ("random", "win-or-block", "rules-of-thumb")
_ARGUMENTS = ("arena", "--game", "classic", "--games", "2", "--seed", "2026")
# As that release's ./run would, but with these packages, so that no set-up is timed.
_RUN_RELEASE = "from tools import cli; cli.rerun_in_venv = lambda *given: None; cli.main()"


def run(long: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, source_of(_RELEASE) as release:
        bots = [Path(folder, f"bot{number}.py") for number in range(100)]
        for number, bot in enumerate(bots):
            bot.write_text(starter_in(release, _SIMPLE[number % len(_SIMPLE)]), encoding="utf-8")
        _measured(["run"], ROOT, bots[:2])  # which builds the sandbox
        before = _measured(["-c", _RUN_RELEASE], release, bots[:30]).seconds
        now = _measured(["run"], ROOT, bots[:30]).seconds
        print(f"An arena of 30 simple bots, 2 games a pair: {now:.0f} s in the sandbox")
        print(f"  {before:.0f} s at {_RELEASE}, ratio {now / before:.2f} (budget 2)")
        if long and sys.platform == "linux":
            seconds, peak, _ = _measured(["run"], ROOT, bots)
            print(f"  100 bots take {seconds:.0f} s, and at most {peak / 1e9:.2f} GB (budget 4)")


def _measured(start: list[str], folder: Path, bots: list[Path]) -> Measured:
    arena = measured([*start, *_ARGUMENTS, *map(str, bots)], folder)
    if "forfeit" in arena.output or "not run" in arena.output:
        raise RuntimeError("the arena did not play every game to its end")
    return arena
