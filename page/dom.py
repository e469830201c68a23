"""The few DOM idioms that every panel needs.

Two MicroPython limits shape them. An exception thrown by JavaScript cannot be caught in Python
unless it comes through a promise, so a call that may throw goes through `attempt`. And whole
numbers cross the border as 32 bits, so a timestamp must travel as text.
"""

import asyncio
import sys

import js
from jsffi import to_js

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Coroutine
    from typing import Any

    Element = Any
    Event = Any

document = js.document
root = document.documentElement


class BrowserError(OSError):
    """The browser refused a call. The message is the name of its error."""


def by_id(name: str) -> "Element":
    return document.getElementById(name)


def select_all(selector: str, within: "Element" = document) -> "list[Element]":
    found = within.querySelectorAll(selector)
    return [found.item(index) for index in range(found.length)]


def create(
    tag: str, attributes: "dict[str, str] | None" = None, *children: "Element | str"
) -> "Element":
    """A new element. A string child becomes text, never markup."""
    element = document.createElement(tag)
    for name, value in (attributes or {}).items():
        element.setAttribute(name, value)
    for child in children:
        element.append(child)
    return element


def set_text(element: "Element", text: object) -> None:
    if element.textContent != str(text):
        element.textContent = str(text)


def set_attribute(element: "Element", name: str, value: "str | None") -> None:
    """None removes the attribute."""
    if value is None:
        element.removeAttribute(name)
    elif element.getAttribute(name) != value:
        element.setAttribute(name, value)


def show(element: "Element", shown: object) -> None:
    """Shows or hides. Focus that was inside moves to New game, so it never falls to the body."""
    if not shown and element.contains(document.activeElement):
        by_id("new-game").focus()
    element.hidden = not shown


def on(target: "Element", event: str, handler: "Callable[[Event], object]") -> None:
    """`handler` must be a plain function: to await something, let it call `spawn`."""
    target.addEventListener(event, handler)


def spawn(coroutine: "Coroutine[Any, Any, object]") -> None:
    async def reported() -> None:
        try:
            await coroutine
        except Exception as error:
            sys.print_exception(error, sys.stderr)  # type: ignore[attr-defined]

    asyncio.create_task(reported())


def attempt(owner: "Any", path: str, *arguments: object) -> "Any":
    """Calls a JavaScript method, such as "localStorage.getItem". Raises BrowserError."""
    outcome = js.attempt(owner, path, *arguments)
    if outcome.failure:
        raise BrowserError(outcome.failure)
    return outcome.value


def options(**values: object) -> "Any":
    """A JavaScript options object."""
    return to_js(values)


def prefers_reduced_motion() -> bool:
    return bool(js.matchMedia("(prefers-reduced-motion: reduce)").matches)


def app_url(path: str) -> str:
    """The address of a file of this version of the app."""
    return str(js.URL.new(root.dataset.app + "/" + path, document.baseURI).href)


def random_seed() -> int:
    return int(js.crypto.getRandomValues(js.Int32Array.new(1))[0]) & 0x7FFFFFFF
