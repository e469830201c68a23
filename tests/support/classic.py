"""A plain 3×3 search that shares no code with the engine, to check the engine against."""

from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def board_text(game, position):
    return "".join(mark or "." for mark in game.marks(position))


def has_line(board, side):
    return any(all(board[cell] == side for cell in line) for line in LINES)


def with_mark(board, cell, side):
    return board[:cell] + side + board[cell + 1 :]


@cache
def plain_minimax(board, misere=False):
    """(1, 0 or -1 for the mover, moves to the end), with quick wins and slow losses."""
    mover, other = ("X", "O") if board.count(".") % 2 else ("O", "X")
    if has_line(board, other):
        return (1 if misere else -1), 0
    if "." not in board:
        return 0, 0
    replies = [
        plain_minimax(with_mark(board, cell, mover), misere)
        for cell in range(9)
        if board[cell] == "."
    ]
    options = [(-outcome, moves + 1) for outcome, moves in replies]
    return max(options, key=lambda option: (option[0], -option[0] * option[1]))


@cache
def all_positions(game):
    found, waiting = {game.start}, [game.start]
    while waiting:
        position = waiting.pop()
        children = {game.play(position, cell) for cell in game.legal_moves(position)} - found
        found |= children
        waiting += children
    return sorted(found)
