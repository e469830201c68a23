"""Balanced openings: first moves after which neither side is ahead. A game names its own set."""

from engine.rules.game import Game, imported
from engine.rules.match import Match
from engine.rules.notation import parse_cells
from engine.rules.symmetry import symmetries_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.chance import Chance

MOST_MOVES = 7  # that a friend's game may begin with

_sets: "dict[Game, list[str]]" = {}


def openings_of(game: Game) -> "list[str]":
    """As move lists. Empty if the game has none."""
    if game not in _sets:
        _sets[game] = imported(game.openings).listed(game) if game.openings else []
    return _sets[game]


def turned(game: Game, opening: str, chance: "Chance") -> Match:
    """That opening, turned or mirrored at random. Its moves are set up, since nobody chose them."""
    symmetry = chance.choice(symmetries_of(game))
    moves = [symmetry[cell] for cell in parse_cells(game, opening)]
    return Match(game, moves, len(moves))


def random_opening(game: Game, chance: "Chance") -> Match:
    """It takes two draws of chance."""
    return turned(game, chance.choice(openings_of(game)), chance)
