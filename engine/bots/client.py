"""A bot as a player: the client of engine/bots/session.py, wherever that runs."""

import json
import re

from engine.bots.base64_text import to_base64
from engine.bots.findings import Findings, report_of_fault
from engine.bots.forfeit import Forfeit, move_in, out_of_time, read_forfeit, time_limit
from engine.bots.marks import Marks
from engine.bots.player import Player
from engine.documents import BadDocument, is_whole, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.bots.sandboxes import Sandbox, Sandboxes
    from engine.messages import BotMove, BotRequest
    from engine.rules.game import Game
    from engine.rules.match import Match

_LONGEST_REPLY = 200_000
_OPENING_SECONDS = 120  # none of the bot's code runs meanwhile
_OVERFLOW = "RecursionError: maximum recursion depth exceeded"


class Code:
    """A bot's own files, by their paths. `key` tells the bot from others, through its edits."""

    def __init__(self, key: str, entry: str, files: "dict[str, bytes]") -> None:
        self.key, self.entry, self.files = key, entry, files
        self.package = (
            "numpy" if any(b"import" in line for line in self.lines_with(b"numpy")) else ""
        )

    def lines_with(self, word: bytes) -> "list[bytes]":
        sources = [self.files[path] for path in self.files if path.lower().endswith(".py")]
        lines = [line for source in sources if word in source for line in source.split(b"\n")]
        return [line for line in lines if word in line]


class Bot(Player):
    """It takes a sandbox when it first needs one, and keeps it until `close`."""

    def __init__(
        self,
        code: Code,
        seconds: float,
        sandboxes: "Sandboxes",
        printed: "Callable[[str], object]" = len,
    ) -> None:
        self.code, self._seconds = code, seconds
        self._sandboxes, self._printed = sandboxes, printed
        self._sandbox: "Sandbox | None" = None
        self._is_loaded = self.learns = False
        self._owed: "Forfeit | None" = None

    async def move(self, match: "Match", seed: int) -> int:
        if self._owed:
            forfeit, self._owed = self._owed, None
            raise forfeit
        await self._open()
        request: "BotMove" = {"do": "move", "game": match.game.key, "moves": list(match.moves)}
        if not self._is_loaded:
            request["seed"] = seed
        reply = await self._ask(request, 1 if self._is_loaded else 2)
        self.learns = reply.get("learns") is True
        self._is_loaded = self.learns or "cell" in reply
        try:
            return move_in(reply, match.legal_moves())
        except Forfeit as forfeit:
            self._note(forfeit)
            raise

    async def game_over(self, match: "Match", side: str) -> None:
        """A fault in `learn` is too late to lose this game, so it loses the next."""
        self._is_loaded = self._is_loaded and self.learns and not self._is_cut_off
        if self._is_loaded and match.result:
            game, moves = match.game.key, list(match.moves)
            try:
                reply = await self._ask({"do": "learn", "game": game, "moves": moves, "side": side})
                if "forfeit" in reply:
                    raise read_forfeit(reply["forfeit"])
            except Forfeit as forfeit:
                self._note(forfeit)
                self._owed = forfeit

    async def audit(
        self, game: "Game", seed: int, progressed: "Callable[[int], object]"
    ) -> Findings:
        try:
            request: "BotRequest" = {"do": "audit", "game": game.key, "seed": seed}
            findings = Findings(game, await self._report_of(request, progressed))
        except (Forfeit, ValueError) as error:
            findings = Findings(game, report_of_fault(_as_forfeit(error)))
        if findings.fault:
            self._note(findings.fault[0])
        return findings

    async def sit_exam(
        self, game: "Game", with_whole_audit: bool, progressed: "Callable[[int], object]"
    ) -> Marks:
        """All but the matches, which `marking.py` adds."""
        try:
            request: "BotRequest" = {"do": "exam", "game": game.key, "whole": with_whole_audit}
            marks = Marks(game, await self._report_of(request, progressed))
        except (Forfeit, ValueError) as error:
            marks = Marks(game, {"fault": _as_forfeit(error).data()})
        for check in marks.checks:
            if check.failure and check.failure.forfeit:
                self._note(check.failure.forfeit)
        return marks

    def close(self) -> None:
        sandbox, self._sandbox, self._is_loaded, self._owed = self._sandbox, None, False, None
        if sandbox:
            self._sandboxes.give_back(sandbox)

    @property
    def _is_cut_off(self) -> bool:
        """Whether a request was given up on, whose reply may still come."""
        return bool(self._sandbox and self._sandbox.is_busy)

    async def _report_of(
        self, request: "BotRequest", progressed: "Callable[[int], object]"
    ) -> object:
        """Of work that the session does in slices. Raises Forfeit."""
        await self._open()
        reply = await self._ask(request, 2)
        while "answers" in reply:
            progressed(reply["answers"] if is_whole(reply["answers"], 0, 10**9) else 0)
            reply = await self._ask({"do": "more"}, 2)
        if "report" not in reply:
            raise read_forfeit(reply.get("forfeit"))
        return reply["report"]

    def _note(self, forfeit: Forfeit) -> None:
        if forfeit.is_grave:
            self._drop_sandbox()

    def _drop_sandbox(self) -> None:
        if self._sandbox:
            self._sandbox.is_gone = True
        self.close()

    async def _open(self) -> None:
        """Raises whatever the sandbox does if it cannot start."""
        if self._is_cut_off or (self._sandbox and self._sandbox.is_gone):
            self.close()
        code = self.code
        sandbox = self._sandbox = self._sandbox or self._sandboxes.take(code.key, code.package)
        await sandbox.started()
        if sandbox.opened != (code.files, self._seconds):
            files = {path: to_base64(code.files[path]) for path in code.files}
            request: "BotRequest" = {
                "do": "open",
                "entry": code.entry,
                "files": files,
                "package": code.package,
                "seconds": self._seconds,
            }
            await self._ask(request)
            sandbox.opened = (code.files, self._seconds)

    async def _ask(self, request: "BotRequest", limits: int = 1) -> "dict[str, Any]":
        """The session stops the bot by itself, at each of up to `limits` time limits. If it does
        not answer even so, it is dropped. Raises Forfeit."""
        sandbox = self._sandbox
        assert sandbox
        is_opening = request["do"] == "open"
        patience = _OPENING_SECONDS if is_opening else limits * time_limit(self._seconds) + 1
        sandbox.is_busy = True
        text = await sandbox.ask(json.dumps(request), patience)
        try:
            reply = parse(text or "", _LONGEST_REPLY)
        except BadDocument:
            reply = None
        if not isinstance(reply, dict) or "overflow" in reply:
            self._drop_sandbox()
            if isinstance(reply, dict):
                raise self._overflow(str(reply["overflow"]))
            raise out_of_time(self._seconds) if text is None else Forfeit("crash")
        sandbox.is_busy = False
        self._printed(str(reply.get("output", "")))
        return reply

    def _overflow(self, traceback: str) -> Forfeit:
        """The traceback has the innermost call first."""
        after_name = traceback.partition("/" + self.code.entry + '", line ')[2]
        digits = re.match(r"\d\d?\d?\d?\d?\d?", after_name)
        line = int(digits.group(0)) if digits else 0
        code = b"".join(self.code.files[self.code.entry].split(b"\n")[line - 1 : line]).strip()
        return Forfeit("overflow", _OVERFLOW, line, code.decode() if max(code + b" ") < 128 else "")


def _as_forfeit(error: Exception) -> Forfeit:
    """A report that is not sound counts as a crash."""
    return error if isinstance(error, Forfeit) else Forfeit("crash")
