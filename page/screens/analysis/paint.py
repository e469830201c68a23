"""Keeps the current move in view, and lets a finger or the mouse move along the graph."""

from page.browser.dom import by_id, on, options, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.analysis.panels import Move
    from page.bindings import Panels
    from page.browser.dom import Event

_DRAG_PIXELS = 6  # a finger that has landed on a mark may wobble by less


class _Card:
    def __init__(self) -> None:
        self._moves, self._slider = by_id("analysis-moves"), by_id("graph-step")
        self._painted: "list[Move]" = []
        self._pressed_at: "float | None" = None
        on(by_id("graph"), "pointerdown", self._pressed)
        on(by_id("graph"), "pointermove", self._dragged)
        window.ResizeObserver.new(lambda *changes: self._centre()).observe(self._moves)
        filling = window.MutationObserver.new(lambda *changes: self._centre())
        filling.observe(self._moves, options(childList=True))

    def follow(self, moves: "list[Move]") -> None:
        """Another move brings the graph and its comment back, unless keys are at work below."""
        if moves != self._painted:
            card = by_id("analysis-card")
            is_in_use = card.querySelector("#analysis-tools :focus-visible")
            if _current(moves) != _current(self._painted) and not is_in_use:
                card.scrollTop = 0
            self._painted = moves
            self._centre()

    def _centre(self) -> None:
        """Within the list alone: `scrollIntoView` would move the card and the page too."""
        moves = self._moves
        move = moves.querySelector("[aria-current]") or moves.firstElementChild
        if move:
            moves.scrollLeft = move.offsetLeft - (moves.clientWidth - move.offsetWidth) / 2
            moves.scrollTop = move.offsetTop - (moves.clientHeight - move.offsetHeight) / 2

    def _pressed(self, event: "Event") -> None:
        """A slider's own track takes no tap on an iPhone, and knows nothing of the marks."""
        if not event.button:
            self._pressed_at, mark = event.clientX, event.target.closest("[data-step]")
            self._go(mark.getAttribute("data-step") if mark else self._step_at(event.clientX))

    def _dragged(self, event: "Event") -> None:
        if not event.buttons:
            self._pressed_at = None
        elif self._pressed_at is not None and abs(event.clientX - self._pressed_at) > _DRAG_PIXELS:
            self._pressed_at, step = float("inf"), self._step_at(event.clientX)
            if step != self._slider.value:
                self._go(step)

    def _step_at(self, x: float) -> str:
        plot, first = by_id("plot").getBoundingClientRect(), int(self._slider.min)
        share = min(max((x - plot.left) / plot.width, 0), 1)
        return str(first + round(share * (int(self._slider.max) - first)))

    def _go(self, step: str) -> None:
        self._slider.value = step
        self._slider.dispatchEvent(window.Event.new("input", options(bubbles=True)))


def _current(moves: "list[Move]") -> "list[tuple[int, bool]]":
    return [(move["number"], move["is_aside"]) for move in moves if move["current"]]


_cards: "list[_Card]" = []  # the one, once its markup is in the page


def paint(panels: "Panels") -> None:
    if not _cards:
        _cards.append(_Card())
    _cards[0].follow(panels["analysis"]["moves"] if "analysis" in panels else [])
