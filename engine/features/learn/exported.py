"""Reads back one game of the files that the product exports: an entry of the text, or a CSV row."""

import json

from engine.rules.catalog import all_games
from engine.rules.game import DRAW, Game, MalformedMove
from engine.rules.records import plain, words_of
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Found = TypeVar("Found")

# The key of the game that each title names, in every language. ./run translate adds to it.
TITLES_FILE = __file__.rsplit(".", 1)[0] + ".txt"
_RESULTS = ("X", "O", DRAW)
_DOT = "·"  # between the parts of a heading
_MOST_DOTS = 40  # that are looked at, since a record or a drawing can have many more

_titles: "dict[str, Game]" = {}


def exported_game(text: str, chosen: Game) -> "tuple[Game, str] | None":
    """Its game and its moves, or None if the text is no export. Raises MalformedMove.

    The players' names can look like anything, and the link may be cut short, so neither is read.
    """
    lines = _lines(text)
    return _only(_rows_of_games(lines)) or _entry(lines, chosen)


def arena_moves(text: str, game: Game) -> "str | None":
    """Of a row of the arena's CSV, which names no game. Raises MalformedMove."""
    found = []
    for cells in _rows(_lines(text)):
        # Earlier releases wrote four columns, and a copied row may lack its empty cells.
        if len(cells) in (4, 6, 7) and cells[2] in _RESULTS:
            # X,b2,O,a1 is a record.
            are_moves = all(word.parts for word in words_of(cells[0] + " " + cells[1], game.size))
            if not are_moves and " " in cells[3]:
                found.append(cells[3])
    return _only(found)


def _lines(text: str) -> "list[str]":
    """Without the marks that mail and chat put before a quotation."""
    return [line.lstrip("> \t").rstrip() for line in text.replace("\u00a0", " ").split("\n")]


def _only(found: "list[Found]") -> "Found | None":
    if len(found) > 1:
        raise _several()
    return found[0] if found else None


def _several() -> MalformedMove:
    return MalformedMove(_("it holds more than one game; open one at a time"))


def _rows_of_games(lines: "list[str]") -> "list[tuple[Game, str]]":
    games, found = {game.key: game for game in all_games()}, []
    for cells in _rows(lines):
        if len(cells) >= 8 and cells[1] in games and cells[5] in _RESULTS:
            found.append((games[cells[1]], cells[7]))
    return found


def _rows(lines: "list[str]") -> "list[list[str]]":
    return [_cells(line) for line in lines if any(result in line for result in _RESULTS)]


def _cells(line: str) -> "list[str]":
    """A spreadsheet copies a row with tabs, and some save it with semicolons."""
    parts = line.split('"')  # every other one is within quotes
    outside = "".join(parts[::2])
    sign = next((sign for sign in "\t;" if sign in outside), ",")
    cells = [""]
    for index, part in enumerate(parts):
        first, *others = [part] if index % 2 else part.split(sign)
        cells[-1] += first
        cells += others
    return [cell.strip() for cell in cells]


def _entry(lines: "list[str]", chosen: Game) -> "tuple[Game, str] | None":
    """Its lines may have been broken or run together, so it is cut at the heading's dots."""
    players = [line for line in lines if line.startswith("X:") and ", O:" in line]
    if not players and not any(_DOT in line for line in lines):
        return None
    others = "\n".join([line for line in lines if line not in players])
    parts, has_link = others.split(_DOT), "moves=" in others
    headings = [(_titled(part), index) for index, part in enumerate(parts[:-1][:_MOST_DOTS])]
    found = _only([(game, index + 1) for game, index in headings if game])
    game, start = found or (chosen, 0)
    moves = _numbered_moves(plain(_DOT.join(parts[start:])), game.size)
    if found and (moves or not has_link):
        return game, moves
    if has_link or not (players and moves):
        return None
    if len(parts) > 1:
        raise MalformedMove(_("its heading names no game here"))
    if len(players) > 1:
        raise _several()
    return game, moves


def _titled(part: str) -> "Game | None":
    """A heading with no date begins its line, which other lines may come before."""
    if not _titles:
        with open(TITLES_FILE, encoding="utf-8") as file:
            keys = json.loads(file.read())
        games = {game.key: game for game in all_games()}
        _titles.update({_bare(title): games[keys[title]] for title in keys})
    lines = [line for line in part.split("\n") if line.strip()]
    for text in (" ".join(lines[-2:]), "".join(lines[-1:])):
        if len(text) < 80 and _bare(text) in _titles:
            return _titles[_bare(text)]
    return None


def _bare(title: str) -> str:
    return "".join([word.text for word in words_of(plain(title))]).lower()


def _numbered_moves(text: str, size: int) -> str:
    """Up to the link, or to a line that does not go on with the list."""
    text = ("\n" + text).replace("\n", " \n")
    # Where the lines have been run together, a name before the list may have a "1." too.
    _before, start, rest = text.partition("\n1. ") if "\n1. " in text else text.rpartition(" 1. ")
    if not start:
        return ""
    moves, *lines = rest.partition("http")[0].split("\n")
    for line in lines:
        words = words_of(line, size)
        if words and not words[0].parts:
            break
        moves += line
    return start + moves
