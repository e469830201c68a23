"""A search of 3×3 that shares no code with the engine."""

from functools import cache

from engine.rules import parse_moves
from engine.rules.match import Match

ROWS = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def match_of(game, text):
    return Match(game, parse_moves(game, text))


def board_of(match):
    """A 3×3 board as nine letters, with a dot for an empty square."""
    board = "." * 9
    for index, cell in enumerate(match.moves):
        board = put(board, cell, "XO"[index % 2])
    return board


def put(board, cell, mark):
    return board[:cell] + mark + board[cell + 1 :]


def empties(board):
    return [cell for cell in range(9) if board[cell] == "."]


def mover(board):
    return "X" if board.count(".") % 2 else "O"


@cache
def has_line(board, mark):
    return any(board[a] == board[b] == board[c] == mark for a, b, c in ROWS)


@cache
def completions(board, mark):
    return [cell for cell in empties(board) if has_line(put(board, cell, mark), mark)]


@cache
def true_values(board, misere):
    """For each empty square: 1, 0 or -1 for the mover, and the moves to the end with best play."""
    values = {}
    for cell in empties(board):
        after = put(board, cell, mover(board))
        if has_line(after, mover(board)):
            values[cell] = (-1 if misere else 1, 1)
        elif "." not in after:
            values[cell] = (0, 1)
        else:
            result, length = max(true_values(after, misere).values(), key=merit)
            values[cell] = (-result, length + 1)
    return values


def merit(value):
    return value[0] * (20 - value[1])


@cache
def unfinished_matches(game):
    found, waiting = {}, [Match(game)]
    while waiting:
        match = waiting.pop()
        if not match.result and match.position not in found:
            found[match.position] = match
            waiting += [match.played(cell) for cell in game.legal_moves(match.position)]
    return list(found.values())
