"""The rules of every game, behind one interface."""

from engine.rules.catalog import GAME_NAMES, UnknownGame, game_from_key, make_game
from engine.rules.game import DRAW, Game, IllegalMove, MalformedMove, MoveError, other_side
from engine.rules.notation import cell_name, format_moves, parse_cell, parse_moves, replay

__all__ = [
    "DRAW",
    "GAME_NAMES",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "MoveError",
    "UnknownGame",
    "cell_name",
    "format_moves",
    "game_from_key",
    "make_game",
    "other_side",
    "parse_cell",
    "parse_moves",
    "replay",
]
