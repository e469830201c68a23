"""The move verb: a game a line in, one answer a line out."""

import io
import sys
from collections.abc import Iterator
from functools import partial
from urllib.parse import parse_qsl

from engine.app.address import MAX_LENGTH
from engine.app.board.reader import read_game
from engine.bots.board import board_of
from engine.rules import Game, MoveError
from engine.rules.match import Match

from ..library import Named
from ..terminal import tell


def answer_lines(game: Game, name: str, seconds: float, seed: int | None, trusted: bool) -> None:
    """Raises ValueError, before reading anything, if the player cannot play this game."""
    player = Named(name, seconds, seed, trusted, printed=partial(tell, end=""))
    player.player_of(game)
    for line in _input_lines():
        try:
            match = _read(game, line)
            text = f"over {match.result}" if match.result else player(board_of(match))
        except (MoveError, RuntimeError) as error:
            text = f"error: {error}".replace("×", "x")
        print(text.encode("ascii", "backslashreplace").decode(), flush=True)


def _read(game: Game, line: str) -> Match:
    match = read_game(line, game, partial(parse_qsl, keep_blank_values=True))[0]
    if match.game is not game:
        raise MoveError(f"the link is to a game of {match.game.key}, not {game.key}")
    return match


def _input_lines() -> Iterator[str]:
    """Lines as they arrive, in UTF-8 or UTF-16. An endless one is cut just past the limit."""
    stream = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    is_utf16 = stream.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
    text = io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8", errors="replace")
    while line := text.readline(MAX_LENGTH + 2):
        yield line.rstrip("\n")
        while line and not line.endswith("\n"):
            line = text.readline(1 << 16)
