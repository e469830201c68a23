"""The reasons that the coach gives for a move in Vanishing."""

from engine.rules.game import Reason, bits_of
from engine.rules.vanishing import LINES, Vanishing
from engine.text import N_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position


def reason(
    game: Vanishing, position: "Position", cell: int, proven: str, plies: "int | None"
) -> "Reason | None":
    after = game.after(position, cell)
    if game.outcome(after) == -1:
        return Reason("wins", N_("It completes a line and wins now."))
    if game.outcome(after) == 0:
        return None  # there is no next move
    if proven == "win" and plies == 3:
        text = N_("{they}'s fading mark has to leave {square}, and {me} wins there.")
        return Reason("traps", text, _completions(after))
    if cell in _completions(position):
        return Reason("blocks", N_("It blocks {they}, who could win there next move."))
    threat = [each for each in _completions(after) if each in game.legal_moves(after)]
    if proven == "win" and threat:
        text = N_("{they} has to block at {square}, and {me} stays on course to win.")
        return Reason("forces", text, threat)
    return None


def _completions(position: "Position") -> "list[int]":
    """The square, empty or not, that is in line with the last mover's two newest marks."""
    pair = bits_of(position[3:][-1:] + position[3:][-3:-2])
    return [cell for cell in range(9) if pair | 1 << cell in LINES]
