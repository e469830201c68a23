"""A game and its variations, as a list of whole lines."""

from engine.rules.game import Game, MalformedMove
from engine.rules.notation import format_moves, parse_cell, replay
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    Moves = tuple[int, ...]

MAX_MOVES = 600  # so that they all fit into an address


def shared(one: "Moves", other: "Moves") -> int:
    """How many moves two lines begin alike with."""
    count, most = 0, min(len(one), len(other))
    if one[:most] == other[:most]:  # as is usual, and far quicker to find
        return most
    while one[count] == other[count]:
        count += 1
    return count


class Variations:
    """The main line is first. Lines that begin alike stand together, as the leaves of a tree do.

    If the main line `is_fixed`, a move after its last starts a variation too.
    """

    def __init__(self, main: "Moves", is_fixed: bool = False) -> None:
        self.lines, self._is_fixed = [main], is_fixed

    def start_of(self, index: int) -> int:
        """After how many moves that line leaves the ones before it."""
        return shared(self.lines[index - 1], self.lines[index]) if index else 0

    def count(self) -> int:
        return sum([len(line) - self.start_of(index) for index, line in enumerate(self.lines)])

    def through(self, moves: "Moves") -> "list[int]":
        """The lines that begin with those moves."""
        return [index for index, line in enumerate(self.lines) if line[: len(moves)] == moves]

    def add(self, moves: "Moves") -> int:
        """Gives the first line that now begins with them."""
        if not self.through(moves):
            alike, nearest = max([(shared(line, moves), n) for n, line in enumerate(self.lines)])
            if alike == len(self.lines[nearest]) and (nearest or not self._is_fixed):
                self.lines[nearest] = moves
            else:
                self.lines.insert(nearest + 1, moves)
        return self.through(moves)[0]

    def promote(self, index: int) -> None:
        main = self.lines[index]
        order = sorted([(-shared(line, main), n) for n, line in enumerate(self.lines)])
        self.lines = [self.lines[n] for _alike, n in order]

    def delete(self, moves: "Moves") -> None:
        """The last of those moves, and all that follow it."""
        deleted = self.through(moves)
        has_sibling = len(self.through(moves[:-1])) > len(deleted)
        self.lines[deleted[0] : deleted[-1] + 1] = [] if has_sibling else [moves[:-1]]

    def written(self, game: Game) -> str:
        """All but the main line, such as 1-b1-c3.0-a1: each after that many moves of the last."""
        starts = [(self.start_of(n), line) for n, line in enumerate(self.lines) if n]
        return ".".join([f"{at}-{format_moves(game, line[at:], '-')}" for at, line in starts])

    def read(self, game: Game, text: str, set_up: int) -> None:
        """Adds what `written` gave. Raises MoveError, having added the lines before the bad one."""
        line = self.lines[0]
        for part in text.split(".") if text else []:
            number, *names = part.split("-")
            if number not in [str(n) for n in range(set_up, len(line) + 1)] or not names:
                raise MalformedMove(_("a variation starts from a move that is not there"))
            line = line[: int(number)] + tuple([parse_cell(game, name) for name in names])
            replay(game, line, checked=int(number))
            if self.count() + len(names) > MAX_MOVES:
                raise MalformedMove(_("there are more than {n} moves in all", n=MAX_MOVES))
            self.add(line)
