"""What waits for a worker, and the offline download, beside those of an earlier release."""

import gzip
import json
import re
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from playwright.sync_api import BrowserContext, sync_playwright

from engine.app.saves.items import STORAGE_KEY
from tictactoe.commands.serve import SiteServer
from tictactoe.resources import build
from tictactoe.site.folder import read_site

from ..browsers import launch_chromium
from .releases import build_release, source_of, starter_in
from .slow_line import SlowServer
from .startup import SLOW_BITS, SLOW_CPU, early_replies, running

BASELINE = "abe9b8f"


class Wait(NamedTuple):
    title: str
    query: str
    button: str  # which is pressed as soon as it can be
    sign: str  # JavaScript that is true once the wait is over


WAITS = (
    Wait(
        "Train's first generation",
        "?opponent=evolving",
        "#train",
        "find('#generation').textContent > 0",
    ),
    Wait(
        "The minimax starter's proof",
        "?screen=lab&view=bots",
        "#audit-bot",
        "find('#findings-verdict').textContent === 'Proven unbeatable.'",
    ),
    Wait("An Ultimate hint", "?game=ultimate&level=medium", "#hint", "find('[data-hint]')"),
)
# Gives the seconds since the page was opened.
_PRESS_AND_WAIT = """async button => {
  const find = selector => document.querySelector(selector);
  const until = holds => new Promise((resolve, reject) => {
    setTimeout(reject, 60_000, new Error(`a minute passed without ${holds}`));
    const observer = new MutationObserver(() => holds() && resolve(observer.disconnect()));
    observer.observe(document, { subtree: true, childList: true, attributes: true });
  });
  await until(() => find(`[data-ready] ${button}:enabled:not([aria-disabled=true])`)?.offsetParent);
  find(button).click();
  await until(() => SIGN);
  return performance.now() / 1000;
}"""


def run(long: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        roots = [Path(folder, "now"), Path(folder, BASELINE)]
        build(roots[0] / "game")
        build_release(BASELINE, roots[1] / "game")
        compare(roots, 9 if long else 3)


def compare(roots: list[Path], rounds: int) -> None:
    with sync_playwright() as playwright, launch_chromium(playwright) as browser:
        print(f"From opening a cached page: median of {rounds}, taken in turn")
        with running(SiteServer(roots[0].parent, 0)) as server:
            urls = [f"{server.address}{root.name}/game/" for root in roots]
            visits = [(_cached(browser.new_context(), url), url) for url in urls]
            for wait in WAITS:
                times = [[_time(*visit, wait) for visit in visits] for _ in range(rounds)]
                _show(wait.title, map(median, zip(*times)), "s", "0.5")
        sizes = [_offline_bytes(root / "game") / 1e6 for root in roots]
        _show("The offline download, gzipped", sizes, "MB", "1")
        print(f"A first visit at {SLOW_BITS / 1e6} Mbit/s, with the page's CPU slowed {SLOW_CPU}x")
        for root in roots:
            with running(SlowServer(root, SLOW_BITS)) as line:
                replies = early_replies(browser, line, "ultimate")
            print(f"  Ultimate's replies until the worker is up, {root.name}: {replies}")


def _show(title: str, figures: Iterable[float], unit: str, budget: str) -> None:
    now, then = figures
    both = f"{now:.2f} {unit}, {BASELINE} {then:.2f} {unit}"
    print(f"  {title}: {both}, ratio {now / then:.2f} (budget {budget})", flush=True)


def _cached(context: BrowserContext, url: str) -> BrowserContext:
    with context.new_page() as page:
        page.goto(url)
        page.locator('html[data-offline="ready"]').wait_for(state="attached", timeout=120_000)
    return context


def _time(context: BrowserContext, url: str, wait: Wait) -> float:
    """In a new tab, with one bot and no other saves."""
    with context.new_page() as page:
        page.goto(url + "licences.txt")
        what = {"origin": page.evaluate("origin"), "storageTypes": "indexeddb"}
        context.new_cdp_session(page).send("Storage.clearDataForOrigin", what)
        page.evaluate("pair => localStorage.setItem(...pair)", [STORAGE_KEY, _saves()])
        page.goto(url + wait.query, wait_until="commit")
        return float(page.evaluate(_PRESS_AND_WAIT.replace("SIGN", wait.sign), wait.button))


@cache
def _saves() -> str:
    with source_of(BASELINE) as release:
        bot = {"name": "A", "source": starter_in(release, "minimax")}
    return json.dumps({"version": 1, "bots": {"keys": "a"}, "bots/a": bot})


def _offline_bytes(folder: Path) -> int:
    """Of the service worker and all that it keeps for a player of English."""
    site = read_site(folder)
    kept = re.findall(r'"(\S+)": ?"sha256-', site["sw.js"].decode())
    files = [
        site[path] for path in ["sw.js", *kept] if not re.search("/languages/|^manifest-", path)
    ]
    return sum(min(len(file), len(gzip.compress(file, 6))) for file in files)
