"""What a star asks of the player."""

from engine.rules.game import other_side
from engine.rules.match import Match
from engine.text import _, ngettext, paragraph


class Goal:
    """A win, unless it `is_to_hold`, when a draw will do. Each other field makes it harder."""

    def __init__(
        self,
        is_to_hold: bool = False,
        games: int = 1,  # in a row
        side: str = "",  # that the player must have
        moves: int = 0,  # the most that the player may make
        boards: "int | None" = None,  # the most small boards that the character may take
        hint: str = "",  # untranslated, where the character's own would mislead
    ) -> None:
        self.is_to_hold, self.games, self.side = is_to_hold, games, side
        self.moves, self.boards, self.hint = moves, boards, hint

    def counts(self, match: Match, side: str) -> bool:
        """Whether this game, in which the player has that side, is one of those asked for."""
        is_enough = match.result == side or (self.is_to_hold and match.result != other_side(side))
        return bool(match.result) and is_enough and not self.is_out_of_reach(match, side)

    def is_out_of_reach(self, match: Match, side: str) -> bool:
        """However the game ends."""
        if self.side not in ("", side) or 0 < self.moves < _move_number(match, side):
            return True
        if self.boards is None:
            return False
        results = [board.result for board in match.game.small_boards(match.position)]
        return results.count(other_side(side)) > self.boards

    def text(self) -> str:
        sides = {"X": _("You move first."), "O": _("You move second."), "": ""}
        return paragraph(self._task(), sides[self.side])

    def run_text(self, run: int) -> str:
        if self.games == 1:
            return ""
        if self.is_to_hold:
            return _("{n} of {total} draws", n=run, total=self.games)
        return _("{n} of {total} wins", n=run, total=self.games)

    def moves_text(self, match: Match, side: str) -> str:
        number = _move_number(match, side)
        return _("Move {n} of {total}", n=number, total=self.moves) if self.moves else ""

    def _task(self) -> str:
        if self.is_to_hold:
            return ngettext(
                "Hold {count} draw in a row.", "Hold {count} draws in a row.", self.games
            )
        if self.games > 1:
            return ngettext("Win {count} game in a row.", "Win {count} games in a row.", self.games)
        if self.moves:
            return ngettext("Win within {count} move.", "Win within {count} moves.", self.moves)
        if self.boards:
            return ngettext(
                "Win, giving up at most {count} small board.",
                "Win, giving up at most {count} small boards.",
                self.boards,
            )
        return _("Win without giving up a small board.") if self.boards == 0 else _("Win a game.")


def _move_number(match: Match, side: str) -> int:
    """Of the player's next move, or of their last once the game is over."""
    made = (len(match.moves) + 1 - "XO".index(side)) // 2
    return made if match.result else made + 1
