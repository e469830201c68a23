"""The reasons that the coach gives for a move in Ultimate."""

from engine.rules.game import Reason
from engine.rules.ultimate import ANY_BOARD, Ultimate, after_a_pass, can_take
from engine.text import N_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position


def reason(
    game: Ultimate, position: "Position", cell: int, proven: str, plies: "int | None"
) -> "Reason | None":
    after = game.after(position, cell)
    if game.outcome(after) == -1:
        return Reason("wins", N_("It takes a third board in a row and wins now."))
    if proven:
        return None
    if game.takes_board(position, cell):
        return Reason("takes", N_("It wins the {board}."))
    if game.takes_board(after_a_pass(position), cell):
        return Reason("saves", N_("It blocks {they}'s line in the {board}."))
    # Only worth saying of one board, and where another move would have given one away.
    if after[5] == ANY_BOARD or can_take(after, after[5]):
        return None
    others = [game.after(position, each) for each in game.legal_moves(position)]
    if any(can_take(each, board) for each in others for board in game.playable_boards(each)):
        return Reason("sends", N_("It sends {they} where no board can be won next move."))
    return None
