"""What a move costs in the page with large saves, beside the same move with none."""

import itertools
import json
import tempfile
import threading
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from engine.app.saves import STORAGE_KEY
from engine.players.levels import NAMED_LEVELS
from engine.rules.catalog import all_games

from ..browsers import launch_chromium
from ..serve import SiteServer
from ..site import build

_SIZES = (0, 230_000, 990_000)
# Whole games between friends, so that the moves that write a score are among them.
_TIME_MOVES = """async games => {
  const click = selector => document.querySelector(selector).click();
  let took = 0, moves = 0;
  for (let game = 0; game < games; game++) {
    click("#new-game");
    while (!board.dataset.result) {
      await new Promise(resolve => setTimeout(resolve));
      const began = performance.now();
      click("[data-legal]");
      took += performance.now() - began;
      moves++;
    }
  }
  return took / moves;
}"""


def large_saves(size: int) -> str:
    """Saves of version 1 and of about this size: a score for every slot, and then for slots that
    no game has."""
    levels = [*NAMED_LEVELS, *map(str, range(101))]
    real = (f"{game.key}/{level}" for game in all_games() for level in levels)
    slots = itertools.chain(real, (f"classic/level-{n}" for n in itertools.count()))
    score = {"won": 120, "drawn": 340, "lost": 56, "streak": 7, "best": 89}
    scores, length = {}, 0
    while length < size:
        slot = next(slots)
        scores[slot] = score
        length += len(json.dumps({slot: score}))
    return json.dumps({"version": 1, "scores": scores})


def run(long: bool) -> None:
    rounds = 9 if long else 3
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder))
        with SiteServer(Path(folder), 0) as server, launch_chromium(playwright) as browser:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            times: dict[int, list[float]] = {size: [] for size in _SIZES}
            for _, size in itertools.product(range(rounds), _SIZES):
                times[size].append(_time_a_move(browser, server.address, large_saves(size)))
            server.shutdown()
    print(f"Saves: a move in Chromium, median of {rounds} visits each, taken in turn")
    for size in _SIZES:
        took, ratio = median(times[size]), median(times[size]) / median(times[0])
        print(f"  {size // 1000} KB saved: {took:.1f} ms, {ratio:.2f}x that with none (budget 2)")


def _time_a_move(browser: Browser, url: str, saved: str) -> float:
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(url + "licences.txt")
        page.evaluate("pair => localStorage.setItem(...pair)", [STORAGE_KEY, saved])
        page.goto(url + "?opponent=friend")
        page.locator("html[data-ready][data-painted]").wait_for(state="attached")
        page.evaluate(_TIME_MOVES, 5)  # while the browser optimises the interpreter
        return float(page.evaluate(_TIME_MOVES, 20))
