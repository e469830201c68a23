"""Trains in the real page, through its own controls."""

from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page

from engine.rules import cell_name, make_game
from engine.rules.match import Match

_PATIENCE_SECONDS = 600


class Driver:
    def __init__(self, page: Page, url: str) -> None:
        self.page = page
        page.set_default_timeout(_PATIENCE_SECONDS * 1000)
        page.add_init_script(path=Path(__file__).with_name("probe.js"))
        page.goto(url + "?opponent=evolving")
        page.locator("html[data-ready]").wait_for(state="attached")
        self._algorithm = "neat"

    def visit(self, screen: str) -> None:
        self.page.click(f'nav [data-screen="{screen}"]')

    def view(self, name: str) -> None:
        """The stage has no name."""
        self.visit("lab")
        tab = "experiments" if name == "settings" else name and "progress"
        self.page.check(f'input[name="lab-view"][value="{tab}"]')
        if name and self.page.get_attribute(f"#drawer-{name}", "open") is None:
            self.page.click(f"#drawer-{name} > summary")

    def prepare(self, algorithm: str, workers: int) -> None:
        """A new population, with the lab left on a view that asks nothing of the workers."""
        page = self.page
        self.view("settings")
        page.select_option('#run-settings [name="workers"]', str(workers))
        if page.is_visible("#apply-settings"):
            page.click("#apply-settings")
        if algorithm != self._algorithm:
            self._algorithm = algorithm
            self.view("")
            page.select_option('#stage-options [name="algorithm"]', algorithm)
            self.view("settings")
        page.click("#reset-population")
        page.click("#confirm-yes")
        page.evaluate("generations.length = 0")

    def train_until(self, condition: str) -> None:
        """Goes on past the proof, until a JavaScript expression holds."""
        if not self.page.evaluate(f"trainUntil(() => {condition}, {_PATIENCE_SECONDS})"):
            raise TimeoutError("training has stalled")

    def keep_training(self) -> None:
        self._set_training(True)

    def pause(self) -> None:
        self._set_training(False)
        self.page.locator("#evolving:not([data-training])").wait_for(state="attached")

    def seconds_a_generation(self, first: int, last: int) -> float:
        """From the start of one generation to the end of another: messages and saves included."""
        self.train_until(f"generations.length > {last}")
        self.pause()
        starts = self.page.evaluate("generations.map(generation => generation.began)")
        return float(starts[last] - starts[first - 1]) / 1000 / (last - first + 1)

    def play(self, choose: Callable[[Match], int]) -> Match:
        """A whole game as X, until the next opponent is seated."""
        page, match = self.page, Match(make_game("classic"))
        while not match.result:
            if match.turn == "X":
                cell = choose(match)
                page.click(f'#board:not([data-locked]) [data-cell="{cell_name(match.game, cell)}"]')
            else:
                page.wait_for_selector('#board:not([data-locked]), #board:not([data-result=""])')
                marks = page.locator("#board [data-cell]").evaluate_all(
                    "squares => squares.map(square => square.dataset.mark)"
                )
                cell = next(cell for cell in match.legal_moves() if marks[cell])
            match = match.played(cell)
        page.wait_for_selector('html[data-evolving="ready"]')
        return match

    def _set_training(self, wanted: bool) -> None:
        self.page.locator("#evolving > button").evaluate(
            '(train, wanted) => (train.textContent === "Pause") !== wanted && train.click()', wanted
        )
