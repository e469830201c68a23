"""The lab's panel: its views, and keeping the visible one up to date."""

import js

from engine.app.evolving import words
from engine.app.evolving.flow import start
from engine.app.evolving.gallery import Gallery
from engine.app.speech import sentence
from page.dom import by_id, on, options, select_all, set_text, show
from page.features import add_markup, add_styles
from page.lab.figures import Frames
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.evolving.flow import Flow
    from engine.app.evolving.opponent import Opponent
    from page.dom import Event
    from page.lab.champions import Champions
    from page.lab.form import Form

_VIEWS_WITH_SETTINGS = ("settings", "algorithms")
_REDRAW_MS = 1200  # during training, which waits while the coordinator answers the lab


class Lab:
    def __init__(self, page: Page, opponent: "Opponent") -> None:
        self._page, self._opponent, self._trainer = page, opponent, opponent.trainer
        self._gallery = Gallery(opponent, Frames().show)
        self._form: "Form | None" = None
        self._champions: "Champions | None" = None
        self._choices = {"lab-view": "progress", "compare-by": "generation", "pattern-cell": "4"}
        self._is_open = False
        self._drawing: "set[str]" = set()  # views, which may be waiting for the worker to start
        self._drawn: "tuple[object, ...]" = ()
        self._timer = 0
        add_styles("page/lab/pictures.css")
        add_markup(by_id("wide-panels"), "page/lab/lab.html")
        self._element = by_id("lab")
        set_text(by_id("anchors"), words.SCALE)
        on(self._element, "change", self._changed)
        page.actions["lab.open"] = lambda button: self.open()
        page.actions["lab.close"] = lambda button: self._close()
        page.painters.append(lambda view: self._paint())

    def open(self) -> None:
        self._is_open, self._drawn = True, ()
        self._paint()
        by_id("lab-title").focus(options(preventScroll=True))
        self._element.scrollIntoView()

    def _close(self) -> None:
        self._is_open = False
        by_id("open-lab").focus()
        self._paint()

    def _changed(self, event: "Event") -> None:
        if event.target.name in self._choices:
            self._choices[event.target.name] = event.target.value
            for view in select_all("#lab [data-view]"):
                view.hidden = view.dataset.view != self._choices["lab-view"]
            self._prepare(self._choices["lab-view"])
            self._rested()

    def _paint(self) -> None:
        self._is_open = self._is_open and self._opponent.is_active
        show(self._element, self._is_open)
        if not (self._is_open and self._trainer.saved):
            return
        # The card is out of sight from down here, so its button and its news are repeated.
        set_text(by_id("lab-train"), by_id("train").textContent)
        set_text(by_id("lab-state"), words.overview(self._opponent))
        is_starting = self._trainer.pool.coordinator.started < 1 and self._trainer.has_errands
        set_text(by_id("lab-wait"), "Starting the lab…" if is_starting else "")
        view, subject = self._choices["lab-view"], self._subject()
        if self._form and view in _VIEWS_WITH_SETTINGS:
            self._form.paint()
        if view not in self._drawing and not self._timer and subject != self._drawn:
            self._drawn = subject
            self._drawing.add(view)
            js.setTimeout(lambda: start(self._draw(view, subject)), 0)

    def _subject(self) -> "tuple[object, ...]":
        """Whatever the pictures depend on."""
        opponent = self._opponent
        return (
            dict(self._choices),
            self._trainer.saved,
            opponent.upcoming,
            opponent.session.match,
            opponent.rating.current(),
        )

    def _draw(self, view: str, subject: "tuple[object, ...]") -> "Flow[None]":
        problem = ""
        try:
            yield from self._draw_view(view)
        except ValueError as error:
            problem = sentence(f"This could not be shown: {error}")
        set_text(by_id("lab-problem"), problem)
        self._drawing.remove(view)
        if self._trainer.is_training and subject[0] == self._choices and not self._timer:
            self._timer = js.setTimeout(self._rested, _REDRAW_MS)
        self._paint()

    def _rested(self) -> None:
        js.clearTimeout(self._timer)
        self._timer = 0
        self._paint()

    def _prepare(self, view: str) -> None:
        """A view's code is compiled when it is first opened, to keep each task short."""
        if view in _VIEWS_WITH_SETTINGS and not self._form:
            from page.lab.form import Form

            self._form = Form(self._page, self._opponent)
        elif view == "champions" and not self._champions:
            from page.lab.champions import Champions

            self._champions = Champions(self._page, self._opponent)

    def _draw_view(self, view: str) -> "Flow[None]":
        if view == "progress":
            yield from self._gallery.progress()
        elif view == "network":
            yield from self._gallery.network(int(self._choices["pattern-cell"]))
        elif view == "algorithms":
            yield from self._gallery.comparison(self._choices["compare-by"])
        elif view == "rating":
            yield from self._gallery.rating()
        elif view == "champions" and self._champions:
            yield from self._champions.refresh()
