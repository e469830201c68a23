"""One bot's interpreter, as the page's sandbox and the command line's child process both run it.

A request and its reply are JSON. Every reply has the `output` that the bot printed meanwhile, and
any may be a `forfeit` instead.

    move    game, moves, and to load the bot afresh its source, seed and seconds: cell
    audit   game, source, seed, seconds: `answers` so far, and at the end the report
    more    goes on with the audit
"""

import json
from typing import TYPE_CHECKING, Any

from engine.bots.audit import Audit, Clock, Work
from engine.bots.forfeit import Forfeit
from engine.bots.script import Alarm, Script
from engine.rules import game_from_key
from engine.rules.match import Match

if TYPE_CHECKING:
    from engine.messages import BotAudit, BotMove, BotRequest

SLICE_SECONDS = 0.25


class Session:
    _script: Script
    _audit: Audit
    _work: Work

    def __init__(self, alarm: Alarm, clock: Clock) -> None:
        self._alarm, self._clock = alarm, clock

    def answer(self, text: str) -> str:
        request: "BotRequest" = json.loads(text)
        if request["do"] != "more" and "source" in request:
            self._script = Script(request["source"], request["seconds"], self._alarm)
        try:
            if request["do"] == "audit":
                self._begin_audit(request)
            reply = self._move(request) if request["do"] == "move" else self._go_on()
        except Forfeit as forfeit:
            reply = {"forfeit": forfeit.data()}
        text = json.dumps(reply | {"output": self._script.take_output()}, ensure_ascii=False)
        return text.encode(errors="replace").decode()  # a bot can print half of a surrogate pair

    def _move(self, request: "BotMove") -> dict[str, Any]:
        if "source" in request:
            self._script.load(request["seed"])
        return {"cell": self._script.move(Match(game_from_key(request["game"]), request["moves"]))}

    def _begin_audit(self, request: "BotAudit") -> None:
        self._audit = Audit(game_from_key(request["game"]))
        self._work = self._audit.of_subject(self._script, request["seed"], self._clock)

    def _go_on(self) -> dict[str, Any]:
        end = self._clock() + SLICE_SECONDS
        for _ in self._work:
            if self._clock() > end:
                return {"answers": self._audit.answers}
        return {"report": self._audit.report()}
