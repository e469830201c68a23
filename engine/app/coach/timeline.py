"""Undo and redo. Against a machine, both go from one of the player's turns to the next."""

from engine.app.match import Match


class Timeline:
    """Remembers undone moves for as long as the match stays on their line."""

    def __init__(self) -> None:
        self.line: "tuple[int, ...]" = ()

    def follow(self, match: Match) -> None:
        if self.line[: len(match.moves)] != match.moves:
            self.line = ()

    def before(self, match: Match, side: str, fixed_moves: int = 0) -> "Match | None":
        """Where undo leads, if anywhere. `side` is empty when the player moves for both."""
        for count in range(len(match.moves) - 1, fixed_moves - 1, -1):
            if _is_turn_of(side, count):
                return match.first(count)
        return None

    def remember(self, match: Match) -> None:
        """To be called with the match that is about to be undone."""
        self.follow(match)
        self.line = self.line or match.moves

    def can_redo(self, match: Match) -> bool:
        return len(self.line) > len(match.moves)

    def after(self, match: Match, side: str) -> "Match | None":
        """Where redo leads, if anywhere."""
        self.follow(match)
        if not self.can_redo(match):
            return None
        count = len(match.moves) + 1
        return Match(match.game, self.line[: count if _is_turn_of(side, count) else count + 1])


def _is_turn_of(side: str, moves_made: int) -> bool:
    return side in ("", "XO"[moves_made % 2])
