"""Runs a bot's file, under the limits that it is held to."""

import io
import linecache
import sys
import traceback
from collections.abc import Callable
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import TypeVar

from engine.bots.answers import blamed_line, cell_answered, forfeit_for, move_of
from engine.bots.board import board_of
from engine.bots.folder import Folder
from engine.bots.forfeit import MAX_OUTPUT, Forfeit, out_of_time, time_limit
from engine.bots.printer import Flood, Printer
from engine.rules.match import Match

T = TypeVar("T")
# Raises KeyboardInterrupt in the running code after that many seconds, or with 0 calls that off.
Alarm = Callable[[float], object]

_NAME = "__bot__"  # and not __main__, so that its own tests and games do not start


class Script:
    def __init__(
        self,
        folder: Folder,
        entry: str,
        seconds: float,
        alarm: Alarm,
        reseed: Callable[[int], None],
    ) -> None:
        self._folder, self._entry, self._file = folder, entry, str(folder.path / entry)
        self._seconds, self._alarm, self.reseed = seconds, alarm, reseed
        self._module, self._printer = ModuleType(_NAME), Printer()
        self._streams = (io.StringIO(), self._printer.stream(), self._printer.stream())
        self._code: CodeType | None = None
        self.learns = False
        linecache.clearcache()  # it may have the lines of an earlier version

    def load(self, seed: int) -> None:
        """Runs the file afresh, so that it remembers nothing. Raises Forfeit."""

        def run() -> None:
            self._code = self._code or compile(source, self._file, "exec", dont_inherit=True)
            exec(self._code, vars(self._module))
            self._move = move_of(self._module)

        source, self.learns = self._source(), False
        self._folder.reset()
        self._module = sys.modules[_NAME] = ModuleType(_NAME)
        self._module.__file__, sys.argv = self._file, [self._entry]
        self._streams = (io.StringIO(), self._printer.stream(), self._printer.stream())
        self.reseed(seed)
        self.guarded(run)
        self.learns = callable(vars(self._module).get("learn"))

    def move(self, match: Match) -> int:
        board = board_of(match)
        return self.guarded(lambda: cell_answered(match, self._move(board)))

    def learn(self, match: Match, side: str) -> None:
        board = board_of(match)
        self.guarded(lambda: self._module.learn(board, side))

    def names(self) -> dict[str, object]:
        names = dict(vars(self._module))
        for name, module in self._folder.modules().items():
            own = {key: value for key, value in vars(module).items() if not key.startswith("__")}
            names |= {f"{name}.{key}": value for key, value in own.items()}
        return names

    def sources(self) -> dict[str, str]:
        modules = self._folder.modules() | {_NAME: self._module}
        return {
            name: "".join(linecache.getlines(each.__file__ or "")) for name, each in modules.items()
        }

    def take_output(self) -> str:
        text, self._printer.text = self._printer.text, ""
        return text

    def guarded(self, work: Callable[[], T]) -> T:
        """Anything that may run the bot's code goes through here. Raises Forfeit."""
        streams, printer = (sys.stdin, sys.stdout, sys.stderr), self._printer
        sys.stdin, sys.stdout, sys.stderr = self._streams
        printer.room = MAX_OUTPUT
        try:
            try:
                self._alarm(time_limit(self._seconds))
                result = work()
            finally:
                self._alarm(0)
                sys.stdin, sys.stdout, sys.stderr = streams
            if printer.room < 0:  # it caught the exception
                raise Flood
        except Forfeit:
            raise
        except BaseException as error:
            if isinstance(error, MemoryError):  # make room to report it
                traceback.clear_frames(error.__traceback__)
                vars(self._module).clear()
            raise self._forfeit_for(error) from None
        return result

    def _source(self) -> str:
        try:
            return decode_source(self._folder.files[self._entry])
        except (SyntaxError, UnicodeError):
            raise Forfeit("encoding") from None

    def _forfeit_for(self, error: BaseException) -> Forfeit:
        if isinstance(error, KeyboardInterrupt):
            limit = out_of_time(self._seconds).detail
            return Forfeit("time", limit, *blamed_line(error, self._file))
        if isinstance(error, Flood):
            return Forfeit("output", str(MAX_OUTPUT), *blamed_line(error, self._file))
        return forfeit_for(error, self._file)
