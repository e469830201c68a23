"""How to play: the rules of each game, beside its picture. The rest of the screen is markup."""

from engine.app.screen import Screen
from engine.features.play.tiles import example_of
from engine.rules.catalog import game_from_key
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.learn import panels

# The game in the picture, the title and the rules.
_RULES = (
    (
        "classic",
        N_("Classic, 4×4 and 5×5"),
        N_(
            "Take turns to mark an empty square, X first. A line across, down or diagonally wins, "
            "and a full board without one is a draw. A line is three long in Classic, and usually "
            "four on the bigger boards."
        ),
    ),
    (
        "classic-misere",
        N_("Reverse"),
        N_(
            "Whoever makes a line loses. It is also called misère, and can be played on any of "
            "those boards."
        ),
    ),
    (
        "vanishing",
        N_("Vanishing"),
        N_(
            "Each side has at most three marks. When you place a fourth, your oldest leaves. It is "
            "shown fading: it is no part of a line, and you cannot play on its square. The dots "
            "under a mark show how many turns it has left. After 100 moves with no line, the game "
            "is a draw."
        ),
    ),
    (
        "ultimate",
        N_("Ultimate"),
        N_(
            "Nine small boards make one big one. The square that you take sends your opponent to "
            "the matching board: top left for top left, and so on. A board that is won or full "
            "closes, and whoever is sent there may play anywhere. Three boards in a row win."
        ),
    ),
    (
        "gomoku",
        N_("Gomoku"),
        N_(
            "Five or more in a row win, on a board of 15×15 where any empty square may be played. "
            "A four is one move short of five, so block it. Block an open three too, or it becomes "
            "an open four, with two ways to win."
        ),
    ),
)


class HowToPlay(Screen):
    section, view = "learn", "rules"

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self.title = _("How to play")
        self._games: "list[panels.Rules]" = [
            {"picture": example_of(game_from_key(key)), "title": _(title), "text": _(text)}
            for key, title, text in _RULES
        ]

    def fill(self, view: "View") -> None:
        view.panels["how-to-play"] = {"games": self._games}
