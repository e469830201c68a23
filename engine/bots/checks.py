"""The checks of a bot, in their order, and what each is called."""

from engine.bots.forfeit import ILLEGAL_SQUARE
from engine.players import LEARNT_GAMES
from engine.players.foresight import is_lost
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.bots.forfeit import Forfeit
    from engine.rules.game import Game
    from engine.rules.match import Match

BASICS = ("runs", "legal")  # which always count
LEVELS = (
    "easy",
    "medium",
    "hard",
)  # the top level goes by the clock, so its games would not repeat
GAMES_A_LEVEL = 20  # at most: a match ends once the bot has the points that it needs
POINTS_NEEDED = {"easy": 14, "medium": 10, "hard": 10}
_ILLEGAL = ("nonsense", "nothing") + ILLEGAL_SQUARE  # kinds of forfeit

# Each has its title, what to do about it, and what went wrong on a failing board.
_WORDS = {
    "runs": (N_("It runs"), N_("Mend this first. In a game it would lose on the spot."), ""),
    "legal": (
        N_("It plays only legal moves"),
        N_("Whichever way your code goes, return one of board.legal_moves."),
        "",
    ),
    "wins": (
        N_("It takes a win"),
        N_(
            "First try every square, to see if board.after(square).result is your side. Only "
            "after that loop choose another."
        ),
        N_("It played {played}, when {better} would have won."),
    ),
    "blocks": (
        N_("It blocks"),
        N_("For each of your moves, try every reply. Avoid a move that has a winning reply."),
        N_("It played {played}, so {they} can win at once. {better} would have stopped that."),
    ),
    "forks": (
        N_("It stops forks"),
        N_("Look further ahead: avoid a move if some reply leaves you no way to block."),
        N_("It played {played}, so {they} can get two ways to win at once. {better} was safe."),
    ),
    "unbeatable": (
        N_("It cannot lose"),
        N_("Look all the way to the end, with a function that calls itself for each move."),
        N_("It played {played}, so {they} can force a win. {better} was safe."),
    ),
    "easy": (N_("It beats Easy"), N_("Prefer moves that bring you nearer to a win."), ""),
    "medium": (
        N_("It holds Medium"),
        N_("Look more moves ahead, or compare your moves with board.playout()."),
        "",
    ),
    "hard": (
        N_("It holds Hard"),
        N_("Search deeper in the same time, and judge who is ahead where the search stops."),
        "",
    ),
}
# A beginner's commonest slips, by a part of Python's message or else by the kind of forfeit.
_SLIPS = (
    ("NameError", N_('Check the spelling and any import. A square needs quotes, as in "b2".')),
    ("not callable", N_("That is not a function, so take away the brackets after it.")),
    (
        "UnboundLocalError",
        N_("Give that variable a value first. To change one from outside, declare it global."),
    ),
    ("IndentationError", N_("Line up each block, four spaces further in after a colon.")),
    ("SyntaxError", N_("Look there and just above for a missing colon, bracket or quote.")),
    ("RecursionError", N_("A function that calls itself must stop when board.result is set.")),
    ("nothing", N_("Every way through move needs a return. End it with one for any legal move.")),
)
_TOO_SLOW = N_("See that every loop ends. To speed up a search, put functools.cache on it.")
_IN_REVERSE = {
    "blocks": (
        N_("It makes no line"),
        N_("Avoid a square where board.after(square).result is the other side."),
        N_("It played {played}, which makes a line and loses. {better} was safe."),
    ),
    "forks": (
        N_("It avoids traps"),
        N_("Look further ahead: avoid a move if some reply leaves you no safe square."),
        N_("It played {played}, so {they} can leave it no safe square. {better} was safe."),
    ),
}


def is_audited(game: "Game") -> bool:
    return game.key in LEARNT_GAMES


def checks_of(game: "Game", with_matches: bool = True) -> "list[str]":
    """Their keys. Reverse has no win to take."""
    first = list(BASICS) + (["blocks"] if game.misere else ["wins", "blocks"])
    if is_audited(game):
        return first + ["forks", "unbeatable"]
    if game.questions:
        first.append("forks")
    return first + list(LEVELS) if with_matches else first


def counted_in(game: "Game", chosen: "list[str] | None") -> "list[str]":
    """Those of the game's that were chosen, and the basics. None chooses all."""
    return [key for key in checks_of(game) if chosen is None or key in chosen or key in BASICS]


def faulted_check(forfeit: "Forfeit") -> str:
    return "legal" if forfeit.kind in _ILLEGAL else "runs"


def is_hopeless(match: "Match") -> bool:
    """Whether every move loses at once, so that a forfeit there costs nothing more."""
    return is_lost(match.game, match.position, 2)


def title_of(game: "Game", key: str) -> str:
    return _(_words(game, key)[0])


def advice_for(game: "Game", key: str) -> str:
    return _(_words(game, key)[1])


def advice_on(game: "Game", forfeit: "Forfeit") -> str:
    if forfeit.kind == "time":
        return _(_TOO_SLOW)
    words = forfeit.detail if forfeit.kind in ("error", "overflow") else forfeit.kind
    known = [advice for sign, advice in _SLIPS if sign in words]
    return _(known[0]) if known else advice_for(game, faulted_check(forfeit))


def mistake_in(game: "Game", key: str, played: str, better: str, they: str) -> str:
    return _(_words(game, key)[2], played=played, better=better, they=they)


def _words(game: "Game", key: str) -> "tuple[str, str, str]":
    return _IN_REVERSE[key] if game.misere and key in _IN_REVERSE else _WORDS[key]
