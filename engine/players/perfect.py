"""Perfect play on 3×3: minimax in negamax form, with alpha-beta and a memo; or, where
the game names one, a tablebase.

A value is for the side to move: 0 is a draw, WIN - n a win in n moves (counting both sides'), and
n - WIN a loss in n. So the highest value is the quickest win or the slowest loss.
"""

from engine.chance import Chance
from engine.rules.game import Game, bits_of, imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position

    Bounds = dict[object, tuple[int, int]]

WIN = 100
_CENTRE_CORNERS_EDGES = (4, 0, 2, 6, 8, 1, 3, 5, 7)
_bounds_by_game: "dict[Game, Bounds]" = {}


def value(game: Game, position: "Position") -> int:
    """The exact value of a position for the side to move."""
    if not game.is_small:
        raise ValueError(f"{game.name} is too big to solve outright")
    if game.tablebase:
        return _looked_up(game, position)
    stones = game.moves_made(position)
    bounds = _bounds_by_game.setdefault(game, {})
    score = _search(game, bounds, position, stones, -WIN, WIN)
    if score == 0:
        return 0
    return score + stones if score > 0 else score - stones


def move_values(game: Game, position: "Position") -> "dict[int, int]":
    """The mover's value of each legal move, counting that move as one."""
    values = {}
    for cell in game.legal_moves(position):
        reply = value(game, game.after(position, cell))
        if reply == 0:
            values[cell] = 0
        else:
            values[cell] = 1 - reply if reply > 0 else -1 - reply
    return values


def best_moves(game: Game, position: "Position") -> "list[int]":
    values = move_values(game, position)
    best = max(values.values())
    return sorted(cell for cell in values if values[cell] == best)


def perfect_player(game: Game, position: "Position", chance: Chance) -> int:
    return chance.choice(best_moves(game, position))


def _looked_up(game: Game, position: "Position") -> int:
    plies: "int | None" = imported(game.tablebase).plies_left(game, position)
    return 0 if plies is None else WIN - plies if plies % 2 else plies - WIN


def _search(
    game: Game,
    bounds: "Bounds",
    position: "Position",
    stones: int,
    alpha: int,
    beta: int,
) -> int:
    """Scores count moves from the empty board, so a memo entry is right from any root."""
    # MicroPython hashes a tuple by its sum, which most pairs of bitboards would share.
    key = position[0] << 9 | position[1] if len(position) == 2 else position
    if key not in bounds:
        outcome = game.outcome(position)
        bounds[key] = (-WIN, WIN) if outcome is None else (outcome * (WIN - stones),) * 2
    # A cut-off proves only a bound, which must never be reused as if it were the value.
    lower, upper = bounds[key]
    if lower == upper or lower >= beta:
        return lower
    if upper <= alpha:
        return upper
    alpha, beta = max(alpha, lower), min(beta, upper)
    if type(game).legal_moves is Game.legal_moves:  # listing them would hold the page up
        legal = ~(position[0] | position[1])
    else:
        legal = bits_of(game.legal_moves(position))
    best = -WIN
    for cell in _CENTRE_CORNERS_EDGES:
        if legal >> cell & 1:
            child = game.after(position, cell)
            best = max(best, -_search(game, bounds, child, stones + 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
    bounds[key] = (best if best > alpha else lower, best if best < beta else upper)
    return best
