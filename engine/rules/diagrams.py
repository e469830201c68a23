"""A position on a square board that is given by its marks, and not by its moves."""

from engine.rules.game import Game, IllegalMove, MalformedMove, bits_of, other_side
from engine.rules.match import Match, side_to_move
from engine.rules.records import plain
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position

_MARKS = {"x": "X", "❌": "X", "✖": "X", "✕": "X", "o": "O", "0": "O", "⭕": "O", "○": "O"}
_MARKS.update(dict.fromkeys("._-*·⬜⬛◻□", ""))
_BETWEEN = " \t\r\n,/|+="
_TURNS = [side + words for side in "xo" for words in (" to play", " to move")]
_MOST_DEAD_ENDS = 120  # in the search for an order of moves, which must not hold up the page
_AROUND = "`\"'“”‘’«»()[]?!:"


def set_up(game: Game, marks: "list[str]") -> Match:
    """Raises IllegalMove with the reason why no game can reach those marks."""
    cells = {side: [cell for cell, mark in enumerate(marks) if mark == side] for side in "XO"}
    x, o = len(cells["X"]), len(cells["O"])
    if o > x:
        raise IllegalMove(_("O has more marks than X, but X goes first"))
    if x > o + 1:
        raise IllegalMove(_("X has {n} more marks than O, but they take turns", n=x - o))
    turn = side_to_move(x + o)
    last = other_side(turn)
    lines = {side: game.winning_lines((0, bits_of(cells[side]))) for side in "XO"}
    if lines["X"] and lines["O"]:
        raise IllegalMove(_("both sides have a line, but the game ends at the first"))
    if lines[turn]:
        raise IllegalMove(_("{side} has a line, but {last} moved after it", side=turn, last=last))
    endings = [cell for cell in cells[last] if all(cell in line for line in lines[last])]
    if lines[last] and not endings:
        raise IllegalMove(_("no one move could have made all of {side}'s lines", side=last))
    cells[last] = [cell for cell in cells[last] if cell not in endings[-1:]] + endings[-1:]
    return Match(game, _in_legal_order(game, cells["X"], cells["O"]), x + o)


def _in_legal_order(game: Game, x_cells: "list[int]", o_cells: "list[int]") -> "list[int]":
    """As they are listed, where the rules allow that. Raises IllegalMove."""
    moves: "list[int]" = []
    # For each move so far and the next: the position, the cells still to try there, and the
    # cells that the mover and the other side have yet to play.
    steps = [(game.start, iter(x_cells), x_cells, o_cells)]
    dead_ends: "set[Position]" = set()
    while steps and len(dead_ends) < _MOST_DEAD_ENDS:
        position, untried, mine, theirs = steps[-1]
        if not mine:
            return moves
        for cell in untried:
            after = None if game.objection(position, cell) else game.after(position, cell)
            if after and after not in dead_ends and not (theirs and game.result(after)):
                rest = mine[:]
                rest.remove(cell)
                steps.append((after, iter(theirs), theirs, rest))
                moves.append(cell)
                break
        else:
            dead_ends.add(steps.pop()[0])
            moves = moves[:-1]
    raise IllegalMove(_("no order of legal moves was found that leads to those marks"))


def looks_drawn(text: str) -> bool:
    """Whether it is rows of marks, such as XO./.X./..O, however well they fit."""
    text = _tidied(text)[0]
    return bool(text.strip(_BETWEEN)) and all(c in _MARKS or c in _BETWEEN for c in text)


def read_diagram(text: str) -> "list[str]":
    """The marks of text that `looks_drawn`. Raises MoveError if the rows make no square."""
    text, turn = _tidied(text)
    rows = _rows_of(text)
    if rows[-1][len(rows) :] == ["."]:  # the end of a sentence
        rows[-1].pop()
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows) or any(square not in _MARKS for square in row):
            cause = _("row {n} does not fit a square board, as XO./.X./..O would", n=number)
            raise MalformedMove(cause)
    marks = [_MARKS[square] for row in rows for square in row]
    if turn and turn != side_to_move(len(marks) - marks.count("")):
        raise IllegalMove(_("with those marks it is not {side}'s turn: X goes first", side=turn))
    return marks


def _tidied(text: str) -> "tuple[str, str]":
    """The rows alone, and whose turn it is said to be."""
    # Phones turn three dots, or two hyphens, into one character.
    text, turn = plain(text).lower().replace("…", "...").replace("—", "--").replace("\r", ""), ""
    for words in _TURNS:
        if words in text:
            text, turn = text.replace(words + ".", "").replace(words, ""), words[0].upper()
    return "".join([letter for letter in text if letter not in _AROUND]).strip("\n"), turn


def _rows_of(text: str) -> "list[list[str]]":
    lines = [line for line in text.replace("/", "\n").split("\n") if line.strip()]
    if len(lines) == 1:
        squares = [letter for letter in text if letter in _MARKS]
        size = int(len(squares) ** 0.5)
        return [squares[at : at + size] for at in range(0, len(squares), size or 1)]
    rows = [line.split("\t") if "\t" in text else list(line) for line in text.split("\n")]
    if 2 < len(rows) >= max(map(len, rows)) and any(not s.strip() for row in rows for s in row):
        # From a spreadsheet, or with spaces for empty squares, which may be lost at a line's end.
        return [[s.strip() or "." for s in row] + ["."] * (len(rows) - len(row)) for row in rows]
    if "|" not in text:
        return [[letter for letter in line if letter in _MARKS] for line in lines]
    # Between bars an empty square may be blank, and a line with none is a rule.
    rows = [line.split("|") for line in lines if "|" in line and "--" not in line]
    rows = [[square.strip() or "." for square in row] for row in rows]
    return [row[1:-1] if len(row) == len(rows) + 2 else row for row in rows] or [[]]
