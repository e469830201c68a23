"""The search of a game that has none of its own: it knows nothing but the rules.

It looks one move deeper at a time. What it cannot see to the end, it calls level.
"""

from collections.abc import Generator
from typing import TYPE_CHECKING

from engine.messages import Verdict
from engine.rules.game import Game
from engine.search.root import MAX_DEPTH, STOP, Timer

if TYPE_CHECKING:
    from engine.rules.game import Position
    from engine.search.root import Work

# For the side to move: 1, 0 or -1, and the moves to the end with best play. None is not known.
Proof = tuple[int, int] | None

_RESULTS = {1: "win", 0: "draw", -1: "loss"}


def analyse_plainly(
    game: Game, position: "Position", timer: Timer
) -> Generator[None, None, list[Verdict]]:
    """Best first."""
    proofs: dict[int, Proof] = dict.fromkeys(game.legal_moves(position))
    seen: dict[tuple["Position", int], Proof] = {}

    def prove(position: "Position", cell: int, depth: int) -> Generator[None, None, Proof]:
        after = game.after(position, cell)
        outcome = game.outcome(after)
        if outcome is not None:
            return -outcome, 1
        if not depth:
            return None
        if (after, depth) not in seen:
            yield
            replies = []
            for reply in game.legal_moves(after):
                replies.append((yield from prove(after, reply, depth - 1)))
            best = max(replies, key=_merit)
            is_known = best is not None and (best[0] > 0 or None not in replies)
            seen[after, depth] = (-best[0], best[1] + 1) if best and is_known else None
        return seen[after, depth]

    def deepen() -> "Work":
        for depth in range(MAX_DEPTH):
            for cell in [cell for cell in proofs if proofs[cell] is None]:
                proofs[cell] = yield from prove(position, cell, depth)

    yield from timer.run(deepen(), STOP)
    ranked = sorted(proofs, key=lambda cell: -_merit(proofs[cell]))
    return [_verdict(cell, proofs[cell]) for cell in ranked]


def _merit(proof: Proof) -> int:
    return proof[0] * (2 * MAX_DEPTH - proof[1]) if proof else 0


def _verdict(cell: int, proof: Proof) -> Verdict:
    result, plies = proof or (0, None)
    return {
        "cell": cell,
        "value": _RESULTS[result],
        "exact": proof is not None,
        "plies": plies if result else None,
        "score": result,
    }
