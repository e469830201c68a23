"""Undo, Redo, Hint and Values, and the effects that the coach asks of the page."""

import js

from engine.app.coach.coach import Coach
from engine.app.coach.guest import Guest
from engine.app.table import View
from page.dom import by_id, document, set_attribute, set_text, show
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app import Effects
    from page.dom import Element

_PROVEN_KEY = "▲ win, ◆ draw or ▼ loss with best play. Numbers count both sides' moves."
_ESTIMATE_KEY = "△ win, ◇ draw and ▽ loss are the search's estimate, scored from −1 to +1."


def action(page: Page, name: str, effects: "Callable[[], Effects]") -> None:
    """Makes a button that performs some effects in place of the last notice."""

    def act(button: "Element") -> None:
        page.messages.clear_notice()
        page.perform(effects())

    page.actions["coach." + name] = act


def go_to_board() -> None:
    """Brings the board into view, with the focus on a square that can be played."""
    square = document.querySelector("#board [data-legal]") or document.querySelector("[data-cell]")
    square.focus()
    js.scrollTo(0, 0)


class Tools:
    def __init__(self, page: Page, coach: Coach) -> None:
        self._page = page
        self._coach = coach
        action(page, "undo", coach.undo)
        action(page, "redo", coach.redo)
        action(page, "hint", coach.hint)
        action(page, "show-values", coach.toggle_values)
        page.handle("coach.lend", self._lend)
        page.handle("coach.ask", self._ask)
        page.decorators.append(self._decorate)
        page.painters.append(self._paint)
        by_id("notice").after(by_id("redo"), by_id("values-key"))

    def _lend(self, guest: Guest) -> None:
        if self._page.guest:
            self._page.write_address()  # the last guest may have come from a link
        self._page.lend_board(guest, guest.title)

    def _ask(self, streak: int, agreed: "Callable[[], Effects]") -> None:
        self._page.messages.confirm(
            f"End your streak of {streak}?",
            "Help makes this game practice, and ends your streak just as a new game would. "
            "You will not be asked again.",
            "Use help",
            lambda: self._page.perform(agreed()),
        )

    def _decorate(self, view: View) -> None:
        page = self._page
        home = page.home_tables.get(page.session.settings.opponent) or page.session
        self._coach.follow(page.table, home)
        self._coach.decorate(view)

    def _paint(self, view: View) -> None:
        coach = self._coach
        # Redo stays once it has run out, so that one press too many lands on nothing else.
        show(by_id("redo"), coach.timeline.line)
        can_redo = coach.timeline.can_redo(view.match)
        set_attribute(by_id("redo"), "aria-disabled", None if can_redo else "true")
        pressed = "true" if coach.shows_values else "false"
        set_attribute(by_id("show-values"), "aria-pressed", pressed)
        show(by_id("values-key"), coach.shows_values and not view.match.result)
        if coach.shows_values:
            exact = [value.exact for value in coach.shown_values() or ()]
            keys = [_PROVEN_KEY] * any(exact) + [_ESTIMATE_KEY] * (not all(exact))
            set_text(by_id("values-key"), " ".join(keys) or "Working out the values…")
