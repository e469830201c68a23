"""The keyboard's focus, which never falls to the body, and scrolling."""

from pyscript import document

from page.browser.dom import by_id, options, select_all, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.effects import Focus, ScrollTo
    from page.browser.dom import Element
    from page.shell import Shell

_cause_of_notice: "list[Element]" = []  # the control that had the focus when it came


def focus(effect: "Focus", shell: "Shell") -> None:
    target = effect.target
    if not effect.within or by_id(effect.within).contains(shell.focused):
        is_square = isinstance(target, int)
        element = by_id(target) if isinstance(target, str) else shell.board.squares.item(target)
        if element is None:  # a row, or a square, of a screen that the player has left meanwhile
            return
        is_untouched = document.activeElement.tagName == "BODY"
        if is_square and is_untouched and window.matchMedia("(pointer:coarse)").matches:
            return  # a link has opened on a phone, where the focus ring would look like a hint
        element.focus()
        if element.hasAttribute("readonly"):
            element.select()
            element.scrollLeft = 0  # a link is known by its start


def scroll_to(effect: "ScrollTo", shell: "Shell") -> None:
    if effect.target == "notice":
        _show_notice(shell.focused)
    elif effect.target:
        by_id(effect.target).scrollIntoView(options(block="nearest"))
    else:
        window.scrollTo(0, 0)
        for panel in select_all(".long"):
            panel.scrollTop = 0


def refuge_of(focused: "Element") -> str:
    """The id of the control that takes the focus if this one goes."""
    part = focused.closest("[data-refuge]")
    return str(part.getAttribute("data-refuge")) if part else "heading"


def rescue(focused: "Element", refuge: str) -> None:
    now = document.activeElement
    if now.tagName == "BODY":  # some browsers drop the focus as soon as its control is hidden
        now = focused
    if now.tagName == "BODY" or _is_drawn(now):
        return
    places = [by_id(refuge)]
    if refuge == "board":  # from the dock, which on a screen with no board holds only the notice
        places = [by_id("board").querySelector('[tabindex="0"]')] + _cause_of_notice
    ([place for place in places if _is_drawn(place)] + [by_id("heading")])[0].focus()


def _show_notice(focused: "Element") -> None:
    notice = by_id("notice-box")
    if not notice.contains(focused):
        _cause_of_notice[:] = [] if focused.tagName == "BODY" else [focused]
    if by_id("main").hasAttribute("data-board"):
        if focused.closest(".long"):  # which has just given up some of its room
            focused.scrollIntoView(options(block="nearest"))
        notice.scrollIntoView(options(block="nearest"))
    elif _cause_of_notice:  # there it is always in view, but may lie on the control that was used
        control, top = focused.getBoundingClientRect(), notice.getBoundingClientRect().top
        if control.bottom > top and 0 < control.top < window.innerHeight:
            focused.scrollIntoView(options(block="nearest"))


def _is_drawn(element: "Element") -> bool:
    return bool(element.getClientRects().length)
