"""Tic-tac-toe and its bigger games, as a library and a command line. See docs/library.md."""

from typing import TYPE_CHECKING, Any

from . import own_engine  # noqa: F401

# isort: split
from engine.bots.board import Board
from engine.rules.catalog import DEFAULT_GAME

from .library import PlayerLike, arena, audit, openings, play, player, values
from .results import Audit, Game, Row, Table

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = [
    "Audit",
    "Board",
    "Game",
    "PlayerLike",
    "Row",
    "Table",
    "arena",
    "audit",
    "env",
    "openings",
    "play",
    "player",
    "values",
]


def env(
    game: str = DEFAULT_GAME, render_mode: str | None = None
) -> "AECEnv[str, dict[str, Any], Any]":
    """A PettingZoo environment. It needs the optional extra `rl`."""
    from .environment import env

    return env(game, render_mode)
