"""Download and time until the board takes input, beside an empty PyScript page."""

import gzip
import re
import tempfile
import threading
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from ..browsers import launch_chromium
from ..serve import SiteServer
from ..site.assemble import assemble
from ..site.folder import Site, write_site

_EMPTY_MAIN = """from pyscript import document
document.documentElement.setAttribute("data-ready", "")
"""
_OUR_CODE = re.compile(r"engine\.tgz|bundles")
_NOTE_WHEN_READY = """
window.whenReady = new Promise(resolve => {
  const page = location.href;
  const files = () => performance.getEntriesByType("resource").map(entry => entry.name);
  new MutationObserver(() => resolve([performance.now(), [page, ...files()]]))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] });
});
"""


def run(long: bool) -> None:
    loads = 21 if long else 9
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        root = Path(folder)
        site = assemble()
        write_site(site, root / "game")
        write_site(_empty_site(site), root / "empty")
        with SiteServer(root, 0) as server, launch_chromium(playwright) as browser:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            print(f"Start-up: median of {loads} cold loads each, taken in turn")
            for slowdown in (1, 4):
                times: dict[str, list[float]] = {"game": [], "empty": []}
                sizes = {}
                for _ in range(loads):
                    for name in times:
                        took, urls = _load(browser, f"{server.address}{name}/index.html", slowdown)
                        times[name].append(took)
                        files = [root / url.removeprefix(server.address) for url in urls]
                        sizes[name] = sum(len(gzip.compress(f.read_bytes(), 6)) for f in files)
                game, empty = median(times["game"]), median(times["empty"])
                print(
                    f"  CPU slowed {slowdown}x: game {game:.0f} ms, empty page {empty:.0f} ms, "
                    f"ratio {game / empty:.2f} (budget 1.6)"
                )
            print(
                f"  Gzipped download: game {sizes['game'] / 1000:.0f} KB (budget 400), "
                f"empty page {sizes['empty'] / 1000:.0f} KB"
            )
            server.shutdown()


def _empty_site(game: Site) -> Site:
    """The game's own runtime, preloads, configuration and plugins, with nothing to run or show."""
    page = game["index.html"].decode()
    lines = re.findall(r"<link rel=\"\w*preload.*|<script type=.*|<py-config.*", page)
    lines = ["<!doctype html>", '<link rel="icon" href="data:,">', *lines]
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
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.goto(url, wait_until="commit")
        took, urls = page.evaluate("whenReady")
        return took, urls
