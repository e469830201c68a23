"""Tells a screen reader of the keys that a large board has besides the usual ones."""

from page.browser.dom import by_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.bindings import Panels


def paint(panels: "Panels") -> None:
    keys = "large-board-keys board-keys" if "typing" in panels else "board-keys"
    if by_id("board").getAttribute("aria-describedby") != keys:
        by_id("board").setAttribute("aria-describedby", keys)
