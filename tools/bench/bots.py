"""Playouts, the arena and marks of a class, and the checks in the page beside those on CPython."""

import json
import tempfile
import threading
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from engine.app.saves.items import STORAGE_KEY
from engine.bots.client import Bot
from engine.bots.forfeit import PATIENT_SECONDS
from engine.features.bots.store import starter
from engine.rules import make_game
from engine.rules.match import Match
from tictactoe.commands.serve import SiteServer
from tictactoe.players.entrants import Venue, wait
from tictactoe.players.pool import Pool
from tictactoe.resources import build

from ..browsers import launch_chromium
from . import class_arena, class_marks, page_arena, playouts

_NOTHING = "def move(:"  # its checks end at once, so it waits only for Python to start
_TIME_CHECKS = """async words => {
  const began = performance.now();
  document.querySelector("#audit-bot").click();
  const verdict = document.querySelector("#checks-summary");
  await new Promise(done => new MutationObserver(() => verdict.textContent === words && done())
    .observe(verdict, { childList: true }));
  return (performance.now() - began) / 1000;
}"""


def run(long: bool) -> None:
    playouts.run(long)
    class_arena.run(long)
    page_arena.run(long)
    class_marks.run(long)
    _checks(long)


def _checks(long: bool) -> None:
    rounds, times = 9 if long else 3, []
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder))
        with SiteServer(Path(folder), 0) as server, launch_chromium(playwright) as browser:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            for _ in range(rounds):
                times.append((*_in_the_page(browser, server.address), _on_cpython(Path(folder))))
            server.shutdown()
    start, page, cpython = (median(each) for each in zip(*times))
    print(f"The minimax starter's checks: median of {rounds}, each in an interpreter of its own")
    print(f"  page {page:.3f} s, CPython {cpython:.3f} s, ratio {page / cpython:.2f} (budget 3)")
    print(f"  Before that, the page's sandbox takes {start:.1f} s to start")


def _in_the_page(browser: Browser, url: str) -> tuple[float, float]:
    saves = {"version": 1, "bots": {"keys": "a"}, "bots/a": {"name": "A", "source": _NOTHING}}
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(url + "licences.txt")
        page.evaluate("pair => localStorage.setItem(...pair)", [STORAGE_KEY, json.dumps(saves)])
        page.goto(url + "?screen=lab&view=bots")
        page.locator(".cm-content").wait_for()
        start = page.evaluate(_TIME_CHECKS, "0 of 6 checks passed")
        page.locator(".cm-content").fill(starter("minimax"))
        return start, page.evaluate(_TIME_CHECKS, "6 of 6 checks passed")


def _on_cpython(folder: Path) -> float:
    game, file = make_game("classic"), folder / "bot.py"
    file.write_text(starter("minimax"), encoding="utf-8")
    with Pool() as pool:
        bot = Venue(game, PATIENT_SECONDS, pool, is_trusted=True).one(file).make()
        assert isinstance(bot, Bot)
        wait(bot.move(Match(game, range(6)), 0))  # which starts its interpreter
        began = time.perf_counter()
        findings = wait(bot.sit_exam(game, True, lambda answers: None)).findings
        if not findings or findings.outcome != "proven":
            raise RuntimeError("the minimax starter was not proven")
        return time.perf_counter() - began
