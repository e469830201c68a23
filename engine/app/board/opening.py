"""An opening's marks in words, for whoever cannot see them appear."""

from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.text import _, listed, paragraph


def describe_opening(match: Match, names: "dict[str, str]") -> str:
    """Nothing if the game began on the empty board."""
    squares = [cell_name(match.game, cell) for cell in match.moves[: match.set_up]]
    return paragraph(
        *[
            _("{piece} starts with {squares}.", piece=names[side], squares=listed(squares[at::2]))
            for at, side in enumerate("XO"[: len(squares)])
        ]
    )
