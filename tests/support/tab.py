"""The game in one browser tab, driven as a player would."""

import json

from playwright.sync_api import expect

from engine.app.saves.items import ITEM_PREFIX
from engine.app.saves.sections import document_of
from engine.rules import format_moves, game_from_key
from tests.support.searching import random_game
from tools.site.runtimes import NODE_MODULES

# Generous, because the machine may be busy. No test depends on how long anything takes.
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)
_TAKES_INPUT = '#board:not([data-locked]), #board:not([data-result=""])'
GO = """(address) => {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}"""
CACHED = """async () => {
  const caches_ = await Promise.all((await caches.keys()).map(name => caches.open(name)));
  return (await Promise.all(caches_.map(cache => cache.keys()))).flat().map(({ url }) => url);
}"""
# Every rule runs, but describing and sending back all that passed would take most of the time. So
# would the hidden screens, which axe is kept out of while they are as it last found them.
VIOLATIONS = """async () => {
  const walked = (axe.walked ??= new WeakMap());
  const hidden = "main > [hidden], #dock > [hidden], dialog:not([open])";
  const unchanged = [...document.querySelectorAll(hidden)].filter((part) => {
    const before = walked.get(part);
    return walked.set(part, part.outerHTML).get(part) === before && part.childElementCount;
  });
  const childless = { value: [], configurable: true };
  for (const part of unchanged) Object.defineProperty(part, "childNodes", childless);
  const found = await axe.run({ preload: false, resultTypes: ["violations"] });
  for (const part of unchanged) delete part.childNodes;
  return [...found.violations, ...found.incomplete.filter((rule) => rule.error)];
}"""
_COVERED = """selectors => selectors.filter((selector) => {
  const element = document.querySelector(selector);
  const { x, y, width, height } = element.getBoundingClientRect();
  return [2, height - 2].some((down) =>
    !element.contains(document.elementFromPoint(x + width / 2, y + down)));
})"""


def nearly_over(*slots):
    """Saved games that have a few moves to go, with the computer to move."""
    games = {}
    for slot in slots:
        game = game_from_key(slot.partition("/")[0])
        moves = random_game(game, 1)[:-4]
        side = "X" if len(moves) % 2 else "O"
        games[slot] = {"moves": format_moves(game, moves, ","), "side": side}
    return {"games": games}


class Tab:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.errors = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def __call__(self, selector):
        return self.page.locator(selector)

    def open(self, address=""):
        """`address` is a query and fragment, or a whole link."""
        self.page.goto(address if address.startswith("http") else self.url + address)
        return self.ready()

    def go(self, address, landmark):
        """Changes the address of the page that is open, which is far quicker than loading it."""
        self.page.evaluate(GO, address)
        self(landmark).wait_for()
        return self

    def ready(self):
        self("html[data-ready][data-painted]").wait_for(state="attached")
        return self

    def reload(self):
        self.page.reload()
        return self.ready()

    def wait_until_offline_ready(self):
        self('html[data-offline="ready"]').wait_for(state="attached")

    def square(self, name):
        return self(f'[data-cell="{name}"]')

    def play(self, moves):
        """Clicks each square once the board takes input."""
        for name in moves.split():
            self(_TAKES_INPUT).locator(f'[data-cell="{name}"]').click()

    def wait_for_turn(self):
        """Until the player can move, or the game is over."""
        self(_TAKES_INPUT).wait_for()

    def use_the_worker(self):
        """In a big game. The computer can move without it, but the coach cannot."""
        self.wait_for_turn()
        self("#hint").click()
        self("[data-hint]").wait_for()

    def choose(self, name, value):
        self(f'input[name="{name}"][value="{value}"]').check()

    def set_up(self, **choices):
        """Through the matchup's sheet."""
        self("#matchup").click()
        for name, value in choices.items():
            self.choose(name, value)
        self("#sheet-done").click()
        return self

    def choose_game(self, button, tile):
        self(button).click()
        self.choose("chosen-game", tile)
        self("#chooser-done").click()
        return self

    def visit(self, screen):
        self(f'nav [data-screen="{screen}"]').click()
        self(f'html[data-screen="{screen}"] .screen:not([hidden]):empty').wait_for(state="detached")
        return self

    def marks(self):
        script = "all => all.map(square => [square.dataset.cell, square.dataset.mark])"
        return {name: mark for name, mark in self("[data-cell]").evaluate_all(script) if mark}

    def legal(self):
        return self("[data-legal]").evaluate_all("all => all.map(square => square.dataset.cell)")

    def result(self):
        return self("#board").get_attribute("data-result")

    def play_out(self, choose=min):
        """Plays to the end, picking from the legal squares' names, and returns the result."""
        while True:
            self.wait_for_turn()
            if self.result():
                return self.result()
            self.square(choose(self.legal())).click()

    def covered(self, *selectors):
        """Those whose top or bottom edge is off the screen, or under something else."""
        return self.page.evaluate(_COVERED, list(selectors))

    def spoken(self):
        return self("#announcer p").all_text_contents()

    def saved(self):
        """The small saves, as one document of sections."""
        texts = self.stored().items()
        items = {k.removeprefix(ITEM_PREFIX): v for k, v in texts if k.startswith(ITEM_PREFIX)}
        return json.loads(document_of(items))

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")

    def accessibility_faults(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8"))
        return [
            (fault["id"], node["target"], node.get("failureSummary") or fault["error"])
            for fault in self.page.evaluate(VIOLATIONS)
            for node in fault["nodes"]
        ]
