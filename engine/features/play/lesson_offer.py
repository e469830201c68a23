"""The offer of a guided game, which stands under the board the first time that a game is met."""

from engine.app.board.saved_game import SavedGame
from engine.app.feature import Feature
from engine.app.saves.items import Saves
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View

ITEM = "lessons"
_MOVES_TO_DECLINE = 6  # by then the player has chosen to find out for themselves


def stop_offering(saves: Saves, lesson: str) -> None:
    saves.update(ITEM, {lesson: True})


class LessonOffer(Feature):
    _spoken = ""

    def on_decline(self) -> None:
        if self._lesson():
            stop_offering(self.app.saves, self._lesson())
            self.app.go_to_board()

    def follow(self) -> None:
        board, lesson = self.app.board, self._lesson()
        if lesson and (board.is_over or board.match.played_count >= _MOVES_TO_DECLINE):
            stop_offering(self.app.saves, lesson)
        elif lesson and lesson != self._spoken:
            self._spoken = lesson
            self.app.say(_("Under the board is a guided game, if this one is new to you."))

    def fill(self, view: "View") -> None:
        lesson = self._lesson()
        if lesson:
            view.panels["offer"] = {
                "lesson": lesson,
                "label": _(self.app.board.match.game.lesson[1]),
            }

    def _lesson(self) -> str:
        app, board = self.app, self.app.board
        lesson = board.match.game.lesson[0]
        if not lesson or app.saves.read(ITEM).flag(lesson) or not app.navigation.has_board:
            return ""
        is_own_game = isinstance(board, SavedGame) and not board.is_practice
        is_new = is_own_game and not any(app.scores.all_time(board.settings.slot).values())
        return lesson if is_new else ""
