"""The few DOM idioms that the whole page needs.

In MicroPython an exception thrown by JavaScript cannot be caught, so a call that may throw goes
through `attempt`. docs/architecture.md lists its other limits.
"""

import pyscript
from pyscript import document
from pyscript.ffi import to_js

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Element = Any
    Event = Any

window = pyscript.window.window  # the real one: in MicroPython, PyScript's is a Python module
root = document.documentElement
_last_returned: "list[Any]" = []


def by_id(name: str) -> "Element":
    return document.getElementById(name)


def select_all(selector: str, within: "Element" = document) -> "list[Element]":
    found = within.querySelectorAll(selector)
    return [found.item(index) for index in range(found.length)]


def create(tag: str, attributes: "dict[str, str]", *children: "Element | str") -> "Element":
    """A new element. A string child becomes text, never markup."""
    element = document.createElement(tag)
    for name, value in attributes.items():
        element.setAttribute(name, value)
    element.append(*children)
    return element


def set_attribute(element: "Element", name: str, value: "str | None") -> None:
    """None removes the attribute."""
    if value is None:
        element.removeAttribute(name)
    else:
        element.setAttribute(name, value)


def on(target: "Element", event: str, handler: "Callable[[Event], object]") -> None:
    target.addEventListener(event, handler)


def has_modifier(event: "Event") -> bool:
    return bool(event.ctrlKey or event.altKey or event.metaKey)


def attempt(owner: "Any", path: str, *arguments: object) -> "Any":
    """Calls a JavaScript method, such as "localStorage.getItem". Raises OSError with the name of
    the browser's error."""
    outcome = window.attempt(owner, path, *arguments)
    if outcome.failure:
        raise OSError(outcome.failure)
    return long_value(outcome, "value")


def long_value(owner: "Any", name: str) -> "Any":
    """An attribute that may be a text of megabytes."""
    try:
        return getattr(owner, name)
    except MemoryError:  # for one larger than its whole heap, MicroPython first adds too little
        return getattr(owner, name)


def returned(value: "Any") -> "Any":
    """For a JavaScript object that a callback returns. MicroPython may collect garbage on the way
    out, and the caller would then get `undefined` in place of one that Python no longer holds."""
    _last_returned[:] = [value]
    return value


def options(**values: object) -> "Any":
    """A JavaScript options object."""
    return to_js(values)


def app_url(path: str) -> str:
    """The relative address of a file of this version of the app."""
    return str(root.dataset.app + "/" + path)
