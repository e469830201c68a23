"""Asks a bot's code for a move, and turns whatever goes wrong in it into a Forfeit."""

import linecache
import reprlib
import traceback
from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from engine.bots.board import Board
from engine.bots.forfeit import Forfeit
from engine.bots.squares import cell_of
from engine.rules.match import Match


def move_of(bot: Any) -> Callable[[Board], object]:
    """Its `move`. A file of CS50's project has only `minimax`, which takes a list of lists."""
    if callable(getattr(bot, "move", None)):
        return bot.move  # type: ignore[no-any-return]
    if not callable(getattr(bot, "minimax", None)):
        raise Forfeit("unwritten")
    marks = {side: getattr(bot, side, side) for side in "XO"} | {"": getattr(bot, "EMPTY", None)}
    return lambda board: bot.minimax([[marks[mark] for mark in row] for row in board.rows])


def blamed_line(error: BaseException, file: str) -> tuple[int, str]:
    """The last line of that file on the way to the error, and its text; or else 0."""
    steps = traceback.walk_tb(error.__traceback__)
    lines = [number for frame, number in steps if frame.f_code.co_filename == file]
    if isinstance(error, SyntaxError) and error.filename == file:
        lines.append(error.lineno or 0)
    return (lines[-1], linecache.getline(file, lines[-1]).strip()) if lines else (0, "")


def forfeit_for(error: BaseException, file: str) -> Forfeit:
    line, code = blamed_line(error, file)
    if isinstance(error, MemoryError):
        return Forfeit("memory", "", line, code)
    if isinstance(error, EOFError) and "input" in code:
        return Forfeit("input", "", line, code)
    # Python's own last line, with its "Did you mean".
    words = traceback.TracebackException.from_exception(error).format_exception_only()
    named = [text for text in words if not text.startswith(" ")] or [type(error).__name__]
    detail = named[0].strip().removeprefix("engine.rules.game.")
    return Forfeit("error", detail + _in_other_file(error, file), line, code)


def _in_other_file(error: BaseException, file: str) -> str:
    """Where it was raised, if that is in another of the bot's own files."""
    steps = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, number) for frame, number in steps]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno or 0))
    own = [place for place in places if PurePath(place[0]).parent == PurePath(file).parent]
    return f" ({PurePath(own[-1][0]).name}:{own[-1][1]})" if own and own[-1][0] != file else ""


def cell_answered(match: Match, answer: object) -> int:
    """Raises Forfeit unless it names a legal move."""
    cell = cell_of(match.game, answer)
    if cell is None:
        raise Forfeit("nothing" if answer is None else "nonsense", reprlib.repr(answer))
    if match.game.objection(match.position, cell):
        raise Forfeit(_kind_of_illegal(match, cell), reprlib.repr(answer))
    return cell


def _kind_of_illegal(match: Match, cell: int) -> str:
    if match.marks()[cell]:
        return "taken"
    boards = match.game.small_boards(match.position)
    is_elsewhere = any(cell in board.cells and not board.playable for board in boards)
    return "elsewhere" if is_elsewhere else "forbidden"
