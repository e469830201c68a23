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
        if element.tagName == "SUMMARY":
            element.parentElement.open = True
        element.focus()
        if element.hasAttribute("readonly"):
            element.select()


def scroll_to(effect: "ScrollTo", shell: "Shell") -> None:
    if effect.target:
        by_id(effect.target).scrollIntoView(options(block="nearest"))
    else:
        window.scrollTo(0, 0)


def refuge_of(focused: "Element") -> str:
    """The id of the control that takes the focus if this one goes."""
    part = focused.closest("[data-refuge]")
    return str(part.getAttribute("data-refuge")) if part else "new-game"


def rescue(focused: "Element", refuge: str) -> None:
    now = document.activeElement
    if now.tagName == "BODY":  # some browsers drop the focus as soon as its control is hidden
        now = focused
    if now.closest("[hidden]") or not now.isConnected:
        by_id("new-game" if by_id(refuge).closest("[hidden]") else refuge).focus()
