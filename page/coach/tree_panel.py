"""How the computer thinks: a game tree that grows as it is opened, and two searches counted."""

import js

from engine.app.coach.coach import Coach
from engine.app.coach.counting import Count
from engine.app.coach.known import same_match
from engine.app.coach.tree import Branch, branches, comparison, tree_key
from engine.app.match import Match
from engine.app.pieces import saved_pieces
from engine.app.table import View
from engine.rules.grid import Grid
from engine.rules.notation import format_moves, parse_moves
from page.coach.tools import action
from page.dom import by_id, create, document, set_attribute, set_text, show
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.dom import Element

_SLICE_MS = 12


class TreePanel:
    def __init__(self, page: Page, coach: Coach) -> None:
        self._page = page
        self._coach = coach
        self._match: "Match | None" = None
        self._counts: "list[Count]" = []
        self._timer = 0
        self._tick = self._count_some  # the same object each time, so JavaScript keeps one proxy
        action(page, "show-tree", coach.toggle_tree)
        page.actions["coach.branch"] = self._grow
        page.painters.append(self._paint)

    def _paint(self, view: View) -> None:
        match = view.match if self._coach.shows_tree else None
        if same_match(match, self._match):
            return
        self._match = match
        js.clearTimeout(self._timer)
        if by_id("thinking").contains(document.activeElement):
            by_id("show-tree").focus()
        show(by_id("thinking"), match)
        set_attribute(by_id("show-tree"), "aria-expanded", "true" if match else "false")
        by_id("tree").replaceChildren(*(self._rows(match) if match else ()))
        if match and isinstance(match.game, Grid):
            set_text(by_id("tree-key"), tree_key(match, saved_pieces(self._page.saves)))
            self._counts = [Count(match.game, match.position, prunes) for prunes in (False, True)]
            self._paint_counts()

    def _count_some(self) -> None:
        began = js.performance.now()
        unfinished = [count for count in self._counts if count.value is None]
        while unfinished[-1].value is None and js.performance.now() - began < _SLICE_MS:
            unfinished[-1].advance()
        self._paint_counts()

    def _paint_counts(self) -> None:
        plain, pruned = self._counts
        set_text(by_id("minimax-count"), f"{plain.visited:,}")
        set_text(by_id("alphabeta-count"), f"{pruned.visited:,}")
        is_done = plain.value is not None and pruned.value is not None
        set_text(by_id("count-result"), comparison(plain, pruned) if is_done else "Counting…")
        by_id("thinking").toggleAttribute("data-counted", is_done)
        if not is_done:
            self._timer = js.setTimeout(self._tick, 0)

    def _grow(self, details: "Element") -> None:
        if self._match and details.childElementCount == 1:
            game = self._match.game
            match = Match(game, parse_moves(game, details.dataset.moves))
            details.append(create("div", None, *self._rows(match)))

    def _rows(self, match: Match) -> "list[Element]":
        return [_row(branch) for branch in branches(match, saved_pieces(self._page.saves))]


def _row(branch: Branch) -> "Element":
    match = branch.match
    board = create("span", {"class": "mini-board", "aria-hidden": "true"})
    for cell, mark in enumerate(match.game.marks(match.position)):
        square = create("i", {"class": "glyph", "data-mark": mark})
        square.toggleAttribute("data-newest", cell == match.moves[-1])
        board.append(square)
    score = create("b", {"data-tone": branch.result}, branch.score)
    row = create("p" if match.result else "summary", None, board, branch.text + " ", score)
    row.toggleAttribute("data-best", branch.is_best)
    if match.result:
        return row
    moves = format_moves(match.game, match.moves)
    return create("details", {"data-action": "coach.branch", "data-moves": moves}, row)
