"""The move verb: a game a line in, one answer a line out."""

import io
import secrets
import sys
import time
from collections.abc import Iterator
from functools import partial
from urllib.parse import parse_qsl

from engine.app.address import MAX_LENGTH
from engine.app.board.reader import read_game
from engine.bots.forfeit import Forfeit
from engine.chance import Chance
from engine.rules import Game, MoveError, cell_name
from engine.rules.match import Match
from engine.search.service import level_move

from ..players import described, player_maker
from ..players.kinds import Bot, Level


def answer_lines(game: Game, player_name: str, seconds: float, seed: int | None) -> None:
    """Raises ValueError, before reading anything, if the player cannot play this game."""
    chance = Chance(secrets.randbits(32) if seed is None else seed)
    player = player_maker(player_name, game, seconds)()
    if isinstance(player, Bot):
        player.on_output = sys.stderr.write

    def answer(match: Match) -> str:
        if match.result:
            return f"over {match.result}"
        if isinstance(player, Level):  # with one game at a time, it needs no process
            return cell_name(
                game, level_move(player.level, match, seconds, chance, time.perf_counter)
            )
        return cell_name(game, player(match, chance.below(1 << 30)))

    with player:
        for line in _input_lines():
            try:
                text = answer(_read(game, line))
            except MoveError as error:
                text = f"error: {error}"
            except Forfeit as forfeit:
                text = f"error: {described(forfeit)}"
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
