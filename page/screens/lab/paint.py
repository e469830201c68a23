"""Puts figures into their frames, keeping the controls around them in place, and has the lab's
number fields report each key."""

from pyscript import document

from engine.features.lab.pictures.figure import Figure, table_markup
from page.browser.dom import by_id, on, options, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.panels import Figures
    from page.bindings import Panels
    from page.browser.dom import Event

_frames: "dict[str, Frame]" = {}
_on_stage: "dict[str, str]" = {}


def _typed(event: "Event") -> None:
    """If a form waited for its field to be left, it would shift under the tap that leaves it."""
    if event.target.matches(":is(#lab, #arena) [inputmode=numeric]"):
        event.target.dispatchEvent(window.Event.new("change", options(bubbles=True)))


on(document, "input", _typed)


def paint(panels: "Panels") -> None:
    for name, svg in panels.get("stage-pictures", {}).items():
        if svg != _on_stage.get(name):
            by_id("stage-" + name).innerHTML = _on_stage[name] = svg
    figures: "Figures" = panels.get("figures", {})
    for name, figure in figures.items():
        if name not in _frames:
            _frames[name] = Frame(name)
        _frames[name].show(figure)


class Frame:
    def __init__(self, name: str) -> None:
        element = self._element = by_id("figure-" + name)
        self._figure: "Figure | None" = None
        element.append(by_id("figure-frame").content.cloneNode(True))
        element.querySelector("h3").id = "title-" + name
        element.querySelector(".reading").id = "reading-" + name
        element.querySelector(".picture").setAttribute("aria-labelledby", "reading-" + name)
        element.querySelector(".rows").setAttribute("aria-labelledby", "title-" + name)
        save = element.querySelector(".save")
        save.value, save.hidden = name, not element.hasAttribute("data-chart")
        element.querySelector(".history").hidden = not element.hasAttribute("data-history")
        self._details = element.querySelector("details")
        if element.hasAttribute("data-table"):
            self._details.open = True
        on(self._details, "toggle", lambda event: self._fill_table())

    def show(self, figure: "Figure | None") -> None:
        before, self._figure = self._figure, figure
        if figure is not before:
            self._element.hidden = not figure
        if figure and not (before and (before.svg, before.caption) == (figure.svg, figure.caption)):
            self._element.querySelector(".picture").innerHTML = figure.svg
            self._element.querySelector(".legend").innerHTML = figure.legend
            self._element.querySelector(".reading").textContent = figure.caption
            self._fill_table()

    def _fill_table(self) -> None:
        if self._figure and self._details.open:
            self._details.querySelector("table").innerHTML = table_markup(self._figure.table())
