"""A game from a link or a pasted move list."""

from engine.app.address import Address
from engine.app.settings import Settings
from engine.rules.game import Game, MalformedMove
from engine.rules.match import Match
from engine.rules.notation import parse_moves
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.device import Device


def read_link(address: Address, usual_level: str) -> "tuple[Match, Settings]":
    """The match, and how to play on from it. Raises a MoveError that names the first bad move.

    Unless the link says otherwise, its reader takes the side to move against the computer, so the
    position stays as it was sent until they play. A finished game is not theirs to have lost.
    """
    query, asked = address.query, Settings(address.query)
    match = Match(asked.game, parse_moves(asked.game, address.fragment["moves"]))
    settings = asked.changed(level=asked.level if "level" in query else usual_level)
    if "side" in query and asked.opponent.is_local:
        return match, settings.changed(opponent="computer") if asked.opponent.feature else settings
    return match, _for_reader(match, settings)


def read_pasted(text: str, game: Game, level: str, device: "Device") -> "tuple[Match, Settings]":
    """`text` is a move list for `game`, or a whole link, which names its own game."""
    address = Address(text, device)
    if "moves" in address.fragment:
        return read_link(address, level)
    if "://" in address.text:
        raise MalformedMove(_("the link holds no moves; a shared game has #moves= in it"))
    match = Match(game, parse_moves(game, text))
    if not match.moves:
        raise MalformedMove(_("there are no moves in it; write them like b2 a1 c3"))
    return match, _for_reader(match, Settings({"level": level}).with_game(game))


def _for_reader(match: Match, settings: Settings) -> Settings:
    if match.result or not settings.opponent.is_machine:
        return settings.changed(opponent="friend", side="X")
    return settings.changed(opponent="computer", side=match.turn)
