"""Training in Chromium: its speed beside neat-python, the pool, the main thread and memory."""

import json
import re
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from engine.players import ALGORITHM_TITLES
from tictactoe.commands.serve import SiteServer
from tictactoe.resources import build

from ...browsers import launch_chromium
from ..learning import move_of, same_squares
from . import baseline
from .driver import Driver

_FIRST, _LAST = 6, 30  # the generations timed
_ROUNDS = 5
_COST_BUDGETS = {"hyperneat": 3, "es-hyperneat": 10, "des-hyperneat": 10}
_VIEWS = ("progress", "network", "algorithms", "champions")
_SECONDS_A_VIEW = 2
_GAMES = 15
_MEMORY_MARKS = (200, 500, 1000, 1500, 2000)


def run(long: bool) -> None:
    with driven() as (driver, browser):
        if long:
            _long_run(driver, browser)
        else:
            _speed(driver)
            _main_thread(driver, browser)
            _seating(driver)


@contextmanager
def driven() -> Iterator[tuple[Driver, Browser]]:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder))
        with SiteServer(Path(folder), 0) as server, launch_chromium(playwright) as browser:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            page = browser.new_context(service_workers="block").new_page()
            yield Driver(page, server.address), browser
            server.shutdown()


def _speed(driver: Driver) -> None:
    print(f"Training: a generation of 100 in Chromium, mean of generations {_FIRST} to {_LAST}")
    driver.prepare("neat", workers=1)
    driver.seconds_a_generation(1, _LAST)  # a dry run, while the browser optimises the interpreter
    rounds = [_round(driver) for _ in range(_ROUNDS)]

    def times(name: str) -> str:
        return f"{median(each[name] for each in rounds) * 1000:.0f} ms"

    def ratios(slow: str, fast: str) -> str:
        found = sorted(each[slow] / each[fast] for each in rounds)
        return f"{median(found):.2f}x ({found[0]:.2f} to {found[-1]:.2f})"

    print(f"  Medians of {_ROUNDS} rounds. neat-python on CPython: {times('baseline')}")
    print(f"  NEAT: {times('neat')}, {ratios('baseline', 'neat')} as fast as that")
    for algorithm, budget in _COST_BUDGETS.items():
        print(
            f"  {ALGORITHM_TITLES[algorithm]}: {times(algorithm)}, "
            f"{ratios(algorithm, 'neat')} NEAT's (budget {budget})"
        )
    print(
        f"  ES-HyperNEAT on two workers: {times('shared')}, "
        f"{ratios('es-hyperneat', 'shared')} as fast as on one"
    )


def _round(driver: Driver) -> dict[str, float]:
    """Seconds a generation of each in turn, so that a slow spell spoils only one round."""
    seconds = {"baseline": baseline.seconds_a_generation()}
    for algorithm in ("neat", "hyperneat", "des-hyperneat", "es-hyperneat"):
        driver.prepare(algorithm, workers=1)
        seconds[algorithm] = driver.seconds_a_generation(_FIRST, _LAST)
    driver.prepare("es-hyperneat", workers=2)
    driver.train_until("generations.at(-1)?.workers === 2")  # so that the helper has started
    driver.pause()
    driver.prepare("es-hyperneat", workers=2)
    return seconds | {"shared": driver.seconds_a_generation(_FIRST, _LAST)}


def _main_thread(driver: Driver, browser: Browser) -> None:
    """While the last run trains on: a game is played, and the lab's views are shown in turn."""
    page = driver.page
    browser.start_tracing(categories=["toplevel"])
    driver.keep_training()
    for view in _VIEWS:
        driver.visit("play")
        page.locator("#board:not([data-locked]) [data-legal], #new-game").first.click()
        driver.view(view)
        time.sleep(_SECONDS_A_VIEW)
    driver.pause()
    print(f"  Longest main-thread task: {longest_task(browser)}")


def longest_task(browser: Browser) -> str:
    """Ends Chromium's trace."""
    events = json.loads(browser.stop_tracing())["traceEvents"]
    main_threads = {
        (event["pid"], event["tid"])
        for event in events
        if event["name"] == "thread_name" and event["args"]["name"] == "CrRendererMain"
    }
    tasks = [e for e in events if "dur" in e and (e["pid"], e["tid"]) in main_threads]
    longest, busiest = (max(task.get(key, 0) for task in tasks) / 1000 for key in ("dur", "tdur"))
    return f"{busiest:.0f} ms of CPU (budget 50), or {longest:.0f} ms by the clock"


def _seating(driver: Driver) -> None:
    """A player repeats their last win, so that the opponent often has a trick to mend."""
    print(f"  From a game's end to the next opponent, over {_GAMES} games (budget 2 s)")
    for algorithm, title in ALGORITHM_TITLES.items():
        driver.prepare(algorithm, workers=1)
        driver.visit("play")
        driver.page.evaluate("waits.length = 0")
        chance = Random(1)
        last_win: tuple[int, ...] = ()
        for _ in range(_GAMES):
            driver.page.click("#new-game")
            match = driver.play(partial(move_of, same_squares, last_win, chance))
            last_win = match.moves if match.result == "X" else last_win
        waits = [wait / 1000 for wait in driver.page.evaluate("waits")]
        print(f"    {title}: median {median(waits):.2f} s, longest {max(waits):.2f} s")


def _long_run(driver: Driver, browser: Browser) -> None:
    print("Training: one NEAT run in Chromium, with its charts on show")
    theirs = baseline.seconds_a_generation()
    driver.prepare("neat", workers=1)
    driver.view("progress")
    for mark in _MEMORY_MARKS:
        driver.train_until(f"generations.length > {mark}")
        megabytes = driver.page.evaluate("workerMemory()") / 1e6
        print(
            f"  Generation {mark}: the worker has {megabytes:.0f} MB (budget 300), "
            f"the whole tab {_tab_memory(browser)}",
            flush=True,
        )
    for last in (_MEMORY_MARKS[0], _MEMORY_MARKS[-1]):
        ours = driver.seconds_a_generation(1, last)
        print(
            f"  Mean of generations 1 to {last}: {ours * 1000:.0f} ms, "
            f"{theirs / ours:.1f}x as fast as neat-python"
        )


def _tab_memory(browser: Browser) -> str:
    """The private memory of the process that runs both the page and its worker, on Linux."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [process for process in processes if process["type"] == "renderer"]
    status = Path(f"/proc/{max(renderers, key=lambda process: process['cpuTime'])['id']}/status")
    found = re.search(r"RssAnon:\s*(\d+)", status.read_text()) if status.exists() else None
    return f"{int(found[1]) * 1024 / 1e6:.0f} MB" if found else "an unknown amount"
