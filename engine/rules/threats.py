"""The threats on a board, in a game that names a module to find them."""

from engine.rules.game import Game, imported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Line, Position


class Threat:
    """Marks that are a move or two from winning. The untranslated `name` is such as "a four"."""

    def __init__(self, side: str, name: str, marks: "Line", squares: "list[int]") -> None:
        self.side = side
        self.name = name
        self.marks = marks
        self.squares = squares  # where its side would play next, to carry it out


def threats_in(game: Game, position: "Position") -> "list[Threat]":
    """Those against the mover, and then the mover's own."""
    if not game.threats or game.outcome(position) is not None:
        return []
    found: "list[Threat]" = imported(game.threats).listed(game, position)
    return found
