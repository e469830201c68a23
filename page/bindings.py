"""Paints panels into the markup that names their values, touching only what has changed.

`data-bind="text:review.summary shown:review"` lists a kind and a value, as many as it likes.
A value may lie deeper, as in `puzzles.picture.box`.

    text            the element's text, which is never markup
    shown, modal    whether it is on show, or open as a dialog. A panel's name alone is true if the
                    view has that panel
    value, checked  a control's
    rows            a copy of the template that `data-template` names for each item of a list.
                    Within it, values are the item's. With `data-follows`, a focus in the list goes
                    to its `aria-current` row. With `data-gradual`, a long list fills over several
                    tasks
    row             one such copy, for a value that is no list
    --name          a style variable
    anything else   an attribute. None removes it, and so does False unless it is one of ARIA's
"""

from pyscript import document

from engine.text import written
from page.browser.dom import by_id, select_all, set_attribute, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

    from page.browser.dom import Element

    Panels = Mapping[str, Any]  # tests/test_markup.py holds the markup to their real types

_UNPAINTED = object()
_ROWS_AT_ONCE = 25


class Binding:
    def __init__(self, element: "Element", text: str) -> None:
        self._element = element
        self._kind, path = text.split(":")
        self.panel, *self._keys = path.split(".")
        self._painted: "Any" = _UNPAINTED
        self._rows: "list[tuple[Element, list[Binding]]]" = []

    def paint(self, panel: "Any", form: "Element") -> None:
        """Within `form`, a control may no longer show what was painted into it."""
        if panel is None and self._kind not in ("shown", "modal"):
            return
        value: "Any" = panel if self._keys else panel is not None
        for key in self._keys if panel is not None else ():
            value = value[key]
        may_differ = form and self._kind in ("value", "checked", "rows", "row")
        if value != self._painted or (may_differ and form.contains(self._element)):
            self._set(value, form)
            self._painted = value

    def _set(self, value: "Any", form: "Element") -> None:
        element, kind = self._element, self._kind
        if kind == "text":
            element.textContent = written(value)
        elif kind == "shown":
            element.hidden = not value
        elif kind == "modal":
            element.showModal() if value else element.close()
        elif kind == "checked":
            element.checked = value
        elif kind == "value" and element.tagName in ("INPUT", "SELECT", "TEXTAREA"):
            element.value = str(value)
        elif kind in ("rows", "row"):
            self._set_rows([value] if kind == "row" else value, form)
        elif kind.startswith("--"):
            element.style.setProperty(kind, str(value))
        elif isinstance(value, bool) and kind.startswith("aria-"):
            element.setAttribute(kind, str(value).lower())
        elif isinstance(value, bool):
            element.toggleAttribute(kind, value)
        else:
            set_attribute(element, kind, None if value is None else str(value))

    def _set_rows(self, items: "list[Any]", form: "Element") -> None:
        element, rows = self._element, self._rows
        follows = element.hasAttribute("data-follows") and element.contains(document.activeElement)
        # A long game's list of moves has hundreds of rows, and gives most of them again unchanged.
        old = self._painted
        same = len(rows) if self._kind == "rows" and not form else 0
        most = len(rows) + _ROWS_AT_ONCE
        if len(items) > most and element.hasAttribute("data-gradual"):
            items = items[:most]
            window.setTimeout(lambda: self._set_rows(self._painted, None), 0)
        while len(rows) > len(items):
            rows.pop()[0].remove()
        while len(rows) < len(items):
            copy = by_id(element.getAttribute("data-template")).content.cloneNode(True)
            rows.append((copy.firstElementChild, _bindings_in(copy, "item.")))
            element.append(rows[-1][0])
        for at, item in enumerate(items):
            for binding in () if at < same and item is old[at] else rows[at][1]:
                binding.paint(item, form)
        if follows and element.querySelector("[aria-current]"):
            element.querySelector("[aria-current]").focus()


def _bindings_in(root: "Element", prefix: str = "") -> "list[Binding]":
    return [
        Binding(element, text.replace(":", ":" + prefix))
        for element in select_all("[data-bind]", root)
        for text in element.getAttribute("data-bind").split()
    ]


class Screens:
    def __init__(self) -> None:
        self._bindings: "dict[str, list[Binding]]" = {}  # by panel
        self._painted: "dict[str, object]" = {}
        self._painters: "list[Callable[[Panels], object]]" = []
        self._bind(document)

    def add(self, markup: str, painter: "Callable[[Panels], object] | None") -> None:
        """A feature's markup. Each of its parts goes to the end of what `data-into` names."""
        holder = document.createElement("template")
        holder.innerHTML = markup
        window.language.translate(holder.content)
        self._bind(holder.content)
        for part in select_all("[data-into]", holder.content):
            by_id(part.getAttribute("data-into")).append(part)
        document.body.append(holder.content)
        self._painters += [painter] if painter else []

    def paint(self, panels: "Panels", form: "Element") -> bool:
        """Whether any panel has changed."""
        has_changed = False
        for name, bindings in self._bindings.items():
            panel = panels.get(name)
            if form or panel != self._painted.get(name, _UNPAINTED):
                self._painted[name], has_changed = panel, True
                for binding in bindings:
                    binding.paint(panel, form)
        for painter in self._painters:
            painter(panels)
        return has_changed

    def _bind(self, root: "Element") -> None:
        for binding in _bindings_in(root):
            self._bindings.setdefault(binding.panel, []).append(binding)
        self._painted = {}
