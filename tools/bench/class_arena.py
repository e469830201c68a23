"""A class's round robin in the sandbox, beside a release that ran each bot on CPython."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from engine.features.bots.store import starter

from ..checkout import ROOT
from .releases import source_of

_RELEASE = "abe9b8f"
_SIMPLE = ("random", "win-or-block", "rules-of-thumb")
_ARGUMENTS = ("arena", "--game", "classic", "--games", "2", "--seed", "2026")
# As that release's ./run would, but with these packages, so that no set-up is timed.
_RUN_RELEASE = "from tools import cli; cli.rerun_in_venv = lambda *given: None; cli.main()"


def run(long: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, source_of(_RELEASE) as release:
        bots = [Path(folder, f"bot{number}.py") for number in range(100)]
        for number, bot in enumerate(bots):
            bot.write_text(starter(_SIMPLE[number % len(_SIMPLE)]), encoding="utf-8")
        _measured(["run"], ROOT, bots[:2])  # which builds the sandbox
        before = _measured(["-c", _RUN_RELEASE], release, bots[:30])[0]
        now = _measured(["run"], ROOT, bots[:30])[0]
        print(f"An arena of 30 simple bots, 2 games a pair: {now:.0f} s in the sandbox")
        print(f"  {before:.0f} s at {_RELEASE}, ratio {now / before:.2f} (budget 2)")
        if long and sys.platform == "linux":
            seconds, peak = _measured(["run"], ROOT, bots)
            print(f"  100 bots take {seconds:.0f} s, and at most {peak / 1e9:.2f} GB (budget 4)")


def _measured(start: list[str], folder: Path, bots: list[Path]) -> tuple[float, int]:
    """Its seconds, and the most resident bytes that it and its children had together."""
    command = [sys.executable, *start, *_ARGUMENTS, *map(str, bots)]
    began, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(command, cwd=folder, stdout=output, stderr=output) as arena:
            while arena.poll() is None:
                time.sleep(0.25)
                peak = max(peak, _resident(arena.pid))
        output.seek(0)
        if arena.returncode or b"forfeit" in (text := output.read()) or b"not run" in text:
            raise RuntimeError("the arena did not play every game to its end")
    return time.perf_counter() - began, peak


def _resident(pid: int) -> int:
    """Only Linux tells. Pages that they share are counted for each."""
    try:
        kilobytes = Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[:1]
        children = [file.read_text() for file in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return 0
    own = 1024 * sum(map(int, kilobytes))
    return own + sum(_resident(int(child)) for child in " ".join(children).split())
