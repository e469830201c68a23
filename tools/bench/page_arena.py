"""A class's round robin in the page, on the projector, with the sandboxes of a 4 GB device."""

import json
import tempfile
import threading
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from engine.app.saves.items import STORAGE_KEY
from engine.features.bots.store import starter
from tictactoe.commands.serve import SiteServer
from tictactoe.resources import build

from ..browsers import launch_chromium

_KINDS = ("random", "win-or-block", "rules-of-thumb")
_LEVELS = "level-easy level-medium level-hard level-best"
_DEVICE = """Object.defineProperty(navigator, "deviceMemory", { value: 4 })"""


def run(long: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder))
        with SiteServer(Path(folder), 0) as server, launch_chromium(playwright) as browser:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            for players in (25, 64) if long else (25,):
                seconds, starts = _played(browser, server.address, players)
                print(f"An arena of {players} in the page: {seconds:.0f} s, {starts} sandboxes")
            server.shutdown()


def _played(browser: Browser, url: str, players: int) -> tuple[float, int]:
    saves: dict[str, object] = {"version": 1, "arena": {"left_out": _LEVELS}}
    for number in range(players):
        saves[f"bots/{number}"] = {"name": f"Bot {number}", "source": starter(_KINDS[number % 3])}
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(_DEVICE)
        page = context.new_page()
        page.goto(url + "licences.txt")
        page.evaluate("pair => localStorage.setItem(...pair)", [STORAGE_KEY, json.dumps(saves)])
        page.goto(url + "?screen=lab&view=arena")
        frames: list[object] = []
        page.on("frameattached", lambda frame: frames.append(frame))
        page.locator("#run-arena").click()
        began = time.perf_counter()
        page.locator("#project").click()
        page.locator("#start-knockout.primary").wait_for(timeout=0)
        return time.perf_counter() - began, len(frames) - 1  # one frame holds the others
