"""The result card: who won and why, the streak, and the best thing to do next."""

from engine.app.board.ending import HasEnding, ending_of
from engine.app.effects import ScrollTo
from engine.app.feature import Feature
from engine.features.play.opponents import level_title
from engine.players.levels import NAMED_LEVELS, top_share
from engine.rules.catalog import make_game
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.settings import Settings
    from engine.app.view import View

LONG_RUN = 3  # wins or draws
_SELDOM_DRAWN = ("ultimate", "5x5")
_SHARES_LIKE = {"medium": 55, "hard": 85}  # custom levels of about their strength


class ResultCard(Feature):
    _had_card = False

    @property
    def _ended(self) -> "HasEnding | None":
        """The game whose card is on show."""
        board = self.app.board
        return ending_of(board) if board.result and self.app.navigation.has_board else None

    def follow(self) -> None:
        if self._ended and not self._had_card:
            self.app.emit(ScrollTo("result"))
        self._had_card = bool(self._ended)

    def on_move_on(self) -> None:
        step = self._step_up()
        if step:
            self.app.use(step[1])
            self.app.acknowledge(_("Now playing {game}.", game=step[1].title()))
            self.app.go_to_board()
        elif self._ended and self._ended.onward():
            self._ended.go_onward()

    def on_again(self) -> None:
        ending = ending_of(self.app.board)
        if ending:
            ending.play_again()
            self.app.go_to_board()

    def fill(self, view: "View") -> None:
        board = self._ended
        view.panels["ending"] = {"outcome": board.outcome if board else None}
        if not board:
            return
        step, is_loss = self._step_up(), board.outcome == "loss"
        onward = step[0] if step else board.onward()
        view.panels["result"] = {
            "verdict": board.verdict(),
            "why": board.why_over(),
            "standing": board.standing(),
            "again": board.again(),
            "again_style": "" if onward or is_loss else "primary",
            "step_up": onward,
            "review": "" if onward else _("See where it went wrong") if is_loss else _("Review"),
            "review_style": "primary" if is_loss else "",
        }

    def _step_up(self) -> "tuple[str, Settings] | None":
        """A label and the settings to try, once this game has become too easy or too even."""
        board, scores = self._ended, self.app.scores
        if not board or board.title or board.is_practice or not board.settings.opponent.is_machine:
            return None
        settings = board.settings
        if board.outcome == "win" and scores.run(settings.slot, "won") >= LONG_RUN:
            level = _harder(settings.level) if settings.opponent.has_levels else ""
            if level:
                label = _("Try {level}", level=level_title(settings, level))
                return label, settings.changed(level=level)
        is_even = board.outcome == "draw" and scores.run(settings.slot, "drawn") >= LONG_RUN
        if is_even and not board.has_win_to_find():
            game = make_game([name for name in _SELDOM_DRAWN if name != settings.game.name][0])
            # A first game of something new is no time for the top level.
            level = "easy" if settings.level == "easy" else "medium"
            return _("Try {game}", game=game.title()), settings.with_game(game).changed(level=level)
        return None


def _harder(level: str) -> str:
    def strength(level: str) -> int:
        return _SHARES_LIKE.get(level) or top_share(level)

    return ([each for each in NAMED_LEVELS if strength(each) > strength(level)] + [""])[0]
