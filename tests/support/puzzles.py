"""Playing puzzles, and a search by the plain rules that shares no code with their finder."""

from functools import cache

from engine.features.puzzles.refutation import Refutation
from engine.rules import cell_name
from engine.rules.match import Match


def solve(tab):
    while not tab.app.board.is_over:
        tab.place(tab.app.board.right_moves()[0])
    return tab


def stumble(tab):
    right = tab.app.board.right_moves()
    return tab.place(next(cell for cell in tab.match.legal_moves() if cell not in right))


def accepted(board, match):
    """The moves that a puzzle's screen takes, found by trying every one."""
    cells = []
    for cell in match.legal_moves():
        board.go_to(match)
        board.on_place(cell)
        if board.status() != "Not the answer":
            cells.append(cell)
    return cells


@cache
def wins_with(game, position, cell, turns):
    """In Reverse, the last turn takes in the reply, which has to make a line."""
    after = game.after(position, cell)
    if game.outcome(after) is not None or (turns == 1 and not game.misere):
        return game.outcome(after) == -1
    return all(can_win(game, game.after(after, reply), turns - 1) for reply in replies(game, after))


def replies(game, position):
    """Those that take a square where the attacker would win come first, only to save time."""
    moves = game.legal_moves(position)
    if game.is_small or game.misere:
        return moves
    passed = (position[1], position[0], *position[3:1:-1], *position[4:])
    return sorted(moves, key=lambda cell: not wins_with(game, passed, cell, 1))


def can_win(game, position, turns):
    if game.outcome(position) is not None:
        return game.outcome(position) == 1
    moves = game.legal_moves(position)
    return any(wins_with(game, position, c, most) for most in range(1, turns + 1) for c in moves)


def turns_of(puzzle):
    return (len(puzzle.lines()[0]) - len(puzzle.start().moves) + 1) // 2


def stages(puzzle):
    """Each position in which the solver can be to move, and the turns that are then left."""
    start, turns = puzzle.start(), turns_of(puzzle)
    first = len(start.moves)
    found = {(line[: first + 2 * n], turns - n) for line in puzzle.lines() for n in range(turns)}
    return [(Match(start.game, moves), left) for moves, left in sorted(found)]


def check_forced_win(board):
    """It takes as long as it says, accepts just the winning moves, and truly refutes the rest."""
    puzzle = board.puzzle
    start, turns = puzzle.start(), turns_of(puzzle)
    game = start.game
    assert turns > 1 and not can_win(game, start.position, turns - 1)
    assert all(Match(game, line).result == start.turn for line in puzzle.lines())
    for match, left in stages(puzzle):
        right = [c for c in match.legal_moves() if wins_with(game, match.position, c, left)]
        assert right and accepted(board, match) == right
        check_refutations(puzzle, match, right, left)
    wins_with.cache_clear()


def check_refutations(puzzle, before, right, turns):
    for cell in set(before.legal_moves()) - set(right):
        refutation = Refutation(puzzle, before, cell, turns)
        after, count = refutation.match, len(before.moves)
        assert after.moves[: count + 1] == (*before.moves, cell) and after.result != before.turn
        assert after.result or len(after.moves) == count + 2
        assert "{" not in refutation.words(cell_name, {"X": "X", "O": "O"})
        assert after.result or not can_win(after.game, after.position, turns - 1)


def images(match):
    """The board, turned and mirrored in every way."""
    size, ages = match.game.size, match.lifetimes()
    marks = [(mark, ages.get(cell)) for cell, mark in enumerate(match.marks())]
    grid = tuple(tuple(marks[start : start + size]) for start in range(0, size * size, size))
    found = set()
    for _ in range(4):
        grid = tuple(zip(*grid[::-1]))
        found |= {(match.game.key, grid), (match.game.key, grid[::-1])}
    return found
