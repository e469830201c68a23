"""Putting marks on a square board in any order, to analyse the position that they make."""

from engine.app.address import query_of
from engine.app.board.screen import BoardScreen
from engine.app.board.speech import place_name
from engine.app.settings import game_pairs
from engine.app.view import View
from engine.features.coach import has_tree
from engine.rules.diagrams import set_up
from engine.rules.game import DRAW, Game, IllegalMove
from engine.rules.match import Match
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.analysis.feature import Analyser

_NEXT_MARK = {"": "X", "X": "O", "O": ""}


class SettingUp(BoardScreen):
    """`match` is the position while it is legal, and else the empty board."""

    section, view, has_tools = "learn", "setup", False
    edits_marks = True

    def __init__(self, analyser: "Analyser", game: Game, marks: "list[str]") -> None:
        app, self._analyser = analyser.app, analyser
        super().__init__(app, app.home.settings.changed(opponent="friend").with_game(game))
        self.title = _("Set up") + " · " + game.title()
        self._use(marks)

    @property
    def is_locked(self) -> bool:
        return False

    @property
    def outcome(self) -> str:
        return ""

    def open(self) -> None:
        self.app.show(self)
        self.app.say(sentence(self.title), self._how())
        self.app.go_to_board()

    def address(self) -> str:
        marks = "".join([mark or "-" for mark in self._marks])
        return query_of(self.place() + game_pairs(self.match.game) + [("marks", marks)])

    def status(self) -> str:
        return _("Not a legal position") if self._problem else self.turn_or_result()

    def fill(self, view: View) -> None:
        if self._problem:
            view.sketch, view.tone = self._marks, DRAW
        view.status_names_piece = view.tone != DRAW or bool(self._problem)
        view.panels["setting-up"] = {
            "how": self._how(),
            "problem": self._problem,
            "is_illegal": bool(self._problem),
            "can_watch": has_tree(self.match.game) and not (self._problem or self.match.result),
        }

    def takes(self, cell: int) -> bool:
        return True

    def on_place(self, cell: int) -> None:
        mark = _NEXT_MARK[self._marks[cell]]
        self._use(self._marks[:cell] + [mark] + self._marks[cell + 1 :])
        square, piece = place_name(self.match.game, cell), self.pieces().get(mark, _("empty"))
        change = sentence(_("{square}: {piece}", square=square, piece=piece))
        self.app.say(change, self._problem or sentence(self.status()))

    def on_clear(self) -> None:
        marks = self._marks

        def restore() -> None:
            self._use(marks)
            self.app.say(self._problem or sentence(self.status()))
            self.app.go_to_board()

        self._use([""] * len(marks))
        if any(marks):
            self.app.notify(_("The board is empty."), undo=restore)
        else:
            self.app.say(_("The board is empty."))

    def on_analyse(self) -> None:
        if self._problem:
            self.app.say(self._problem)
        else:
            self._analyser.analysis_of(self.match).open()
            self.app.go_to_board()

    def _how(self) -> str:
        return _("Press a square for {X}, again for {O}, and again to empty it.", **self.pieces())

    def _use(self, marks: "list[str]") -> None:
        game, self._marks = self.match.game, marks
        try:
            self.match, self._problem = set_up(game, marks), ""
        except IllegalMove as error:
            self.match, self._problem = Match(game), sentence(str(error))
