"""Asks the browser not to clear the saves, once there is something to lose."""

from engine.app.feature import Feature
from engine.app.saves.scores import PREFIX, games_in, score_in
from engine.app.tasks import Request
from engine.text import _

TOLD_KEY = "tictactoe.told-of-clearing"  # of this browser alone, so no part of the saves
GAMES_WORTH_KEEPING = 5


class KeepStorage(Request):
    """Gives whether the browser has promised to keep the saves. With `asks`, it is asked to."""

    def __init__(self, asks: bool) -> None:
        self.asks = asks


class Persistence(Feature):
    _has_asked = _must_tell = _was_over = False

    def ask(self) -> None:
        """Once a visit, since a browser that has said no may later say yes."""
        if not self._has_asked:
            self._has_asked = True
            self.app.start(self._ask())

    def follow(self) -> None:
        app, board = self.app, self.app.board
        if board.outcome and not (self._was_over or self._has_asked):
            self._ask_if_worth_it()
        self._was_over = bool(board.outcome)
        is_between_games = app.navigation.top == "play" and board.match.played_count < 2
        if self._must_tell and is_between_games and not app.has_notice:
            self._must_tell = False
            self._tell()

    def _ask_if_worth_it(self) -> None:
        saves = self.app.saves
        # Each tally holds a game, so a few of them are enough to tell.
        names = [name for name in saves.names() if name.startswith(PREFIX)][:GAMES_WORTH_KEEPING]
        games = sum([games_in(score_in(saves.read(name))) for name in names])
        if games >= GAMES_WORTH_KEEPING or saves.get("puzzles") or saves.get("ladder"):
            self.ask()

    async def _ask(self) -> None:
        self._must_tell = not await KeepStorage(asks=True)

    def _tell(self) -> None:
        """Once ever, and between games."""
        store = self.app.device.store
        try:
            if store.get(TOLD_KEY) or self.app.device.installation() == "installed":
                return
            store.set(TOLD_KEY, "1")
        except OSError:
            return  # nothing is being saved, which the page already says
        self.app.notify(_("Browsers can clear your progress. Settings has ways to keep it safe."))
