"""Random games by `Board.playout`, beside the same by `Board.after`."""

import random
import time
from collections.abc import Callable

from engine.bots.board import Board

_GAMES = ("classic", "vanishing", "4x4", "5x5", "ultimate")


def run(long: bool) -> None:
    rounds = 15 if long else 5
    print(f"Random games a second from the empty board, on CPython: best of {rounds}")
    for key in _GAMES:
        pairs = [(_rate(Board.playout, key), _rate(_through_after, key)) for _ in range(rounds)]
        quick, plain = map(max, zip(*pairs))
        target = " (target 8)" if key == "ultimate" else ""
        print(
            f"  {key}: playout {quick:,.0f}, after {plain:,.0f}, ratio {quick / plain:.1f}{target}"
        )


def _through_after(board: Board) -> str:
    while board.result is None:
        board = board.after(random.choice(board.legal_moves))
    return board.result


def _rate(play: Callable[[Board], str], key: str) -> float:
    board, games, began = Board(key), 0, time.process_time()
    while time.process_time() - began < 0.1:
        for _ in range(50):
            play(board)
        games += 50
    return games / (time.process_time() - began)
