"""Undo and redo. Against a machine, both go from one of the player's turns to the next."""

from engine.rules.match import Match, side_to_move


class Timeline:
    """Remembers undone moves for as long as the match stays on their line.

    `side` is empty when the player moves for both, and the first `fixed` moves cannot be undone.
    """

    def __init__(self) -> None:
        self.line: "tuple[int, ...]" = ()

    def follow(self, match: Match) -> None:
        if self.line[: len(match.moves)] != match.moves:
            self.line = ()

    @staticmethod
    def can_undo(match: Match, side: str, fixed: int) -> bool:
        return bool(_turns(side, max(fixed, match.set_up), len(match.moves)))

    def undo(self, match: Match, side: str, fixed: int) -> Match:
        self.line = self.line or match.moves
        return match.first(_turns(side, fixed, len(match.moves))[-1])

    def redo(self, match: Match, side: str) -> Match:
        """The same match, if there is nothing to redo."""
        later = _turns(side, len(match.moves) + 1, len(self.line)) + [len(self.line)]
        return Match(match.game, self.line[: later[0]], match.set_up) if self.line else match


def _turns(side: str, start: int, end: int) -> "list[int]":
    """The numbers of moves, in that range, after which it is the player's turn."""
    return [count for count in range(start, end) if side in ("", side_to_move(count))]
