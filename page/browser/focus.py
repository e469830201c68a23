"""The keyboard's focus, which never falls to the body, and scrolling."""

from pyscript import document

from page.browser.dom import by_id, options, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.effects import Focus, ScrollTo
    from page.browser.dom import Element
    from page.shell import Shell


def focus(effect: "Focus", shell: "Shell") -> None:
    target = effect.target
    if not effect.within or by_id(effect.within).contains(shell.focused):
        element = by_id(target) if isinstance(target, str) else shell.board.squares[target]
        if element is None:  # a row of a view that the player has left meanwhile
            return
        element.focus()
        if element.hasAttribute("readonly"):
            element.select()
            element.scrollLeft = 0  # a link is known by its start


def scroll_to(effect: "ScrollTo", shell: "Shell") -> None:
    if effect.target:
        by_id(effect.target).scrollIntoView(options(block="nearest"))
    else:
        window.scrollTo(0, 0)
        by_id("dock").scrollTop = 0


def refuge_of(focused: "Element") -> str:
    """The id of the control that takes the focus if this one goes."""
    part = focused.closest("[data-refuge]")
    return str(part.getAttribute("data-refuge")) if part else "heading"


def rescue(focused: "Element", refuge: str) -> None:
    now = document.activeElement
    if now.tagName == "BODY":  # some browsers drop the focus as soon as its control is hidden
        now = focused
    if now.tagName != "BODY" and not _is_drawn(now):
        by_id(refuge if _is_drawn(by_id(refuge)) else "heading").focus()


def _is_drawn(element: "Element") -> bool:
    return bool(element.getClientRects().length)
