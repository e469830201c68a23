"""Features that load on demand, and the buttons, links and settings that ask for them.

A feature is a package under page/ with `mount(page)`. The build makes each a bundle of its own.
"""

import asyncio

import js

from engine.app.address import parse_pairs
from page.bundles import unpack
from page.dom import app_url, document, on, spawn
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.dom import Element, Event

_FEATURE_OF_OPPONENT = {"evolving": "evolving", "remote": "remote"}
_FEATURE_OF_LINK = {
    "moves": "coach",
    "play": "remote",
    "invite": "remote",
    "reply": "remote",
    "restored": "backup",
}


def feature_for_link() -> "str | None":
    """The feature that opens the address's fragment, if it is one of ours."""
    for name in sorted(parse_pairs(js.location.hash)):
        if name in _FEATURE_OF_LINK:
            return _FEATURE_OF_LINK[name]
    return None


def add_markup(parent: "Element", path: str) -> None:
    """Appends a feature's own HTML file, such as page/coach/panel.html."""
    with open(path) as file:
        parent.insertAdjacentHTML("beforeend", file.read())


def add_styles(path: str) -> None:
    sheet = js.CSSStyleSheet.new()
    with open(path) as file:
        sheet.replaceSync(file.read())
    document.adoptedStyleSheets.push(sheet)


class Features:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._mounted: "set[str]" = set()
        self._one_at_a_time = asyncio.Lock()
        on(document, "click", self._clicked)
        document.addEventListener("toggle", self._toggled, True)  # toggle does not bubble
        on(js.window, "hashchange", lambda event: spawn(self.open_link()))
        page.handle("settings", self._settings_changed)

    async def load(self, name: str) -> bool:
        """Whether the feature is ready. If it is not, the player has been told why."""
        async with self._one_at_a_time:
            if name in self._mounted:
                return True
            try:
                response = await js.fetch(app_url(f"bundles/{name}.json"))
                unpack(await response.text())
            except Exception:
                self._page.messages.notice(
                    "That part of the game could not be downloaded. "
                    "Check the connection, then reload and try again."
                )
                return False
            self._mounted.add(name)
            getattr(__import__("page." + name), name).mount(self._page)
        self._page.paint()
        return True

    def opponent_feature(self) -> "str | None":
        return _FEATURE_OF_OPPONENT.get(self._page.session.settings.opponent)

    async def load_opponent(self) -> None:
        page, name = self._page, self.opponent_feature()
        page.waiting_for += 1
        try:
            if name and not await self.load(name):
                page.perform(page.session.change(page.session.settings.changed("opponent", "")))
        finally:
            page.waiting_for -= 1

    async def open_link(self) -> None:
        name = feature_for_link()
        query, fragment = parse_pairs(js.location.search), parse_pairs(js.location.hash)
        if name and await self.load(name):
            self._page.perform([(name + ".link", query, fragment)])

    def _settings_changed(self) -> None:
        spawn(self.load_opponent())

    def _clicked(self, event: "Event") -> None:
        button = event.target.closest("button[data-action]")
        if button:
            self._act(button)

    def _toggled(self, event: "Event") -> None:
        if event.target.matches("details[open][data-action]"):
            self._act(event.target)

    def _act(self, element: "Element") -> None:
        action = element.dataset.action
        if action in self._page.actions:
            self._page.actions[action](element)
        else:
            spawn(self._load_and_act(action, element))

    async def _load_and_act(self, action: str, element: "Element") -> None:
        if await self.load(action.split(".")[0]):
            self._page.actions[action](element)
