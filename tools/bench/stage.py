"""What the Lab's stage costs training at full speed, and the page's longest task on it."""

from statistics import median

from playwright.sync_api import Browser

from engine.players import ALGORITHM_TITLES

from .training import driven, longest_task
from .training.driver import Driver

_FIRST, _LAST = 2, 40  # the generations timed, which have most of the new champions
_PACED_GENERATIONS = 8


def run(long: bool) -> None:
    print(f"The stage: generations {_FIRST} to {_LAST} at full speed, with it on show and without")
    with driven() as (driver, browser):
        print(f"  The longest page task in opening it: {_opening(driver, browser)}")
        driver.page.check("#full-speed")
        _seconds(driver, "neat", "settings")  # a dry run, while the browser optimises
        for algorithm in ("neat", "hyperneat"):
            ratios = sorted(
                _seconds(driver, algorithm, "") / _seconds(driver, algorithm, "settings")
                for _round in range(7 if long else 3)
            )
            print(
                f"  {ALGORITHM_TITLES[algorithm]}: {median(ratios):.2f}x the time (budget 1.15), "
                f"from {ratios[0]:.2f} to {ratios[-1]:.2f} in {len(ratios)} rounds"
            )
        for algorithm, title in ALGORITHM_TITLES.items():
            print(f"  {title}'s longest page task: {_traced(driver, browser, algorithm)}")


def _opening(driver: Driver, browser: Browser) -> str:
    """For the first time, to the end of its first game."""
    driver.page.wait_for_selector('html[data-evolving="ready"]')
    browser.start_tracing(categories=["toplevel"])
    driver.visit("lab")
    driver.page.wait_for_selector("#stage-game[data-outcome]")
    return longest_task(browser)


def _seconds(driver: Driver, algorithm: str, view: str) -> float:
    driver.prepare(algorithm, workers=1)
    driver.view(view)
    return driver.seconds_a_generation(_FIRST, _LAST)


def _traced(driver: Driver, browser: Browser, algorithm: str) -> str:
    """Paced and then at full speed, and then scrubbed back through every champion."""
    page = driver.page
    driver.prepare(algorithm, workers=1)
    browser.start_tracing(categories=["toplevel"])
    driver.view("")
    page.uncheck("#full-speed")
    driver.train_until(f"generations.length > {_PACED_GENERATIONS}")
    page.check("#full-speed")
    driver.train_until(f"generations.length > {_LAST}")
    driver.pause()
    for _champion in range(int(page.input_value("#stage-scrubber"))):
        page.press("#stage-scrubber", "ArrowLeft")
        page.wait_for_timeout(300)
    return longest_task(browser)
