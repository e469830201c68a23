"""Makes the machine's moves: after a short pause, and from the search worker in big games.

It follows the table rather than obeying orders. Whenever the match that awaits a reply is no
longer the one being worked on, the work is cancelled, so an old reply can never land.
"""

import js

from engine.app.match import Match
from engine.app.settings import Settings
from engine.app.table import View
from engine.players.levels import SEARCH_SECONDS, instant_move, top_share
from engine.players.perfect import is_small
from page.dom import by_id, prefers_reduced_motion, show
from page.shell import Page

PAUSE_MS = 330
_SEARCH_ATTEMPTS = 2


class Thinker:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._match: "Match | None" = None
        self._timer = self._request = self._failures = 0
        self._cell: "int | None" = None
        self._paused = False
        page.painters.append(self._follow)
        page.handle("settings", self.warm_up)
        page.actions["retry-search"] = lambda button: self._retry()
        page.search.on_start_progress = self._paint_start_progress

    def warm_up(self) -> None:
        """Starts the worker while the player is still choosing a first move."""
        settings = self._page.session.settings
        searches = settings.level != "medium" and top_share(settings.level) > 0
        if settings.opponent == "computer" and searches and not is_small(settings.game):
            self._page.search.start()

    def _follow(self, view: View) -> None:
        awaited = self._page.table.awaited_reply()
        if awaited and awaited[1] is self._match:
            return
        self._cancel()
        if awaited:
            self._begin(*awaited)

    def _cancel(self) -> None:
        if self._match:
            js.clearTimeout(self._timer)
            self._page.search.cancel(self._request)
            show(by_id("search-failed"), False)
        self._match = self._cell = None

    def _begin(self, settings: Settings, match: Match) -> None:
        self._match, self._paused, self._failures = match, True, 0
        # Choosing waits for a timer, so that the player's own mark is painted first.
        self._timer = js.setTimeout(lambda: self._choose(settings, match), 0)

    def _choose(self, settings: Settings, match: Match) -> None:
        page = self._page
        began = js.performance.now()
        if settings.opponent == "computer":
            self._cell = instant_move(settings.level, match.game, match.position, page.chance)
            if self._cell is None:
                self._search(match)
        else:
            mover = page.movers.get(settings.opponent)
            self._cell = mover(settings, match) if mover else None
            if self._cell is None:
                self._match = None
                return
        pause = 0 if prefers_reduced_motion() else PAUSE_MS - (js.performance.now() - began)
        self._timer = js.setTimeout(self._pause_over, max(pause, 0))

    def _search(self, match: Match) -> None:
        request = {
            "game": match.game.key,
            "moves": match.moves,
            "seconds": SEARCH_SECONDS,
            "seed": self._page.chance.below(1 << 30),
        }
        self._request = self._page.search.request(
            "search.choose", request, lambda reply: self._found(reply["cell"]), self._failed
        )

    def _found(self, cell: int) -> None:
        self._cell = cell
        self._move_when_ready()

    def _pause_over(self) -> None:
        self._paused = False
        self._move_when_ready()

    def _move_when_ready(self) -> None:
        if self._match and self._cell is not None and not self._paused:
            self._page.perform(self._page.table.reply(self._match, self._cell))

    def _failed(self, cause: str, worker_died: bool) -> None:
        self._failures += 1
        if self._match and worker_died and self._failures < _SEARCH_ATTEMPTS:
            self._search(self._match)
        else:
            self._page.messages.notice(f"The computer's search could not run: {cause}.")
            show(by_id("search-failed"), True)

    def _retry(self) -> None:
        self._cancel()
        self._page.messages.clear_notice()
        self._page.paint()

    def _paint_start_progress(self) -> None:
        search = self._page.search
        show(by_id("search-starting"), search.is_starting)
        by_id("search-progress").value = search.started
