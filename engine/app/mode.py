"""A mode has the board: the player's own game, a review, a puzzle, a rung of the ladder.

It owns its match and its settings, and says what it allows. All that is on screen comes from it.
"""

from engine.app.pieces import saved_pieces, swapped
from engine.app.speech import result_line
from engine.app.tasks import Job
from engine.app.view import View
from engine.rules.game import DRAW, other_side
from engine.rules.match import Match
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.pair import Pair
    from engine.app.settings import Settings
    from engine.app.values import Value


def outcome_of(result: "str | None", side: str) -> str:
    if result in (None, DRAW):
        return result or ""
    return "win" if side in ("", result) else "loss"


class Mode:
    """By itself, it holds the board while an opponent's feature downloads."""

    title = ""  # of a mode that has borrowed the board from the player's own game
    screen = "play"
    parent: "Mode | None" = None  # on the same screen, that the way back leads to
    shows_board = has_tools = True
    shows_values = False  # until the player says otherwise
    side = ""  # the one played here, unless both are
    pair: "Pair | None" = None  # whose game it is, or was, if two players at this device
    has_result_card = False
    game_id = ""  # tells one of its games from the next
    is_practice = False  # help costs nothing more, and stays on from move to move
    fixed_moves = 0  # how many cannot be undone, besides those that set the position up
    no_help = N_("There is nothing to coach here. Go back to your game first.")  # empty if there is

    def __init__(self, app: "App", settings: "Settings", match: "Match | None" = None) -> None:
        self.app = app
        self.settings = settings
        self.match = match or Match(settings.game)
        self.job = Job(app.start)  # its work in the background, for as long as it is on show

    @property
    def at_stake(self) -> bool:
        """Whether leaving its game, or getting help with it, would matter."""
        return False

    @property
    def is_over(self) -> bool:
        return self.match.result is not None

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
        """What Share shares."""
        return self.match

    def played_settings(self) -> "Settings":
        """With the side that is being played, where `settings` has that of the next game."""
        is_same = self.own_side == self.settings.side
        return self.settings if is_same else self.settings.changed(side=self.own_side)

    def address(self) -> str:
        """That opens it again as it stands, if it has borrowed the board."""
        return ""

    def pieces(self) -> "dict[str, str]":
        """Two players at one device each keep their own, whichever side they have."""
        pieces, are_two = saved_pieces(self.app.saves), not self.settings.opponent.is_machine
        return swapped(pieces) if are_two and not self.side and self.own_side == "O" else pieces

    def names(self) -> "dict[str, str]":
        """What a message calls each side."""
        names = self.pair.by_side(self.own_side) if self.pair and not self.side else {}
        return names or self.pieces()

    def tally_names(self) -> "tuple[str, str, str]":
        if not self.pair or self.side:
            return self.settings.opponent.tally_names()
        first, second = self.pair.names()
        return first, _("Draws"), second

    def resume(self) -> None:
        """The player has come back from a mode whose parent it is."""
        self.app.show(self)

    def refresh(self) -> bool:
        """Before each event: takes in the saves, and says whether that changed the board."""
        return False

    def follow(self) -> None:
        """After each event: starts or cancels its job."""

    def status(self) -> str:
        return _("Loading…")

    def verdict(self) -> str:
        """Who won, for the result card."""
        return self.status()

    def why_over(self) -> str:
        """Nothing unless the board tells: a verdict names a resignation itself."""
        match = self.match
        if not match.result:
            return ""
        return match.game.why_over(match.position, self.names()[other_side(match.turn)])

    def standing(self) -> str:
        """The streak, or the score of a match, for the result card."""
        return ""

    def again(self) -> str:
        """The words for `play_again`."""
        return _("Play again")

    def play_again(self) -> None:
        self.on_new_game()

    def onward(self) -> str:
        """The words for `go_onward`, if this result leads on to something of the mode's own."""
        return ""

    def go_onward(self) -> None:
        pass

    def badge(self) -> str:
        return ""

    def fill(self, view: View) -> None:
        """Unlocks the board, marks its squares, and adds the mode's own panels."""

    def on_place(self, cell: int) -> None:
        self.app.say(self.status())

    def on_new_game(self) -> None:
        """Leaving a borrowed board never costs a game in progress: that is resumed instead."""
        home = self.app.home
        self.app.show(home)
        if home.match.moves and not home.is_over:
            self.app.acknowledge(_("Back at your game."))
        elif home is not self:
            home.on_new_game()

    def restart(self) -> None:
        """Starts its game again, at no cost."""

    def choose(self, settings: "Settings") -> None:
        """The player has changed the settings on show."""
        self.app.use(settings)

    def link(self) -> "tuple[str, str] | None":
        """A label and an address for Share, in place of the moves so far."""
        return None

    def shared(self) -> None:
        """The player has asked for its link."""

    def unsent(self) -> str:
        """The words on the button that sends its link, while the game waits on that."""
        return ""

    def link_sent(self) -> None:
        """As far as the page can tell: it has been shared, copied, or shown as a QR code."""

    def advice_refusal(self) -> str:
        """Why there can be no hint, values or tree just now, if there is a reason."""
        return _(self.no_help)

    def help_question(self) -> "tuple[str, str] | None":
        """A title and a text to confirm first, if help would cost something of the mode's own."""
        return None

    def take_help(self) -> str:
        """Pays for help, and says what it cost."""
        return ""

    def hint_values(self) -> "list[Value] | None":
        """The values to base a hint on, if it knows them without a search."""
        return None

    def own_values(self) -> "list[Value] | None":
        """What it has found so far, if it searches the position for itself."""
        return None

    def step_back(self) -> bool:
        """Whether it has answered Undo in a way of its own."""
        return False

    def go_to(self, match: Match) -> None:
        """Carries on from another point of the same game."""
        self.match = match

    def turn_or_result(self) -> str:
        """The status between two people."""
        match, names = self.match, self.names()
        if match.result:
            return result_line(match, names)
        return _("{piece} to play", piece=names[match.turn])
