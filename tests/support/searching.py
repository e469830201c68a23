"""Running the search in tests, on clocks that do not depend on the machine."""

from functools import cache
from itertools import count

from engine.chance import Chance
from engine.search.service import OPERATIONS
from engine.work import finish


def ticking(step=0.001):
    """A clock that moves on each time that it is read."""
    ticks = count()
    return lambda: next(ticks) * step


def ask(operation, game, moves, seconds=0.02, seed=0):
    request = {"game": game.key, "moves": list(moves), "seconds": seconds, "seed": seed}
    return finish(OPERATIONS[operation](request, ticking()))


def random_game(game, seed):
    """The moves of a game that puts off its end for as long as chance allows."""
    chance, position, moves = Chance(seed), game.start, []
    while legal := game.legal_moves(position):
        quiet = [cell for cell in legal if not game.outcome(game.after(position, cell))]
        moves.append(chance.choice(quiet or legal))
        position = game.after(position, moves[-1])
    return moves


def plain_minimax(game):
    """A function from position and cell to (result for the mover, plies), with no pruning."""

    @cache
    def best(position):
        outcome = game.outcome(position)
        if outcome is not None:
            return outcome, 0
        values = [move_value(position, cell) for cell in game.legal_moves(position)]
        return max(values, key=lambda value: value[0] * (100 - value[1]))

    def move_value(position, cell):
        result, plies = best(game.after(position, cell))
        return -result, plies + 1

    return move_value
