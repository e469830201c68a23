"""What Open a game takes besides games' links and records: the product's other links and exports,
a drawn position, or a game of uttt.ai."""

from engine.app.address import MAX_LENGTH, Address, repaired
from engine.app.board.reader import read_game
from engine.base32 import bare
from engine.features.learn.exported import arena_moves, exported_game
from engine.features.learn.uttt import UTTT, from_uttt
from engine.rules.catalog import all_games, make_game
from engine.rules.diagrams import looks_drawn, read_diagram, set_up
from engine.rules.game import Game, MalformedMove, MoveError
from engine.rules.match import Match
from engine.rules.records import plain, read_record
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Decoder

_TWO_ENTRIES = 3000  # characters: enough of a whole export to tell that it has several games
# What marks a link to a board that has no list of moves.
_PLACES = ("puzzle=", "view=setup", "view=lesson", "#play=", "#join=", "#invite=", "#reply=")
_FEWEST_TO_TELL = 3  # moves, by which a record shows its game
_NETWORK = "#network="
_NETWORK_DIGITS = 233  # of its code, after which other words may follow
_SEVERAL = N_("it has links to more than one game; open one at a time")


def read_pasted(text: str, game: Game, decode: "Decoder") -> "tuple[Match, Address | None]":
    """With its link, if it is one of this game's. Raises MoveError."""
    start = text if len(text) <= MAX_LENGTH else text[:_TWO_ENTRIES]
    exported = exported_game(start, game)
    if exported and len(text) <= MAX_LENGTH:
        game, text = exported
    elif len(text) <= MAX_LENGTH and _NETWORK in repaired(text):
        return Match(game), _link_to_network(repaired(text), decode)
    elif len(text) <= MAX_LENGTH and "moves" not in text.lower():
        place = _link_to_place(text, decode)
        if place:
            return Match(game), place
        if UTTT in text.lower():
            return from_uttt(plain(text).lower().partition(UTTT)[2], decode), None
        if looks_drawn(text):
            marks = read_diagram(text)
            return set_up(_game_with(marks, game), marks), None
    try:
        match, link = read_game(text, game, decode)
    except MoveError:
        moves = arena_moves(start, game)
        found = read_record(game, moves) if moves else _on_a_larger_board(text, game)
        if not found:
            raise
        match, link = found, None
    if not (match.moves or link):
        raise MalformedMove(_("there are no moves in it; write them like b2 a1 c3"))
    return match, link


def _on_a_larger_board(text: str, chosen: Game) -> "Match | None":
    """Moves that begin off the chosen board, and so are no slip, if just one game can have them."""
    matches = []
    for game in [game for game in all_games() if game.size > chosen.size]:
        try:
            matches.append(read_record(game, text))
        except MoveError:
            continue
    if len(matches) != 1 or len(matches[0].moves) < _FEWEST_TO_TELL:
        return None
    row, column = divmod(matches[0].moves[0], matches[0].game.size)
    return matches[0] if max(row, column) >= chosen.size else None


def _link_to_place(text: str, decode: "Decoder") -> "Address | None":
    """Such as the one in a shared result of the day's puzzle."""
    links = {word for word in repaired(text).split() if any(sign in word for sign in _PLACES)}
    if len(links) > 1:
        raise MalformedMove(_(_SEVERAL))
    letters = list(links.pop()) if links else []
    while letters and letters[-1] in ".,;!?)>]*\"'”»。":
        letters.pop()
    return Address("".join(letters), decode) if letters else None


def _link_to_network(text: str, decode: "Decoder") -> Address:
    """Its code may be broken over lines, and knows where it ends."""
    before, *codes = text.split(_NETWORK)
    if len({bare(code)[:_NETWORK_DIGITS] for code in codes}) > 1 or "moves=" in text:
        raise MalformedMove(_(_SEVERAL))
    return Address((before + _NETWORK).split()[-1] + codes[0], decode)


def _game_with(marks: "list[str]", chosen: Game) -> Game:
    """The one chosen, or else the usual game on a board of that size."""
    fitting = [game for game in [chosen] + all_games() if game.size**2 == len(marks)]
    if not fitting:
        raise MalformedMove(_("no game here has a board of {n} squares", n=len(marks)))
    if not fitting[0].can_be_set_up:
        title = fitting[0].title()
        raise MalformedMove(_("the marks alone do not tell a position of {game}", game=title))
    name, misere = fitting[0].name, chosen.misere and bool(fitting[0].line_lengths)
    return chosen if chosen is fitting[0] else make_game(name, misere=misere)
