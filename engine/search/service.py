"""The search worker's operations."""

from collections.abc import Callable, Generator
from typing import Any

from engine.chance import Chance
from engine.players.simple import win_or_block
from engine.rules import game_from_key, replay
from engine.search.forced import forced_wins

Reply = Generator[None, None, dict[str, Any]]


def choose(request: dict[str, Any], clock: Callable[[], float]) -> Reply:
    game = game_from_key(request["game"])
    position = replay(game, request["moves"])
    yield
    return {"cell": win_or_block(game, position, Chance(request["seed"]))}


def analyse(request: dict[str, Any], clock: Callable[[], float]) -> Reply:
    game = game_from_key(request["game"])
    position = replay(game, request["moves"])
    yield
    wins = forced_wins(game, position, 1)
    won = {"value": "win", "exact": True, "plies": 1, "score": 1.0}
    unknown = {"value": "draw", "exact": False, "plies": None, "score": 0.0}
    cells = sorted(game.legal_moves(position), key=lambda cell: cell not in wins)
    return {"moves": [{"cell": cell, **(won if cell in wins else unknown)} for cell in cells]}


OPERATIONS = {"choose": choose, "analyse": analyse}
