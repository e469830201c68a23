"""The celebration of a win."""

from page.browser.dom import by_id, create, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.effects import Celebrate
    from page.shell import Shell

_PIECES = 24
_MILLISECONDS = 950
_GOLDEN = 0.618  # steps of this size scatter evenly


def throw(effect: "Celebrate", shell: "Shell") -> None:
    holder, pieces = by_id(effect.holder), [create("i", {}) for _piece in range(_PIECES)]
    for index, piece in enumerate(pieces):
        piece.style.setProperty("--across", f"{index / (_PIECES - 1) - 0.5:.2f}")
        piece.style.setProperty("--down", f"{index * _GOLDEN % 1:.2f}")
    holder.replaceChildren(*pieces)
    window.setTimeout(lambda: holder.replaceChildren(), _MILLISECONDS)
