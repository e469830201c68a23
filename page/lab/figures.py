"""Puts figures into their frames in the lab, keeping the controls around them in place."""

import js

from engine.app.evolving.pictures.figure import Figure, table_markup
from page.dom import by_id, on, show

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.evolving.flow import Done, Failed, Step

_FRAME = (
    '<div class="picture" role="img"></div><ul class="legend"></ul><p class="reading"></p>'
    '<details><summary>As a table</summary><div class="rows" role="group" tabindex="0">'
    "<table></table></div></details>"
)


class Frame:
    def __init__(self, name: str) -> None:
        element = self._element = by_id("figure-" + name)
        self._figure: "Figure | None" = None
        title = element.querySelector("h3").textContent
        element.insertAdjacentHTML("beforeend", _FRAME)
        element.querySelector(".reading").id = "reading-" + name
        element.querySelector(".picture").setAttribute("aria-labelledby", "reading-" + name)
        element.querySelector(".rows").setAttribute("aria-label", title + ", as a table")
        self._details = element.querySelector("details")
        if element.hasAttribute("data-table"):
            self._details.querySelector("summary").textContent = element.dataset.table
            self._details.open = True
        on(self._details, "toggle", lambda event: self._fill_table())

    def hang(self, figure: "Figure | None") -> None:
        before, self._figure = self._figure, figure
        show(self._element, figure)
        if figure and not (before and (before.svg, before.caption) == (figure.svg, figure.caption)):
            self._element.querySelector(".picture").innerHTML = figure.svg
            self._element.querySelector(".legend").innerHTML = figure.legend
            self._element.querySelector(".reading").textContent = figure.caption
            js.setTimeout(self._fill_table, 0)

    def _fill_table(self) -> None:
        if self._figure and self._details.open:
            self._details.querySelector("table").innerHTML = table_markup(self._figure.table())


class Frames:
    def __init__(self) -> None:
        self._frames: "dict[str, Frame]" = {}

    def show(self, name: str, draw: "Callable[[], Figure] | None") -> "Step":
        """Each figure is drawn in a task of its own, so that the page stays fluid."""

        def hang(done: "Done") -> None:
            if name not in self._frames:
                self._frames[name] = Frame(name)
            self._frames[name].hang(draw() if draw else None)
            js.setTimeout(lambda: done(None), 0)

        def step(done: "Done", failed: "Failed") -> None:
            js.setTimeout(lambda: hang(done), 0)

        return step
