"""Players that look one move ahead at most, and so answer at once in every game."""

from engine.chance import Chance
from engine.rules.game import Game
from engine.rules.ultimate import Ultimate, board_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position


def random_player(game: Game, position: "Position", chance: Chance) -> int:
    return chance.choice(game.legal_moves(position))


def win_or_block(game: Game, position: "Position", chance: Chance) -> int:
    """Wins if it can, else blocks, else plays at random."""
    return chance.choice(sensible_moves(game, position))


def sensible_moves(game: Game, position: "Position") -> "list[int]":
    """The moves that `win_or_block` chooses among."""
    moves = game.legal_moves(position)
    if isinstance(game, Ultimate):
        return _sensible_in_ultimate(game, position, moves)
    lines = line_makers(game, position, moves)
    if game.misere:
        return [cell for cell in moves if cell not in lines] or moves
    return lines or line_makers(game, (position[1], position[0]), moves) or moves


def line_makers(game: Game, position: "Position", moves: "list[int]") -> "list[int]":
    """Those of `moves` that end the game with a line for the mover."""
    return [cell for cell in moves if game.outcome(game.after(position, cell))]


def _sensible_in_ultimate(game: Ultimate, position: "Position", moves: "list[int]") -> "list[int]":
    """Wins or blocks the game first, and a small board next."""
    mine, theirs, my_boards, their_boards, closed, target = position
    swapped = (theirs, mine, their_boards, my_boards, closed, target)
    takes, saves = (
        [cell for cell in moves if game.after(side, cell)[3] >> board_of(cell) & 1]
        for side in (position, swapped)
    )
    wins, blocks = line_makers(game, position, takes), line_makers(game, swapped, saves)
    return wins or blocks or takes or saves or moves
