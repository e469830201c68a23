"""What a move and the list of games cost in the page with large saves, beside none."""

import itertools
import json
import tempfile
import threading
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from engine.app.saves import archive, history
from engine.app.saves.items import STORAGE_KEY
from engine.players.levels import NAMED_LEVELS
from engine.rules.catalog import all_games
from tictactoe.commands.serve import SiteServer
from tictactoe.resources import build

from ..browsers import launch_chromium

_SIZES = (0, 230_000, 990_000)
_GAMES = (0, 40, 20_000)
_LIST = "?screen=learn&view=games"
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
_STORE_RECORDS = """records => new Promise(resolve => {
  const opening = indexedDB.open("tictactoe", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("records");
  opening.onsuccess = () => {
    const writing = opening.result.transaction("records", "readwrite");
    for (const name in records) writing.objectStore("records").put(records[name], name);
    writing.oncomplete = () => resolve();
  };
})"""
# Notes when the list's summary, which comes with its first page, last changed.
_WATCH_THE_LIST = """new MutationObserver(changes => {
  if (changes.some(({ target }) => target.id === "games-summary")) self.listed = performance.now();
}).observe(document, { childList: true, subtree: true })"""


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


def long_history(count: int) -> tuple[str, dict[str, str]]:
    """The saves and the database's records after that many games, a multiple of 20."""
    game = {"slot": "classic/medium", "moves": "b2,a1,c1,a3,a2,c2,b1,b3,c3", "side": "X"}
    games = [dict(game, result="draw", at=29_000_000 + minute) for minute in range(count)]
    size, index, records = history.GAMES_A_PAGE, archive.Index(), {}
    pages = [games[first : first + size] for first in range(0, count, size)]
    for number, page in enumerate(pages[:-1]):
        records.update(index.add(archive.page_of(archive.mark_of(number, page), page)))
    saves: dict[str, object] = {"version": 1}
    if pages:
        saves |= {"history": {"page": index.pages}, f"history/{index.pages}": {"games": pages[-1]}}
        records.update(index.record())
    return json.dumps(saves), records


def run(long: bool) -> None:
    rounds = 9 if long else 3
    moves: dict[int, list[float]] = {size: [] for size in _SIZES}
    lists: dict[int, list[tuple[float, float, float]]] = {count: [] for count in _GAMES}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder))
        with SiteServer(Path(folder), 0) as server, launch_chromium(playwright) as browser:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            url = server.address
            for _, size in itertools.product(range(rounds), _SIZES):
                with _profile(browser, url, large_saves(size), {}) as context:
                    moves[size].append(_time_a_move(context.pages[0], url))
            for _, count in itertools.product(range(rounds), _GAMES):
                with _profile(browser, url, *long_history(count)) as context:
                    page = context.pages[0]
                    lists[count].append((*_time_the_list(page, url), _time_a_move(page, url)))
            server.shutdown()
    print(f"Saves: in Chromium, median of {rounds} visits each, taken in turn")
    for size in _SIZES:
        print(f"  A move with {size // 1000} KB saved: {_beside(moves[size], moves[0])}")
    for column, what in enumerate(("The list, by its address", "The list, from Learn", "A move")):
        # With no games there is no advice, which the timing from Learn waits for.
        baseline = _GAMES[1] if column == 1 else 0
        for count in _GAMES[_GAMES.index(baseline) :]:
            times, usual = ([row[column] for row in lists[n]] for n in (count, baseline))
            print(f"  {what}, with {count} games: {_beside(times, usual)}")


def _beside(times: list[float], baseline: list[float]) -> str:
    return f"{median(times):.1f} ms, {median(times) / median(baseline):.2f}x the first (budget 2)"


def _profile(browser: Browser, url: str, saved: str, records: dict[str, str]) -> BrowserContext:
    context = browser.new_context(service_workers="block")
    context.add_init_script(_WATCH_THE_LIST)
    page = context.new_page()
    page.goto(url + "licences.txt")
    page.evaluate("pair => localStorage.setItem(...pair)", [STORAGE_KEY, saved])
    page.evaluate(_STORE_RECORDS, records)
    return context


def _time_a_move(page: Page, url: str) -> float:
    page.goto(url + "?opponent=friend")
    page.locator("html[data-ready][data-painted]").wait_for(state="attached")
    page.evaluate(_TIME_MOVES, 5)  # while the browser optimises the interpreter
    return float(page.evaluate(_TIME_MOVES, 20))


def _time_the_list(page: Page, url: str) -> tuple[float, float]:
    """Until its first page is there: from opening its address, and from pressing Your games."""
    summary = page.locator("#games-summary", has_text="games")
    page.goto(url + _LIST)
    summary.wait_for()
    by_address = page.evaluate("listed")
    if not page.locator("#past-game-0").count():
        return by_address, 0
    page.goto(url + "?screen=learn")
    page.locator("#advice").wait_for()
    pressed = page.evaluate(
        "() => [performance.now(), document.querySelector('#all-games').click()][0]"
    )
    summary.wait_for()
    return by_address, page.evaluate("listed") - pressed
