"""The cards for a review, and for the practice game that may follow it."""

from engine.app.coach.coach import Coach
from engine.app.coach.guest import SideGame
from engine.app.coach.review import Review
from engine.app.pieces import saved_pieces
from engine.app.table import View
from engine.rules.notation import cell_name
from page.coach.tools import action, go_to_board
from page.dom import by_id, create, document, on, set_attribute, set_text, show
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects
    from page.dom import Element, Event

_STEP_OF_KEY = {"ArrowLeft": "back", "ArrowRight": "next", "Home": "first", "End": "last"}
_SIGNS = {"mistake": " ??", "slip": " ?"}


class ReviewPanel:
    def __init__(self, page: Page, coach: Coach) -> None:
        self._page = page
        self._coach = coach
        self._listed: "Review | None" = None
        self._buttons: "list[Element]" = []
        self._painted: "list[tuple[str, bool]]" = []
        page.actions["coach.review"] = lambda button: self._open()
        page.actions["coach.step"] = lambda button: self._step(button.value)
        page.actions["coach.play-on"] = lambda button: self._play(again=False)
        page.actions["coach.retry-move"] = lambda button: self._play(again=True)
        action(page, "resume-review", self._resume)
        page.handle("coach.lend", self._lent)
        on(by_id("review-card"), "keydown", self._pressed)
        on(by_id("computer-replies"), "change", self._opponent_changed)
        page.painters.append(self._paint)

    def _open(self) -> None:
        self._page.perform(self._coach.review())

    def _lent(self, guest: object) -> None:
        if isinstance(guest, Review):
            go_to_board()
            by_id("review-back").focus()

    def _resume(self) -> "Effects":
        self._coach.search_failed = False
        by_id("review-back").focus()
        return []

    def _step(self, where: str) -> None:
        review = self._page.guest
        if not isinstance(review, Review):
            return
        named = {
            "first": 0,
            "back": review.step - 1,
            "next": review.step + 1,
            "last": len(review.whole.moves),
            "turning-point": review.turning_point or 0,
        }
        self._page.messages.clear_notice()
        self._page.perform(review.step_to(named[where] if where in named else int(where)))

    def _pressed(self, event: "Event") -> None:
        if event.key in _STEP_OF_KEY and not (event.altKey or event.ctrlKey or event.metaKey):
            event.preventDefault()
            self._step(_STEP_OF_KEY[event.key])

    def _play(self, again: bool) -> None:
        review = self._page.guest
        if not isinstance(review, Review):
            return
        if review.match.result and not again:
            self._page.messages.notice("The game is over here. Step back to play on.")
        elif review.step or not again:
            game = review.retry() if again else review.play_on()
            self._page.perform([("coach.lend", game), ("say", game.introduction())])
            go_to_board()

    def _opponent_changed(self, event: "Event") -> None:
        if isinstance(self._page.guest, SideGame):
            self._page.guest.let_computer_reply(event.target.checked)
            self._page.paint()

    def _paint(self, view: View) -> None:
        guest = self._page.guest
        show(by_id("side-game-card"), isinstance(guest, SideGame))
        show(by_id("review-card"), isinstance(guest, Review))
        if isinstance(guest, SideGame):
            by_id("computer-replies").checked = bool(guest.side)
        if isinstance(guest, Review):
            self._paint_review(guest)
            self._paint_moves(guest)

    def _paint_review(self, review: Review) -> None:
        set_text(by_id("review-summary"), review.summary())
        set_text(by_id("review-comment"), review.comment())
        show(by_id("review-turning-point"), review.turning_point)
        show(by_id("review-resume"), self._coach.search_failed and not review.is_complete)
        at_start, at_end = not review.step, review.step == len(review.whole.moves)
        for name, is_off in (
            ("review-first", at_start),
            ("review-back", at_start),
            ("retry-move", at_start),
            ("review-next", at_end),
            ("review-last", at_end),
            ("play-on", bool(review.match.result)),
        ):
            set_attribute(by_id(name), "aria-disabled", "true" if is_off else None)

    def _paint_moves(self, review: Review) -> None:
        """The list is one stop for the Tab key, and the arrow keys move along it."""
        moves = review.whole.moves
        if review is not self._listed:
            self._listed, self._painted = review, [("unpainted", False)] * len(moves)
            self._buttons = [_move_button(index) for index in range(len(moves))]
            by_id("review-moves").replaceChildren(*[create("li", None, b) for b in self._buttons])
        pieces = saved_pieces(self._page.saves)
        for index, button in enumerate(self._buttons):
            judgement = review.judgements.get(index + 1)
            grade, is_current = judgement.grade if judgement else "", review.step == index + 1
            if (grade, is_current) == self._painted[index]:
                continue
            self._painted[index] = (grade, is_current)
            text = f"{index + 1}. {cell_name(review.whole.game, moves[index])}"
            set_text(button, text + _SIGNS.get(grade, ""))
            spoken = f"{text} by {pieces['XO'[index % 2]]}" + (", " + grade) * (grade in _SIGNS)
            button.setAttribute("aria-label", spoken)
            button.setAttribute("data-grade", grade)
            set_attribute(button, "aria-current", "step" if is_current else None)
            button.tabIndex = 0 if is_current else -1
            if is_current and by_id("review-moves").contains(document.activeElement):
                button.focus()


def _move_button(index: int) -> "Element":
    attributes = {"type": "button", "data-action": "coach.step", "value": str(index + 1)}
    attributes["data-tone"] = "XO"[index % 2]
    return create("button", attributes)
