"""Games by name."""

from engine.rules.game import Game
from engine.rules.grid import Grid
from engine.rules.ultimate import Ultimate

GAME_NAMES = ("classic", "4x4", "5x5", "ultimate")
_SIZE_AND_USUAL_LINE = {"classic": (3, 3), "4x4": (4, 4), "5x5": (5, 4)}
_games: "dict[str, Game]" = {}


class UnknownGame(ValueError):
    """A name, or a mix of options, that describes no game."""


def line_lengths(name: str) -> "list[int]":
    """The line lengths that a game can be played with; none where it is not an option."""
    if name not in _SIZE_AND_USUAL_LINE:
        return []
    return list(range(3, _SIZE_AND_USUAL_LINE[name][0] + 1))


def make_game(name: str, line: "int | None" = None, misere: bool = False) -> Game:
    """The one shared instance of a game. Raises UnknownGame with the cause."""
    if name not in GAME_NAMES:
        raise UnknownGame("the game must be one of " + ", ".join(GAME_NAMES))
    if name == "ultimate":
        if misere or line is not None:
            raise UnknownGame("ultimate has no choice of line length and no misère form")
        if name not in _games:
            _games[name] = Ultimate()
        return _games[name]
    size, usual_line = _SIZE_AND_USUAL_LINE[name]
    line = usual_line if line is None else line
    if line not in line_lengths(name):
        lengths = " or ".join(str(length) for length in line_lengths(name))
        raise UnknownGame(f"a line on the {name} board is {lengths} long, not {line}")
    key = name + ("" if line == usual_line else f"-line{line}") + ("-misere" if misere else "")
    if key not in _games:
        _games[key] = Grid(name, key, size, line, misere)
    return _games[key]


def game_from_key(key: str) -> Game:
    """The game whose `key` this is. Raises UnknownGame for any other text."""
    parts = key.split("-")
    lines = [length for length in line_lengths(parts[0]) if f"line{length}" in parts]
    game = make_game(parts[0], lines[0] if lines else None, "misere" in parts)
    if game.key != key:
        raise UnknownGame("no game has those options")
    return game


def all_games() -> "list[Game]":
    grids = [
        make_game(name, line, misere)
        for name in GAME_NAMES
        for line in line_lengths(name)
        for misere in (False, True)
    ]
    return grids + [make_game("ultimate")]
