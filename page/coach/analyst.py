"""Asks the search worker for whatever the coach wants valued, and cancels what it no longer does.

The coach wants nothing while the computer is to move, so a move never waits behind advice.
"""

from engine.app.coach.coach import Coach
from engine.app.coach.known import same_match
from engine.app.coach.values import Value
from engine.app.match import Match
from engine.app.table import View
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Analyst:
    def __init__(self, page: Page, coach: Coach) -> None:
        self._page = page
        self._coach = coach
        self._match: "Match | None" = None
        self._request = 0
        page.painters.append(self._follow)

    def _follow(self, view: View) -> None:
        match, seconds = self._coach.wanted() or (None, 0.0)
        if same_match(match, self._match):
            return
        search = self._page.search
        search.cancel(self._request)
        self._match = match
        if match:
            request = {"game": match.game.key, "moves": match.moves, "seconds": seconds}
            self._request = search.request("search.analyse", request, self._done, self._failed)

    def _done(self, reply: "dict[str, Any]") -> None:
        match, self._match = self._match, None
        if match:
            values = [Value.from_verdict(verdict) for verdict in reply["moves"]]
            self._page.perform(self._coach.analysed(match, values))

    def _failed(self, cause: str, worker_died: bool) -> None:
        self._match = None
        self._page.perform(self._coach.analysis_failed(cause))
