"""Sound, vibration and celebration, which confirm what has just happened; and the theme."""

from engine.app.effects import Celebrate, Sound
from engine.app.feature import Feature
from engine.app.saves.items import Saves
from engine.rules.game import other_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View

# When the browser's own bars take the light colour, and when the dark.
_THEMES = {
    "device": ("(prefers-color-scheme: light)", "(prefers-color-scheme: dark)"),
    "light": ("all", "not all"),
    "dark": ("not all", "all"),
}
# Each side has a note of its own. A win rises, a loss falls, and a draw stays level.
SOUNDS = {
    "X": Sound((587,), (8,)),
    "O": Sound((440,), (8,)),
    "win": Sound((523, 659, 784, 1047), (20, 60, 20, 60, 40)),
    "loss": Sound((392, 330, 262), (50,)),
    "draw": Sound((440, 440), (15, 80, 15)),
}


def has_sound(saves: Saves) -> bool:
    return saves.read("preferences").flag("sound", True)


def theme(saves: Saves) -> str:
    return saves.read("preferences").choice("theme", list(_THEMES), "device")


class Feedback(Feature):
    """It watches the board, so that a move feels the same on every screen."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._seen = (app.screen, app.board.match.moves, app.board.outcome)

    def follow(self) -> None:
        app, board = self.app, self.app.board
        moves, (was_shown, before, had_ended) = board.match.moves, self._seen
        self._seen = (app.screen, moves, board.outcome)
        # A puzzle's defence comes with the player's own move.
        has_moved = len(moves) - len(before) in (1, 2) and moves[: len(before)] == before
        ending = "" if had_ended else board.outcome
        is_seen = app.screen is was_shown and app.navigation.has_board
        if board.is_quiet or not (is_seen and has_moved):
            return
        if has_sound(app.saves):
            app.emit(SOUNDS[ending or other_side(board.match.turn)])
        if ending == "win" and not app.device.prefers_reduced_motion():
            app.emit(Celebrate())

    def fill(self, view: "View") -> None:
        chosen = theme(self.app.saves)
        light, dark = _THEMES[chosen]
        view.panels["look"] = {"theme": chosen, "light_media": light, "dark_media": dark}
