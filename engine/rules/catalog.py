"""Games by name."""

from engine.rules.game import Game
from engine.rules.gomoku import Gomoku
from engine.rules.grid import Classic, FiveByFive, FourByFour
from engine.rules.ultimate import Ultimate
from engine.rules.vanishing import Vanishing

GAMES: "list[type[Game]]" = [Classic, Vanishing, FourByFour, FiveByFive, Ultimate, Gomoku]
GAME_NAMES = tuple(kind.name for kind in GAMES)
DEFAULT_GAME = GAME_NAMES[0]  # which is meant by a link or a save that names none

_games: "dict[tuple[str, int, bool], Game]" = {}


class UnknownGame(ValueError):
    """A name, or a mix of options, that describes no game. Only programs meet this."""


def game_class(name: str) -> "type[Game]":
    for kind in GAMES:
        if kind.name == name:
            return kind
    raise UnknownGame("the game must be one of " + ", ".join(GAME_NAMES))


def make_game(name: str, line: "int | None" = None, misere: bool = False) -> Game:
    """The one shared instance of a game. Raises UnknownGame with the cause."""
    kind = game_class(name)
    if not kind.line_lengths and (misere or line is not None):
        raise UnknownGame(f"{name} has no choice of line length and no misère form")
    if line is not None and line not in kind.line_lengths:
        lengths = " or ".join(map(str, kind.line_lengths))
        raise UnknownGame(f"a line on the {name} board is {lengths} long, not {line}")
    options = (name, line or kind.line, bool(misere))
    if options not in _games:
        _games[options] = kind(*options[1:])
    return _games[options]


def game_from_key(key: str) -> Game:
    """The game whose `key` this is. Raises UnknownGame for any other text."""
    parts = key.split("-")
    lines = [n for n in game_class(parts[0]).line_lengths if f"line{n}" in parts]
    game = make_game(parts[0], lines[0] if lines else None, "misere" in parts)
    if game.key != key:
        raise UnknownGame("no game has those options")
    return game


def all_games() -> "list[Game]":
    games = []
    for kind in GAMES:
        variants = [(line, misere) for line in kind.line_lengths for misere in (False, True)]
        games += [make_game(kind.name, *each) for each in variants] or [make_game(kind.name)]
    return games
