"""The move verb: a game a line in, one answer a line out."""

import io
import secrets
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

from engine.app.address import MAX_LENGTH
from engine.app.reader import read_game
from engine.chance import Chance
from engine.documents import BadDocument
from engine.players.champion import read_champion
from engine.players.levels import NAMED_LEVELS, parse_level
from engine.rules import Game, MoveError, cell_name
from engine.rules.catalog import game_from_key
from engine.rules.match import Match
from engine.search.service import level_move

if TYPE_CHECKING:
    from engine.players import Player

_MORE_THAN_ANY_CHAMPION = 16_000_000


def answer_lines(game: Game, player_name: str, seconds: float, seed: int | None) -> None:
    """Raises ValueError, before reading anything, if the player cannot play this game."""
    chance = Chance(secrets.randbits(32) if seed is None else seed)
    level = parse_level(player_name)
    champion = None if level else _champion(game, player_name)
    for line in _input_lines():
        try:
            match = _read(game, line)
        except MoveError as error:
            answer = "error: " + str(error).encode("ascii", "backslashreplace").decode()
        else:
            if match.result:
                answer = f"over {match.result}"
            elif champion:
                answer = cell_name(game, champion(game, match.position, chance))
            else:
                cell = level_move(level or "", match, seconds, chance, time.perf_counter)
                answer = cell_name(game, cell)
        print(answer, flush=True)


def _read(game: Game, line: str) -> Match:
    match = read_game(line, game, partial(parse_qsl, keep_blank_values=True))[0]
    if match.game is not game:
        raise MoveError(f"the link is to a game of {match.game.key}, not {game.key}")
    return match


def _champion(game: Game, name: str) -> "Player":
    path = Path(name)
    if not path.exists():
        levels = ", ".join(NAMED_LEVELS)
        raise ValueError(f"the player {name!r} is not {levels}, 0% to 100% or a champion file")
    with path.open("rb") as file:
        try:
            network = read_champion(file.read(_MORE_THAN_ANY_CHAMPION)).network
        except BadDocument as error:
            raise ValueError(f"{name} cannot be used: {error}") from None
    if game.key != network.game:
        flag = "with" if game_from_key(network.game).misere else "without"
        raise ValueError(f"this champion plays only the classic game, {flag} --misere")
    return network.choose


def _input_lines() -> Iterator[str]:
    """Lines as they arrive, in UTF-8 or UTF-16. An endless one is cut just past the limit."""
    stream = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    is_utf16 = stream.peek(2)[:2] in (b"\xff\xfe", b"\xfe\xff")
    text = io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8", errors="replace")
    while line := text.readline(MAX_LENGTH + 2):
        yield line.rstrip("\n")
        while line and not line.endswith("\n"):
            line = text.readline(1 << 16)
