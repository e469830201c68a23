"""A large board in words: only its marks, and what they threaten."""

from engine.rules.game import other_side
from engine.rules.notation import cell_name
from engine.rules.threats import threats_in
from engine.text import _, listed, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.app.view import View
    from engine.rules.game import Game
    from engine.rules.threats import Threat

    Names = dict[str, str]


def read_marks(view: "View") -> str:
    """The news comes first, since a listener can stop it there."""
    game, marks = view.match.game, view.marks()
    if not any(marks):
        return _("The board is empty.")
    parts = [
        last_move(view),
        describe_threats(game, threats_in(game, view.match.position), view.pieces),
    ]
    for side in "XO":
        squares = _named(game, [cell for cell, mark in enumerate(marks) if mark == side])
        if squares:
            parts.append(_("{piece} is on {squares}.", piece=view.pieces[side], squares=squares))
    return paragraph(*parts)


def last_move(view: "View") -> str:
    match = view.match
    if match.last_move is None:
        return ""
    piece, square = view.pieces[other_side(match.turn)], cell_name(match.game, match.last_move)
    return _("Last move: {piece} at {square}.", piece=piece, square=square)


def describe_threats(game: "Game", threats: "list[Threat]", names: "Names") -> str:
    return paragraph(
        *[
            _(
                "{piece} has {threat}: {marks}, with room at {squares}.",
                piece=names[threat.side],
                threat=_(threat.name),
                marks=_named(game, threat.marks),
                squares=_named(game, threat.squares),
            )
            for threat in threats
        ]
    )


def _named(game: "Game", cells: "Sequence[int]") -> str:
    return listed([cell_name(game, cell) for cell in cells])
