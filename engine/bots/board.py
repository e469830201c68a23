"""What a bot is given. It is a public interface: docs/bots.md describes it.

The audit watches `history` and `__repr__` to learn whether a bot looks at the order of the moves.
So whatever else shows that order must read `history`, and not `_history`.
"""

import random
import reprlib
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, NoReturn, Protocol, SupportsIndex, overload

from engine.bots.playouts import playout
from engine.bots.squares import (
    Square,
    cell_of,
    game_named,
    match_after,
    names_of,
    not_a_square,
    whole_number,
)
from engine.rules import Game, IllegalMove, MalformedMove
from engine.rules.catalog import DEFAULT_GAME
from engine.rules.grid import lines_on
from engine.rules.match import Match

if TYPE_CHECKING:
    from engine.rules.game import Position

Lines = tuple[tuple[str, ...], ...]


class RandomSource(Protocol):
    """Such as a `random.Random`, or a numpy generator."""

    def random(self) -> float: ...


class SmallBoard(NamedTuple):
    """One of Ultimate's nine. Its squares and their marks are in reading order."""

    squares: tuple[str, ...]
    marks: tuple[str, ...]
    lines: Lines
    result: str | None
    playable: bool


class _Facts:
    """Of one position. Those of a game with few positions are worked out once, and linked."""

    __slots__ = ("after", "game", "hash", "legal_moves", "marks", "position", "result", "turn")

    def __init__(self, game: Game, position: "Position", turn: str) -> None:
        self.game, self.position, self.hash, self.turn = game, position, hash(position), turn
        self.result = None if game.outcome(position) is None else game.result(position)
        # These two wait until they are asked for. At the end of a search, they never are.
        self.legal_moves: tuple[str, ...] = ()
        self.marks: tuple[str, ...] = ()
        self.after: dict[object, _Facts] = {}


_shared_facts = cache(_Facts)
_NEXT = {"X": "O", "O": "X"}


def _has_few_positions(game: Game) -> bool:
    return game.is_small and not game.move_limit


@cache
def _open_squares(game: Game) -> dict[object, int]:
    """The cell of each name, if any that is empty can be played and positions are not shared."""
    is_open = type(game).legal_moves is Game.legal_moves and not _has_few_positions(game)
    return {name: cell for cell, name in enumerate(names_of(game)) if is_open}


def _span(game: Game) -> int:
    """Squares along one side of a small board, or of the whole if there are none."""
    return 3 if game.small_boards(game.start) else game.size


@cache
def _lines_within(squares: tuple[str, ...], span: int, length: int) -> Lines:
    return tuple(tuple(squares[at] for at in line) for line in lines_on(span, length))


@cache
def _small_boards(game: Game) -> list[tuple[tuple[str, ...], Lines]]:
    """The squares and the lines of each."""
    names = names_of(game)
    boards = [tuple(names[cell] for cell in b.cells) for b in game.small_boards(game.start)]
    return [(squares, _lines_within(squares, _span(game), game.line)) for squares in boards]


@cache
def _lines(game: Game) -> Lines:
    within_small_boards = tuple(line for _, lines in _small_boards(game) for line in lines)
    return within_small_boards or _lines_within(names_of(game), game.size, game.line)


