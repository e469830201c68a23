"""What the lab shows on the board itself: a losing line replayed, and the heat map."""

import js

from engine.app.evolving.heat import heat_notes
from engine.app.evolving.lesson import Lesson, lesson_for
from engine.app.table import Note, View
from page.dom import by_id, options, set_text, show
from page.features import add_markup
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.evolving.opponent import Opponent

_MOVE_MS = 900


class OnBoard:
    def __init__(self, page: Page, opponent: "Opponent") -> None:
        self._page, self._opponent = page, opponent
        self._lesson: "Lesson | None" = None
        self._timer = 0
        self._heat = False
        self._heat_of: "tuple[object, ...]" = ()
        self._notes: "dict[int, Note]" = {}
        add_markup(by_id("under-board"), "page/lab/on_board.html")
        page.actions["lab.beat"] = lambda button: self._teach()
        page.actions["lab.replay"] = lambda button: self._replay()
        page.actions["lab.heat"] = lambda button: self._offer_heat()
        page.actions["lab.hide-heat"] = lambda button: self._hide_heat()
        page.decorators.append(self._decorate)

    def _teach(self) -> None:
        page, contender = self._page, self._opponent.upcoming
        lesson = contender and lesson_for(contender, page.session.settings.side)
        if lesson:
            self._lesson = lesson
            set_text(by_id("recipe"), lesson.recipe)
            page.lend_board(lesson, "How to beat it")
            page.messages.say(lesson.recipe)
            go_to_board("replay-line")
            self._replay()

    def _replay(self) -> None:
        if self._lesson:
            self._lesson.rewind()
            self._page.paint()
            js.clearInterval(self._timer)
            self._timer = js.setInterval(self._advance, _MOVE_MS)

    def _advance(self) -> None:
        if self._lesson and not self._lesson.match.result:
            self._page.perform(self._lesson.advance())
        else:
            js.clearInterval(self._timer)

    def _offer_heat(self) -> None:
        if self._page.session.at_stake:
            self._page.messages.confirm(
                "Make this game practice?",
                "The network's outputs count as help, which ends your unbeaten streak.",
                "Show the outputs",
                self._show_heat,
            )
        else:
            self._show_heat()

    def _show_heat(self) -> None:
        """For this game only, which becomes practice: a good network's outputs are hints."""
        page = self._page
        if page.guest:
            page.return_board()
        if page.session.match.result:
            page.new_game()
        effects = page.session.take_help()
        self._heat = True
        page.perform(effects + [("say", "Each empty square now has the network's output.")])
        go_to_board("hide-heat")

    def _hide_heat(self) -> None:
        self._heat = False
        self._page.paint()

    def _decorate(self, view: View) -> None:
        page, contender = self._page, self._opponent.playing
        if page.guest is not self._lesson:
            self._lesson = None
        self._heat = self._heat and page.session.practice and self._opponent.is_active
        show(by_id("lesson"), self._lesson)
        show(by_id("heat-key"), self._heat and not page.guest)
        if self._heat and contender and not page.guest:
            if self._heat_of != (contender, view.match):
                self._heat_of = (contender, view.match)
                self._notes = heat_notes(contender.champion.network, view.match)
            for cell, note in self._notes.items():
                view.notes.setdefault(cell, note)


def go_to_board(control: str) -> None:
    by_id(control).focus(options(preventScroll=True))
    js.window.scrollTo(0, 0)
