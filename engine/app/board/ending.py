"""A game that is played to an end: what its result card says, and how it is recorded."""

from engine.app.board.screen import BoardScreen
from engine.app.saves.scores import outcome_for
from engine.rules.game import other_side
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.rules.match import Match


class HasEnding(BoardScreen):
    shows_result_card = True

    def verdict(self) -> str:
        """Who won."""
        return self.status()

    def why_over(self) -> str:
        """Nothing unless the board tells: a verdict names a resignation itself."""
        match = self.match
        if not match.result:
            return ""
        return match.game.why_over(match.position, self.names()[other_side(match.turn)])

    def standing(self) -> str:
        """The streak, or the score of a match."""
        return ""

    def again(self) -> str:
        """The words for `play_again`."""
        return _("Play again")

    def play_again(self) -> None:
        self.on_new_game()

    def onward(self) -> str:
        """The words for `go_onward`, if this result leads on to something else."""
        return ""

    def go_onward(self) -> None:
        pass

    def has_win_to_find(self) -> bool:
        """Whether its opponent learns, and can still be beaten. Draws are then no dead end."""
        return False


def ending_of(board: BoardScreen) -> "HasEnding | None":
    """The same screen, if its games end in a result card."""
    return board if isinstance(board, HasEnding) and board.shows_result_card else None


def record_game(
    app: "App",
    slot: str,
    match: "Match",
    side: str,
    result: str,
    tally: str = "",
    for_streak: bool = False,
    **details: object,
) -> None:
    """Adds a finished game to the player's past games, and to a `tally` if it has one.

    The details are the two players' `names`, the ladder's `rung`, the computer's rating as
    `rival`, and `practice`.
    """
    from engine.app.saves import history  # which the start does without

    if tally:
        app.scores.record(tally, outcome_for(side, result), for_streak)
    history.record(app, slot, match, side, result, **details)
