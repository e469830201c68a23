"""A practice game from a given position: a shared game, or playing on from a review."""

from engine.app.help import own_position_refusal
from engine.app.local_game import LocalGame
from engine.rules.match import Match
from engine.text import ngettext, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.settings import Settings
    from engine.app.view import View


def suits_practice(settings: "Settings", match: Match) -> bool:
    """Whether a change of settings can apply to a borrowed board, rather than close it."""
    return settings.game is match.game and not settings.opponent.feature


class Practice(LocalGame):
    """Nothing that happens here is saved or counted."""

    is_practice = True

    def __init__(self, app: "App", settings: "Settings", match: Match, kind: str) -> None:
        super().__init__(app, settings, match)
        self.title = kind + " · " + match.game.title()
        self._use(settings)

    def open(self, address: str = "") -> None:
        self.address = address
        self.app.show(self)
        count, title = len(self.match.moves), self.title
        news = ngettext(
            "{title}, after {count} move.", "{title}, after {count} moves.", count, title=title
        )
        self.app.say(news, sentence(self.status()))

    def choose(self, settings: "Settings") -> None:
        if suits_practice(settings, self.match):
            self._use(settings)
        else:
            super().choose(settings)

    def on_computer_replies(self, name: str, is_on: str) -> None:
        """With the computer, the player takes the side that is to move."""
        opponent = "computer" if is_on else "friend"
        self._use(self.settings.changed(opponent=opponent, side=self.match.turn))

    def advice_refusal(self) -> str:
        return own_position_refusal(self)

    def fill(self, view: "View") -> None:
        super().fill(view)
        view.panels["practice"] = {"computer_replies": bool(self.side)}

    def _use(self, settings: "Settings") -> None:
        self.job.cancel()
        self.settings = settings
        self.side = settings.side if settings.opponent.is_machine else ""
