"""A game as a link, and a game from a link or a pasted move list."""

from engine.app.address import MAX_ADDRESS_LENGTH, parse_pairs
from engine.app.coach.guest import settings_for
from engine.app.match import Match
from engine.app.settings import Settings
from engine.rules.game import Game, MalformedMove
from engine.rules.notation import format_moves, parse_moves


def link_to(match: Match) -> str:
    """The query and fragment that open this match."""
    pairs = settings_for(match.game).game_pairs()
    query = "&".join(name + "=" + value for name, value in pairs)
    return f"?{query}#moves={format_moves(match.game, match.moves)}"


def read_link(query: "dict[str, str]", moves: str, usual_level: str) -> "tuple[Match, Settings]":
    """The match, and how to play on from it. Raises a MoveError that names the first bad move.

    Unless the link says otherwise, its reader takes the side to move against the computer, so the
    position stays as it was sent until they play.
    """
    asked = Settings(query)
    match = Match(asked.game, parse_moves(asked.game, moves))
    opponent = "friend" if asked.opponent in ("friend", "remote") else "computer"
    level = asked.level if "level" in query else usual_level
    side = asked.side if "side" in query else match.turn
    return match, settings_for(asked.game, opponent, level, side)


def read_pasted(text: str, game: Game, usual_level: str) -> "tuple[Match, Settings]":
    """`text` is a move list for `game`, or a whole link, which names its own game."""
    address, has_fragment, fragment = text[: MAX_ADDRESS_LENGTH + 1].partition("#")
    moves = parse_pairs(fragment).get("moves") if has_fragment else None
    if moves is not None:
        return read_link(parse_pairs(address.partition("?")[2]), moves, usual_level)
    if "://" in address:
        raise MalformedMove("the link holds no moves; a shared game has #moves= in it")
    match, settings = read_link(dict(settings_for(game).game_pairs()), text, usual_level)
    if not match.moves:
        raise MalformedMove("there are no moves in it; write them like b2 a1 c3")
    return match, settings
