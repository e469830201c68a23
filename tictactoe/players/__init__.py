"""Whatever --player can name: a level, a champion file, a bot, or a program."""

import os
import shlex
import shutil
from collections.abc import Callable
from pathlib import Path

from engine.bots.forfeit import Forfeit
from engine.documents import BadDocument
from engine.players.champion import read_champion
from engine.players.levels import NAMED_LEVELS, parse_level
from engine.rules import Game, game_from_key

from .kinds import Bot, Evolved, Level, Player, Program

__all__ = ["Player", "described", "player_maker"]

_MORE_THAN_ANY_FILE = 16_000_000


def player_maker(name: str, game: Game, seconds: float) -> Callable[[], Player]:
    """Raises ValueError if there is no such player of that game. No bot is run to find out."""
    path = Path(name)
    if level := parse_level(name):
        return lambda: Level(level, seconds)
    if name.startswith("cmd:"):
        command = _command(name.removeprefix("cmd:"))
        return lambda: Program(command, seconds)
    if path.is_dir():
        raise ValueError(f"{name} is a folder; name the files in it, as in {path / '*.py'}")
    if not (path.exists() or path.suffix.lower() == ".py"):
        levels = ", ".join(NAMED_LEVELS)
        kinds = "0% to 100%, a champion file, a .py file or cmd:PROGRAM"
        raise ValueError(f"the player {name!r} is not {levels}, {kinds}")
    with path.open("rb") as file:
        data = file.read(_MORE_THAN_ANY_FILE)
    if path.suffix.lower() == ".py":
        return lambda: Bot(data, path.resolve().parent, seconds)
    try:
        network = read_champion(data).network
    except BadDocument as error:
        raise ValueError(f"{name} cannot be used: {error}") from None
    if game.key != network.game:
        flag = "with" if game_from_key(network.game).misere else "without"
        raise ValueError(f"this champion plays only the classic game, {flag} --misere")
    return lambda: Evolved(network)


def described(forfeit: Forfeit) -> str:
    """On one line, with nothing that a terminal would obey."""
    text = f"{forfeit.cause()}: {forfeit.code}" if forfeit.code else forfeit.cause()
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _command(text: str) -> list[str]:
    """Split as a shell would, though no shell runs it."""
    words = [text] if shutil.which(text) else shlex.split(text.replace(os.sep, "/"))
    if not (words and shutil.which(words[0])):
        raise ValueError(f"cmd:{text} names no program that can be run")
    return words
