"""The kinds of player. All but a champion think in a process, so that games can share the cores."""

import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from engine.bots.forfeit import Forfeit, move_in, out_of_time, patience_for, time_limit
from engine.bots.script import cell_answered
from engine.chance import Chance
from engine.players.network import Network
from engine.rules import format_moves
from engine.rules.match import Match

from ..resources import ROOT
from .process import Process

START_SECONDS = 5  # allowed for a process to start, on top of its move
_LEVEL_SECONDS = 600  # a level is trusted to end its own search


class Player:
    """Called with a match and a seed, it gives a cell or raises Forfeit."""

    def __call__(self, match: Match, seed: int) -> int:
        raise NotImplementedError

    def new_game(self) -> None:
        pass

    def close(self) -> None:
        pass

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Evolved(Player):
    def __init__(self, network: Network) -> None:
        self._network = network

    def __call__(self, match: Match, seed: int) -> int:
        return self._network.choose(match.game, match.position, Chance(seed))


class _InProcess(Player):
    """The process starts when it is first needed, and again after it has been closed."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self._process: Process | None = None

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process = None

    def _start(self) -> Process:
        raise NotImplementedError

    def _ask(self, line: str, patience: float) -> str:
        patience += 0 if self._process else START_SECONDS
        self._process = self._process or self._start()
        try:
            return self._process.ask(line, patience)
        except (TimeoutError, Forfeit) as error:
            self.close()
            raise error if isinstance(error, Forfeit) else out_of_time(self.seconds) from None


def _host(folder: str) -> Process:
    code = f"import sys; sys.path[0] = sys.argv[1]; from {__package__}.host import serve; "
    command = [sys.executable, "-c", code + "serve(sys.argv[2])", str(ROOT), folder]
    # The order of a set of names would otherwise differ from run to run.
    return Process(command, os.environ | {"PYTHONHASHSEED": "0"})


class Level(_InProcess):
    def __init__(self, level: str, seconds: float) -> None:
        super().__init__(seconds)
        self.level = level

    def __call__(self, match: Match, seed: int) -> int:
        request = {"game": match.game.key, "moves": match.moves, "seed": seed}
        request |= {"level": self.level, "seconds": self.seconds}
        reply = self._ask(json.dumps(request), self.seconds + _LEVEL_SECONDS)
        return move_in(json.loads(reply), match.legal_moves())

    def _start(self) -> Process:
        return _host("")


class Program(_InProcess):
    """It speaks the line protocol of the move verb."""

    def __init__(self, command: list[str], seconds: float) -> None:
        super().__init__(seconds)
        self._command = command

    def __call__(self, match: Match, seed: int) -> int:
        answer = self._ask(format_moves(match.game, match.moves, " "), time_limit(self.seconds))
        try:
            return cell_answered(match, answer)
        except Forfeit:
            self.close()  # it may have more lines to come, which would spoil the next game
            raise

    def _start(self) -> Process:
        return Process(self._command)


class Bot(_InProcess):
    def __init__(self, file: bytes, folder: Path, seconds: float) -> None:
        super().__init__(seconds)
        self.source = file.decode(json.detect_encoding(file), errors="replace")
        self.on_output: Callable[[str], object] = lambda text: None
        self._folder, self._is_loaded = folder, False

    def __call__(self, match: Match, seed: int) -> int:
        request: dict[str, object] = {"do": "move", "game": match.game.key, "moves": match.moves}
        if not self._is_loaded:
            request |= {"source": self.source, "seed": seed, "seconds": self.seconds}
        self._is_loaded = False
        try:
            cell = move_in(self.request(request), match.legal_moves())
        except Forfeit as forfeit:
            if forfeit.is_grave:
                self.close()
            raise
        self._is_loaded = True
        return cell

    def new_game(self) -> None:
        self._is_loaded = False

    def request(self, request: dict[str, object]) -> dict[str, Any]:
        """Of its session. Raises Forfeit."""
        try:
            reply = json.loads(self._ask(json.dumps(request), patience_for(request, self.seconds)))
            self.on_output(str(reply["output"]))
        except (ValueError, TypeError, KeyError):
            raise Forfeit("crash") from None
        return dict(reply)

    def _start(self) -> Process:
        return _host(str(self._folder))
