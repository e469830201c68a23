"""What an opponent is: a name, the games that it plays, and a way to move."""

from engine.app.play import Play
from engine.rules.game import Game
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.mode import Mode
    from engine.app.saves import Saves
    from engine.app.settings import Settings


class Opponent:
    """It holds no state. A new one gives a name, a label and `move`."""

    name: str  # as in the page address
    label: str  # as on the page, untranslated
    about = ""  # a line on who it is, untranslated
    feature = ""  # to be loaded before it can play
    is_machine = True  # the player picks a side, and has a streak
    is_local = True  # it can also be met in a practice game
    has_levels = has_algorithms = False
    rating_items: "tuple[str, ...]" = ()  # of the saves, which `forfeited` may change
    leaving_cost = ""  # what New game costs besides the streak, untranslated

    def plays(self, game: Game) -> bool:
        return True

    def title(self, settings: "Settings") -> str:
        return _(self.label)

    def how_it_plays(self, settings: "Settings") -> str:
        return _(self.about)

    def tally_names(self) -> "tuple[str, str, str]":
        """For the games won, drawn and lost."""
        return _("You"), _("Draws"), _("Computer")

    def tally(self, saves: "Saves", slot: str) -> str:
        """The name of the score that a game in that slot counts towards."""
        return slot

    def mode(self, app: "App", settings: "Settings") -> "Mode":
        """The player's own game against it."""
        return Play(app, settings)

    def prepare(self, app: "App", settings: "Settings") -> None:
        """It has been chosen, and may be asked to move soon."""

    async def move(self, mode: "Mode") -> int:
        """Its move in the mode's match. Raises WorkerError, or ValueError, with the cause."""
        raise NotImplementedError

    def finished(self, play: Play) -> None:
        """The game has just been counted."""

    def lets_go(self, play: Play) -> bool:
        """Whether New game costs nothing just now, even in a game that is at stake."""
        return False

    def help_cost(self, mode: "Mode") -> str:
        """What help or New game would cost besides the streak, in a game that is at stake."""
        return ""

    def forfeited(self, play: Play, for_help: bool) -> str:
        """The game was at stake, and is about to be left or helped. Says what that cost."""
        return ""
