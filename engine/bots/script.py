"""Runs a bot's code, and turns whatever goes wrong in it into a Forfeit."""

import io
import random
import reprlib
import sys
import traceback
from collections.abc import Callable
from types import CodeType, ModuleType
from typing import TypeVar

from engine.bots.board import board_of
from engine.bots.forfeit import MAX_OUTPUT, Forfeit, out_of_time, time_limit
from engine.bots.squares import cell_of
from engine.rules.match import Match

T = TypeVar("T")
# Raises KeyboardInterrupt in the running code after that many seconds, or with 0 calls that off.
Alarm = Callable[[float], object]

_FILE = "<bot>"


class _Flood(BaseException):
    pass


class _Printer(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self) -> None:
        self.text, self.room = "", MAX_OUTPUT

    def write(self, text: str) -> int:
        self.room -= len(text)
        self.text += text[: MAX_OUTPUT - len(self.text)]
        if self.room < 0:
            raise _Flood
        return len(text)


class Script:
    def __init__(self, source: str, seconds: float, alarm: Alarm) -> None:
        self.source, self._seconds, self._alarm = source, seconds, alarm
        self.module = ModuleType("bot")
        self._code: CodeType | None = None
        self._printer = _Printer()

    def load(self, seed: int) -> None:
        """Runs the file afresh, so that it remembers nothing. Raises Forfeit."""

        def run() -> None:
            self._code = self._code or compile(self.source, _FILE, "exec", dont_inherit=True)
            exec(self._code, vars(self.module))

        self.module = sys.modules["bot"] = ModuleType("bot")
        random.seed(seed)
        self.guarded(run)
        if not callable(vars(self.module).get("move")):
            raise Forfeit("unwritten")

    @property
    def learns(self) -> bool:
        return callable(vars(self.module).get("learn"))

    def learn(self, match: Match, side: str) -> None:
        """Raises Forfeit."""
        board = board_of(match)
        self.guarded(lambda: self.module.learn(board, side))

    def names(self) -> dict[str, object]:
        return vars(self.module)

    def sources(self) -> dict[str, str]:
        return {"bot": self.source}

    def move(self, match: Match) -> int:
        """Raises Forfeit."""
        board = board_of(match)
        return self.guarded(lambda: cell_answered(match, self.module.move(board)))

    def take_output(self) -> str:
        text, self._printer.text = self._printer.text, ""
        return text

    def guarded(self, work: Callable[[], T]) -> T:
        """Anything that may run the bot's code goes through here. Raises Forfeit."""
        streams, printer = (sys.stdin, sys.stdout, sys.stderr), self._printer
        sys.stdin, sys.stdout, sys.stderr, printer.room = (
            io.StringIO(),
            printer,
            printer,
            MAX_OUTPUT,
        )
        try:
            try:
                self._alarm(time_limit(self._seconds))
                result = work()
            finally:
                self._alarm(0)
                sys.stdin, sys.stdout, sys.stderr = streams
            if printer.room < 0:  # it caught the exception
                raise _Flood
        except Forfeit:
            raise
        except BaseException as error:
            if isinstance(error, MemoryError):  # make room to report it
                traceback.clear_frames(error.__traceback__)
                vars(self.module).clear()
            raise self._forfeit_for(error) from None
        return result

    def _forfeit_for(self, error: BaseException) -> Forfeit:
        steps = traceback.walk_tb(error.__traceback__)
        line = ([0] + [n for frame, n in steps if frame.f_code.co_filename == _FILE])[-1]
        if isinstance(error, SyntaxError) and error.filename == _FILE:
            line = error.lineno or 0
        code = "".join(self.source.split("\n")[line - 1 : line]).strip()
        if isinstance(error, KeyboardInterrupt):
            return Forfeit("time", out_of_time(self._seconds).detail, line, code)
        if isinstance(error, MemoryError):
            return Forfeit("memory", "", line, code)
        if isinstance(error, EOFError) and "input" in code:
            return Forfeit("input", "", line, code)
        if isinstance(error, _Flood):
            return Forfeit("output", str(MAX_OUTPUT), line, code)
        # Python's own last line, with its "Did you mean".
        words = traceback.TracebackException.from_exception(error).format_exception_only()
        named = [text for text in words if not text.startswith(" ")] or [type(error).__name__]
        return Forfeit("error", named[0].strip().removeprefix("engine.rules.game."), line, code)


def cell_answered(match: Match, answer: object) -> int:
    """Raises Forfeit unless it names a legal move."""
    game, shown = match.game, reprlib.repr(answer)
    cell = cell_of(game, answer)
    if cell is None:
        raise Forfeit("nothing" if answer is None else "nonsense", shown)
    if game.objection(match.position, cell):
        raise Forfeit("taken" if match.marks()[cell] else "elsewhere", shown)
    return cell
