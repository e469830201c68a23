"""Games that the product does not have, to show that it takes any. MicroPython runs this too."""

from engine.rules.catalog import GAMES, make_game
from engine.rules.grid import Grid


class Wide(Grid):
    name, label, size, line = "wide", "Wide", 15, 5
    can_be_set_up = True


class Gravity(Grid):
    """A mark must rest on the bottom edge, or on another mark."""

    name, label, size, line = "gravity", "Gravity", 5, 4
    can_be_set_up = True

    def legal_moves(self, position):
        floor = (1 << self.size) - 1 << self.size**2
        ground = position[0] | position[1] | floor
        return [cell for cell in super().legal_moves(position) if ground >> cell + self.size & 1]


def listed(kind):
    """For a fixture to yield from: the game, which is in the catalog meanwhile."""
    GAMES.append(kind)
    yield make_game(kind.name)
    GAMES.remove(kind)


def full_board(game):
    """A drawn game on every square of a large board, whose marks are never three in a row."""
    cells = range(game.size**2)
    x = [cell for cell in cells if (cell % game.size + cell // game.size * 2) % 4 < 2]
    o = [cell for cell in cells if cell not in x]
    return [(x, o)[n % 2][n // 2] for n in cells]
