"""A screen with a board: the player's own game, a review, a puzzle, a rung of the ladder.

Its ending, its help and its link are parts that it has or lacks, each in a file beside this one.
"""

from engine.app.board.speech import result_line
from engine.app.saves.pieces import saved_pieces, swapped
from engine.app.screen import Screen
from engine.rules.game import DRAW
from engine.rules.match import Match
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.saves.pair import Pair
    from engine.app.settings import Settings
    from engine.bots.forfeit import Forfeit


def outcome_of(result: "str | None", side: str) -> str:
    if result in (None, DRAW):
        return result or ""
    return "win" if side in ("", result) else "loss"


class BoardScreen(Screen):
    """By itself, it holds the board while an opponent's feature downloads."""

    has_tools = True  # the row of buttons under the board
    is_quiet = False  # its moves make no sound, and its wins no confetti
    edits_marks = False  # a square is pressed again and again, to change what it holds
    side = ""  # the one played here, unless both are
    rival = ""  # the opponent's own name, if it has one
    pair: "Pair | None" = None  # whose game it is, or was, if two players at this device
    forfeit: "Forfeit | None" = None  # by which the side to move at the end has lost
    game_id = ""  # tells one of its games from the next
    is_practice = False  # help costs nothing more, and stays on from move to move
    why_no_help = N_("There is nothing to coach here. Go back to your game first.")

    def __init__(self, app: "App", settings: "Settings", match: "Match | None" = None) -> None:
        super().__init__(app)
        self.settings = settings
        self.match = match or Match(settings.game)

    @property
    def at_stake(self) -> bool:
        """Whether leaving its game, or getting help with it, would matter."""
        return False

    @property
    def is_over(self) -> bool:
        return self.result is not None

    @property
    def is_locked(self) -> bool:
        """Whether the squares show that they take no move."""
        return True

    @property
    def machine_to_move(self) -> bool:
        return False

    @property
    def own_side(self) -> str:
        """The player's, or that of the first of two."""
        return self.side or self.settings.side

    @property
    def result(self) -> "str | None":
        return self.match.result

    @property
    def outcome(self) -> str:
        """Win, loss or draw for the player at this device, or for the better of two."""
        return outcome_of(self.result, self.side)

    @property
    def whole_match(self) -> Match:
        """With the moves that come after the position on show."""
        return self.match

    def played_settings(self) -> "Settings":
        """With the side that is being played, where `settings` has that of the next game."""
        is_same = self.own_side == self.settings.side
        return self.settings if is_same else self.settings.changed(side=self.own_side)

    def pieces(self) -> "dict[str, str]":
        """Two players at one device each keep their own, whichever side they have."""
        pieces, are_two = saved_pieces(self.app.saves), not self.settings.opponent.is_machine
        return swapped(pieces) if are_two and not self.side and self.own_side == "O" else pieces

    def names(self) -> "dict[str, str]":
        """What a message calls each side."""
        names = self.pair.by_side(self.own_side) if self.pair and not self.side else {}
        return names or self.pieces()

    def status(self) -> str:
        return _("Loading…")

    def turn_or_result(self) -> str:
        """The status between two people."""
        match, names = self.match, self.names()
        if match.result:
            return result_line(match, names)
        return _("{piece} to play", piece=names[match.turn])

    def badge(self) -> str:
        return ""

    def refresh(self) -> bool:
        """Before each event: takes in the saves, and says whether that changed the board."""
        return False

    def go_to(self, match: Match) -> None:
        """Carries on from another point of the same game."""
        self.match = match

    def choose(self, settings: "Settings") -> None:
        """The player has changed the settings on show."""
        self.app.use(settings)

    def takes(self, cell: int) -> bool:
        """Whether `on_place` would put a mark there, or change one."""
        return not self.is_locked and not self.match.game.objection(self.match.position, cell)

    def on_place(self, cell: int) -> None:
        self.app.say(self.status())

    def on_new_game(self) -> None:
        """Leaving another board never costs the player's own game: that is resumed instead."""
        home = self.app.home
        self.app.show(home)
        if home.match.has_moved() and not home.is_over:
            self.app.acknowledge(_("Back at your game."))
        elif home is not self:
            home.on_new_game()
