"""A first touch aims and a second places, so that no slip plays a move."""

from engine.app.events import Action, Signal, Touch
from engine.features.large_board.shown import is_on_show, state_of
from engine.rules.notation import cell_name
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.events import Event
    from engine.features.large_board import panels

# A finger that is back sooner has bounced or tapped twice, and its owner has not seen the aim.
BOUNCE_SECONDS = 0.3


class Finger:
    """The page says when it lands, slides and lifts, in seconds by the device's clock, and then
    sends `Touch` if the browser took that for a tap. Only a tap can place."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.is_down = False
        self._aim: "int | None" = None
        self._aim_before: "int | None" = None  # that the finger found when it landed
        self._aimed_in: object = None
        self._is_confirming = self._has_landed = False
        self._lifted_at = -BOUNCE_SECONDS

    @property
    def aim(self) -> "int | None":
        return self._aim if self._aim is not None and self._aimed_in == state_of(self.app) else None

    def follow(self) -> None:
        """A stale aim goes for good: neither Redo nor coming back to the screen restores it."""
        if self.aim is None:
            self.clear()

    def clear(self) -> None:
        self._aim = self._aim_before = None
        self._is_confirming = self._has_landed = self.is_down = False

    def meaning_of(self, touch: Touch) -> "Event":
        """Aiming is no action, so it leaves a hint's words, and with them the board, in place."""
        is_confirmed, self._is_confirming = self._is_confirming and touch.cell == self.aim, False
        if is_confirmed:
            return Action("large_board.place")
        if self._can_aim_at(touch.cell):
            return Signal("large_board.tap", touch.cell)
        return touch  # for the board to say why it takes no move

    def on_land(self, cell: int, seconds: float) -> None:
        self._aim_before = self.aim
        self._is_confirming = cell == self.aim and self._has_looked(seconds)
        self._aim_at(cell)
        self._has_landed = self.is_down = True

    def on_slide(self, cell: int) -> None:
        self._is_confirming = False
        if self.is_down:
            self._aim_at(cell)

    def on_lift(self, seconds: float) -> None:
        self.is_down, self._lifted_at = False, seconds

    def on_stray(self, seconds: float) -> None:
        """The touch has turned out to be a scroll or a pinch."""
        if self.is_down:
            self._aim = self._aim_before
        self._is_confirming = False
        self.on_lift(seconds)

    def on_tap(self, cell: int) -> None:
        """Its landing has aimed already, unless the board or this feature was not ready then."""
        if not self._has_landed or self.aim is None:
            self._aim_at(cell)
            self.on_lift(self.app.device.clock())
        aim, self._has_landed = self.aim, False
        if aim is not None:  # a screen reader's touch may pass for a finger's
            again = _("Touch it again to confirm.") if self.app.board.takes(aim) else ""
            self.app.say(sentence(self.button(aim)["label"]), again)

    def on_confirm(self) -> None:
        """By the button, which on a short screen may have come up under the finger that aimed."""
        if not self.is_down and self._has_looked(self.app.device.clock()):
            self.on_place()

    def on_place(self) -> None:
        board, cell = self.app.board, self.aim
        if cell is not None:
            self.clear()
            board.on_place(cell)
            if board.edits_marks:
                self._aim_at(cell)

    def on_cancel(self) -> None:
        self.clear()

    def button(self, cell: int) -> "panels.Aim":
        board, square = self.app.board, cell_name(self.app.board.match.game, cell)
        if not board.takes(cell):
            cause = board.match.game.objection(board.match.position, cell)
            label = _("{square}: {cause}", square=square, cause=cause)
            return {"label": label, "side": None, "is_refused": True}
        if board.edits_marks:
            return {"label": _("Change {square}", square=square), "side": None, "is_refused": False}
        label = _("Place at {square}", square=square)
        return {"label": label, "side": board.match.turn, "is_refused": False}

    def _has_looked(self, seconds: float) -> bool:
        return seconds - self._lifted_at >= BOUNCE_SECONDS

    def _can_aim_at(self, cell: int) -> bool:
        """A taken square too, so that a near miss shows where the finger was."""
        board = self.app.board
        is_on_board = is_on_show(self.app) and 0 <= cell < board.match.game.size**2
        return is_on_board and (not board.is_locked or board.takes(cell))

    def _aim_at(self, cell: int) -> None:
        if self._can_aim_at(cell):
            self._aim, self._aimed_in = cell, state_of(self.app)
