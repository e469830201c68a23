"""Time until the board takes input, beside an empty PyScript page; and a slow first visit."""

import gzip
import json
import re
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import TypeVar

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from tictactoe.commands.serve import SiteServer
from tictactoe.site.folder import Site, write_site

from ..browsers import launch_chromium
from ..languages.catalogs import TRANSLATED
from ..site.assemble import assemble
from .slow_line import SlowServer

Server = TypeVar("Server", bound=SiteServer)

SLOW_BITS, SLOW_CPU = 1_600_000, 6
EXPERT = "?level=best&game="
# What is waited for, the address that is opened, and the sign that it has happened.
_FIRST_VISITS = (
    ("Ultimate's Expert opens", EXPERT + "ultimate&side=O", '[data-cell][data-mark="X"]'),
    ("Everything is saved for offline play", "", 'html[data-offline="ready"]'),
)
_EMPTY_MAIN = """from pyscript import document
document.documentElement.setAttribute("data-ready", "")
"""
_OUR_CODE = re.compile(r"engine\.tgz|page\.bin")
_NOTE_WHEN_READY = """
window.whenReady = new Promise(resolve => {
  const page = location.href;
  const files = () => performance.getEntriesByType("resource").map(entry => entry.name);
  new MutationObserver(() => resolve([performance.now(), [page, ...files()]]))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] });
});
"""
# Moves at once each time, until the worker is up. Gives each wait, and the longest task meanwhile.
_PLAY_UNTIL_THE_WORKER_IS_UP = """async () => {
  const find = selector => document.querySelector(selector);
  const until = async holds => { while (!holds()) await new Promise(go => setTimeout(go, 50)); };
  const [waits, tasks] = [[], [0]];
  new PerformanceObserver(list => tasks.push(...list.getEntries().map(task => task.duration)))
    .observe({ type: "longtask" });
  let hasBegun = false;
  do {
    if (find("#board").dataset.result) {
      find("#again").click();
      await until(() => !find("#board").dataset.result);
    }
    const legal = document.querySelectorAll("[data-legal]");
    const [began, square] = [performance.now(), legal[legal.length >> 1]];
    square.click();
    await until(() => square.dataset.mark);
    await until(() => find('#board:not([data-locked]), #board:not([data-result=""])'));
    waits.push(performance.now() - began);
    hasBegun ||= !find("#search-starting").hidden;
  } while (!(hasBegun && find("#search-starting").hidden));
  return [waits, Math.max(...tasks), performance.now()];
}"""


def run(long: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        root = Path(folder)
        site = assemble()
        write_site(site, root / "game")
        write_site(_empty_site(site), root / "empty")
        with launch_chromium(playwright) as browser:
            with running(SiteServer(root, 0)) as server:
                loads = 21 if long else 9
                print(f"Start-up: median of {loads} cold loads each, taken in turn")
                for slowdown in (1, 4):
                    times = _compare(browser, server, slowdown, loads)
                    print(f"  CPU slowed {slowdown}x: {times} (budget 1.7)")
                game, empty = (_download(browser, server, root, name) for name in ("game", "empty"))
                print(f"  Gzipped download: game {game} KB (budget 400), empty page {empty} KB")
                for code in TRANSLATED:
                    query = "?lang=" + code
                    print(f"    With {query}: {_download(browser, server, root, 'game', query)} KB")
                print(f"  In Arabic: {_compare(browser, server, 1, loads, '?lang=ar')}")
            print(
                f"A first visit at {SLOW_BITS / 1e6} Mbit/s, with the page's CPU slowed {SLOW_CPU}x"
            )
            with running(SlowServer(root, SLOW_BITS)) as line:
                times = _compare(browser, line, SLOW_CPU, 5 if long else 1)
                print(f"  The board takes input: {times}")
                for title, address, sign in _FIRST_VISITS:
                    print(f"  {title}: {_first_visit(browser, line, address, sign)}")
                for key in ("ultimate", "gomoku"):
                    replies = early_replies(browser, line, key)
                    print(f"  Expert's replies in {key}, until the worker is up: {replies}")


@contextmanager
def running(server: Server) -> Iterator[Server]:
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def _compare(
    browser: Browser, server: SiteServer, slowdown: int, loads: int, query: str = ""
) -> str:
    times: dict[str, list[float]] = {"game": [], "empty": []}
    for _ in range(loads):
        for name in times:
            url = f"{server.address}{name}/index.html{query}"
            times[name].append(_load(browser, url, slowdown)[0])
    game, empty = median(times["game"]), median(times["empty"])
    return f"game {game:.0f} ms, empty page {empty:.0f} ms, ratio {game / empty:.2f}"


def _download(browser: Browser, server: SiteServer, root: Path, name: str, query: str = "") -> int:
    urls = _load(browser, f"{server.address}{name}/index.html{query}", 1)[1]
    files = {root / url.removeprefix(server.address).partition("?")[0] for url in urls}
    return round(sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1000)


def _first_visit(browser: Browser, line: SlowServer, address: str, sign: str) -> str:
    """Beside the time that the line needs for the bytes that were sent."""
    with browser.new_context() as context:
        page, line.bytes_sent = _slowed_page(context, SLOW_CPU), 0
        page.goto(f"{line.address}game/{address}", wait_until="commit")
        page.locator(sign).wait_for(state="attached", timeout=300_000)
        took, sent = page.evaluate("performance.now()") / 1000, line.bytes_sent
    least = 8 * sent / line.bits_a_second
    return (
        f"{took:.1f} s, for {sent / 1e6:.1f} MB that take {least:.1f} s, ratio {took / least:.2f}"
    )


def early_replies(browser: Browser, line: SlowServer, game: str) -> str:
    with browser.new_context() as context:
        page = _slowed_page(context, SLOW_CPU)
        page.goto(f"{line.address}game/{EXPERT}{game}", wait_until="commit")
        page.locator("html[data-ready][data-painted]").wait_for(state="attached")
        waits, longest_task, end = page.evaluate(_PLAY_UNTIL_THE_WORKER_IS_UP)
    return (
        f"{len(waits)} by {end / 1000:.0f} s, median {median(waits) / 1000:.1f} s, "
        f"longest {max(waits) / 1000:.1f} s (budget 5), longest task {longest_task:.0f} ms"
    )


def _empty_site(game: Site) -> Site:
    """The game's own runtime, preloads, configuration and plugins, with nothing to run or show."""
    page = game["index.html"].decode()
    lines = re.findall(r"<link rel=\"\w*preload.*|<script type=.*|<py-config.*", page)
    first_files = json.loads(re.findall(r'\["runtime/micropython.*?\]', page)[0])
    lines += [f'<link rel="preload" href="{path}" as="fetch" crossorigin>' for path in first_files]
    lines = [
        "<!doctype html>",
        '<link rel="icon" href="data:,">',
        *sorted(lines, key=lambda line: "<link" not in line),
    ]
    empty = {"index.html": "\n".join(line for line in lines if not _OUR_CODE.search(line)).encode()}
    for path, contents in game.items():
        if path.endswith("/main.py"):
            empty[path] = _EMPTY_MAIN.encode()
        elif path.endswith("/pyscript.toml"):
            empty[path] = contents.partition(b"[files]")[0]
    return game | empty


def _load(browser: Browser, url: str, slowdown: int) -> tuple[float, list[str]]:
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(_NOTE_WHEN_READY)
        page = _slowed_page(context, slowdown)
        page.goto(url, wait_until="commit")
        took, urls = page.evaluate("whenReady")
        return took, urls


def _slowed_page(context: BrowserContext, slowdown: int) -> Page:
    page = context.new_page()
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page
