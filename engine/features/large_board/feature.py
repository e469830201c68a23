"""The crosshair, and the keys that only a large board has. Play's keys fetch it."""

from engine.app.effects import Focus
from engine.app.feature import Feature
from engine.features.large_board.field import Field
from engine.features.large_board.finger import Finger
from engine.features.large_board.shown import is_on_show, state_of
from engine.features.large_board.words import describe_threats, last_move, read_marks
from engine.rules.notation import COLUMNS, cell_name
from engine.rules.threats import threats_in
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.events import Event, Touch
    from engine.app.view import View
    from engine.features.large_board import panels

SHORTCUTS = {"p": "last_move", "r": "read", "t": "threats"}  # letters that no column has
_ROWS_UNDER_CALLOUT = 3  # nearer the top than this, the callout goes beside the finger


class LargeBoard(Feature):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._finger, self._field = Finger(app), Field(app)
        self.parts = (self._finger, self._field)
        self._seen = (app.navigation.here, app.board, app.board.match)

    def meaning_of(self, touch: "Touch") -> "Event":
        return self._finger.meaning_of(touch)

    def follow(self) -> None:
        app, (place, board, before) = self.app, self._seen
        match = app.board.match
        self._seen = (app.navigation.here, app.board, match)
        self._finger.follow()
        if self._finger.is_down or self._seen[:2] != (place, board):
            self._field.clear()
        elif self._field.text:
            self._finger.clear()
        # A puzzle's defence comes with the player's own move.
        new = match.moves[len(before.moves) :]
        has_moved = len(new) in (1, 2) and before.moves + new == match.moves
        if has_moved and app.board is board and is_on_show(app) and match.last_move is not None:
            made = [t for t in threats_in(match.game, match.position) if set(new) & set(t.marks)]
            app.say(describe_threats(match.game, made, board.names()))

    def fill(self, view: "View") -> None:
        if not is_on_show(self.app):
            return
        game, aim = view.match.game, self._finger.aim
        view.panels["typing"] = {
            "text": self._field.text,
            "example": cell_name(game, game.size // 2 * (game.size + 1)),
            "has_threats": bool(game.threats),
        }
        cell = self._field.cell if aim is None else aim
        if cell is not None:
            view.panels["crosshair"] = self._crosshair(view, cell)
        if aim is not None:
            view.panels["aim"] = self._finger.button(aim)

    def on_key(self, key: str) -> None:
        """A letter or a digit, from anywhere but a field."""
        if not is_on_show(self.app):
            return
        if key in SHORTCUTS:
            getattr(self, "on_" + SHORTCUTS[key])()
        elif key.isdigit() or key in COLUMNS[: self.app.board.match.game.size]:
            self._field.begin(key)

    def on_last_move(self) -> None:
        app, cell = self.app, self.app.board.match.last_move
        if cell is None:
            app.notify(_("No move has been played yet."))
        else:
            app.emit(Focus(cell))
            app.say(last_move(app.view()))  # in case the focus was there already

    def on_read(self) -> None:
        view = self.app.view()
        self.app.say(read_marks(view), sentence(view.status))

    def on_threats(self) -> None:
        app, match, state = self.app, self.app.board.match, state_of(self.app)
        if match.game.threats:  # otherwise, to say that there are none would mislead
            threats = threats_in(match.game, match.position)
            text = describe_threats(match.game, threats, app.board.names())
            app.notify(
                text or _("Neither side has a threat."), holds=lambda: state_of(app) == state
            )

    def _crosshair(self, view: "View", cell: int) -> "panels.Crosshair":
        game, board = view.match.game, self.app.board
        name, (row, column) = cell_name(game, cell), divmod(cell, game.size)
        has_ghost = board.takes(cell) and not board.edits_marks and not view.marks()[cell]
        beside = "right" if column < game.size // 2 else "left"
        callout = "above" if row >= _ROWS_UNDER_CALLOUT else beside
        return {
            "name": name,
            "letter": name[0],
            "number": name[1:],
            "column": column,
            "row": row,
            "ghost": view.match.turn if has_ghost else None,
            "callout": callout if self._finger.is_down else None,
        }
