"""The result card: who won and why, the streak, and the best thing to do next."""

from engine.app.board.ending import HasEnding, ending_of
from engine.app.effects import ScrollTo
from engine.app.feature import Feature
from engine.app.saves.scores import outcome_for
from engine.features.play.opponents import level_title
from engine.players.levels import MATCHED, NAMED_LEVELS, RATED_GAMES, top_share
from engine.rules.catalog import GAMES, make_game
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.settings import Settings
    from engine.app.view import View

LONG_RUN = 3  # wins, draws or losses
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
            "review": _review_words(is_loss, bool(onward)),
            "review_style": "primary" if is_loss and not onward else "",
        }

    def _step_up(self) -> "tuple[str, Settings] | None":
        """A label and the settings to try, once this game has become too easy, hard or even."""
        board, scores = self._ended, self.app.scores
        if not board or board.title or board.is_practice or not board.settings.opponent.is_machine:
            return None
        settings = board.settings
        outcome = outcome_for(board.own_side, board.result or "")
        if scores.run(settings.slot, outcome) < LONG_RUN:
            return None
        level = _better_level(settings, outcome) if settings.opponent.has_levels else ""
        if level:
            label = _("Try {level}", level=level_title(settings, level))
            return label, settings.changed(level=level)
        if outcome == "drawn" and not board.has_win_to_find():
            names = [kind.name for kind in GAMES if kind.is_seldom_drawn]  # the largest last
            game = make_game([name for name in names if name != settings.game.name][-1])
            # A first game of something new is no time for the top level.
            level = settings.level if settings.level in ("easy", MATCHED) else "medium"
            return _("Try {game}", game=game.title()), settings.with_game(game).changed(level=level)
        return None


def _review_words(is_loss: bool, has_onward: bool) -> str:
    if is_loss:
        return _("Review") if has_onward else _("See where it went wrong")
    return "" if has_onward else _("Review")


def _better_level(settings: "Settings", outcome: str) -> str:
    """After a run of that outcome."""
    if outcome == "drawn" or settings.level == MATCHED:
        return ""
    if settings.game.key in RATED_GAMES:
        return MATCHED
    return _harder(settings.level) if outcome == "won" else ""


def _harder(level: str) -> str:
    def strength(level: str) -> int:
        return _SHARES_LIKE.get(level) or top_share(level)

    return ([each for each in NAMED_LEVELS if strength(each) > strength(level)] + [""])[0]