class Board:
    """A game's position: `Board()`, `Board("ultimate")` or `Board("classic", "b2 a1")`.

    It is immutable. Two are equal if they have the same position, however they came to it.
    """

    __slots__ = ("_facts", "_history")

    def __init__(self, game: str = DEFAULT_GAME, moves: str | Iterable[Square] = ()) -> None:
        """Raises ValueError for an unknown game, or a move that cannot be played."""
        board = board_of(match_after(game_named(game), moves))
        self._facts: _Facts = board._facts
        self._history: tuple[str, ...] = board._history

    @property
    def game(self) -> str:
        return self._facts.game.key

    @property
    def size(self) -> int:
        """Squares along one side."""
        return self._facts.game.size

    @property
    def turn(self) -> str:
        return self._facts.turn

    @property
    def history(self) -> tuple[str, ...]:
        return self._history

    @property
    def legal_moves(self) -> tuple[str, ...]:
        facts = self._facts
        if not (facts.legal_moves or facts.result):
            names = names_of(facts.game)
            facts.legal_moves = tuple([names[c] for c in facts.game.legal_moves(facts.position)])
        return facts.legal_moves

    @property
    def near_moves(self) -> tuple[str, ...]:
        """On a large board, the legal moves that touch a mark. On any other, all of them."""
        game = self._facts.game
        if self.result or type(game).natural_moves is Game.natural_moves:
            return self.legal_moves
        names = names_of(game)
        return tuple([names[cell] for cell in game.natural_moves(self._facts.position)])

    @property
    def result(self) -> str | None:
        """X, O or draw once the game is over."""
        return self._facts.result

    @property
    def squares(self) -> tuple[str, ...]:
        """Every square's name, in reading order."""
        return names_of(self._facts.game)

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """The marks, from the top: X, O or an empty string."""
        marks, size = self._marks(), self.size
        return tuple([marks[at : at + size] for at in range(0, len(marks), size)])

    @property
    def lines(self) -> Lines:
        """The squares of each line that ends the game, or in Ultimate that wins a small board."""
        return _lines(self._facts.game)

    @property
    def small_boards(self) -> tuple[SmallBoard, ...]:
        """Ultimate's, in reading order. Other games have none."""
        game, marks = self._facts.game, self._marks()
        boards = zip(_small_boards(game), game.small_boards(self._facts.position))
        return tuple(
            SmallBoard(
                squares,
                tuple([marks[cell] for cell in now.cells]),
                lines,
                now.result or None,
                now.playable,
            )
            for (squares, lines), now in boards
        )

    @property
    def lines_of_boards(self) -> tuple[tuple[SmallBoard, ...], ...]:
        """Each three of Ultimate's small boards that win the game. Other games have none."""
        boards = self.small_boards
        return tuple(tuple(boards[at] for at in line) for line in lines_on(3, 3) if boards)

    def after(self, square: Square) -> "Board":
        """The board once the side to move has played there. Raises ValueError if it cannot."""
        # A search spends its time here, so this takes short cuts, and does without the constructor.
        now = self._facts
        try:
            facts = now.after.get(square)
        except TypeError:  # a list cannot be looked up
            square, facts = self._play(square)
        if facts is None:
            game, position = now.game, now.position
            cell = _open_squares(game).get(square)
            if cell is None or now.result or (position[0] | position[1]) >> cell & 1:
                square, facts = self._play(square)
            else:
                facts = _Facts(game, game.after(position, cell), _NEXT[now.turn])
        board = _blank(Board)
        board._facts = facts
        board._history = self._history + (square,)  # type: ignore[operator]
        return board

    def playout(self, generator: RandomSource | None = None) -> str:
        """The result of playing on to the end at random: X, O or draw.

        It draws from the `random` module, unless it is given a generator.
        """
        facts, draw = self._facts, random.random if generator is None else generator.random
        return facts.result or playout(facts.game, facts.position, draw)

    @overload
    def __getitem__(self, key: Square) -> str: ...
    @overload
    def __getitem__(self, key: SupportsIndex) -> tuple[str, ...]: ...
    def __getitem__(self, key: Square | SupportsIndex) -> str | tuple[str, ...]:
        """The mark on a square, or for a number, that row."""
        game = self._facts.game
        cell = cell_of(game, key)
        if cell is not None:
            return (self._facts.marks or self._marks())[cell]
        row = whole_number(key)
        if row is None:
            raise KeyError(not_a_square(game, key))
        if not -game.size <= row < game.size:
            raise IndexError(f"there is no row {row}; they run from 0 to {game.size - 1}")
        return self.rows[row]

    # Some would expect rows, some squares and some marks, and a wrong guess would raise no error.
    def __iter__(self) -> NoReturn:
        raise TypeError(
            "a board cannot be looped over; try board.legal_moves, board.rows or board.squares"
        )

    def __contains__(self, item: object) -> NoReturn:
        raise TypeError(
            "`in` cannot search a board; try `square in board.legal_moves`, or `board[square]`"
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        mine, theirs = self._facts, other._facts
        return mine is theirs or (mine.game is theirs.game and mine.position == theirs.position)

    def __hash__(self) -> int:
        return self._facts.hash

    def __copy__(self) -> "Board":
        return self

    def __deepcopy__(self, memo: object) -> "Board":
        return self

    def __reduce__(self) -> tuple[type["Board"], tuple[str, tuple[str, ...]]]:
        return Board, (self.game, self.history)

    def __repr__(self) -> str:
        return f"<{self.game} board after {' '.join(self.history) or 'no moves'}>"

    def __str__(self) -> str:
        span = _span(self._facts.game)

        def line(label: str, squares: list[str]) -> str:
            groups = [" ".join(squares[at : at + span]) for at in range(0, self.size, span)]
            return label.rjust(len(str(self.size))) + " " + "   ".join(groups)

        lines = [line(" ", [name[0] for name in self.squares[: self.size]])]
        for number, row in enumerate(self.rows):
            if number > 0 and number % span == 0:
                lines.append("")
            lines.append(line(str(number + 1), [mark or "." for mark in row]))
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        from engine.bots.picture import svg_of  # only a notebook asks for it

        return svg_of(match_of(self))

    def _marks(self) -> tuple[str, ...]:
        facts = self._facts
        facts.marks = facts.marks or tuple(facts.game.marks(facts.position))
        return facts.marks

    def _play(self, square: object) -> tuple[str, _Facts]:
        """The square's name, and what follows from playing there."""
        game, position = self._facts.game, self._facts.position
        cell = cell_of(game, square)
        if cell is None:
            raise MalformedMove(not_a_square(game, square))
        name = names_of(game)[cell]
        if name not in self.legal_moves:
            raise IllegalMove(f"{name} cannot be played: {game.objection(position, cell)}")
        after, turn = game.after(position, cell), _NEXT[self.turn]
        if not _has_few_positions(game):
            return name, _Facts(game, after, turn)
        facts = self._facts.after[name] = _shared_facts(game, after, turn)
        return name, facts


_blank = object.__new__


def board_of(match: Match) -> Board:
    game, names, board = match.game, names_of(match.game), _blank(Board)
    facts_of = _shared_facts if _has_few_positions(game) else _Facts
    board._facts = facts_of(game, match.position, match.turn)
    board._history = tuple(names[cell] for cell in match.moves)
    return board


def match_of(board: Board) -> Match:
    if not isinstance(board, Board):
        example = f"Board('{DEFAULT_GAME}', 'b2 a1')"
        raise TypeError(f"a board is needed, such as {example}, not {reprlib.repr(board)}")
    return match_after(board._facts.game, board.history)
