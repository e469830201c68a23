"""One bot's interpreter, in the page's sandbox, in the command line's, or on the user's Python.

A request and its reply are JSON, and engine/messages.py has the requests. Every reply has the
`output` that the bot printed meanwhile, and any may be a `forfeit` instead.

    open    takes the bot's files, and runs none of them
    move    gives the `cell`, and whether the bot `learns`
    learn   tells it of a finished game
    audit   gives the `answers` so far, and at the end the `report`
    exam    does the same for the checks
    more    goes on with either
"""

import json
from binascii import a2b_base64
from typing import TYPE_CHECKING, Any

from engine.bots.audit import Audit, Clock, Work
from engine.bots.exam import Exam
from engine.bots.folder import Folder
from engine.bots.forfeit import Forfeit
from engine.bots.repeatable import repeatable_chance
from engine.bots.script import Alarm, Script
from engine.rules import game_from_key
from engine.rules.match import Match

if TYPE_CHECKING:
    from engine.messages import BotOpen, BotRequest

SLICE_SECONDS = 0.25


class Session:
    """If `is_copy`, the bot's files go into a new folder. Otherwise they are there already."""

    _script: Script
    _task: Audit | Exam
    _work: Work

    def __init__(self, alarm: Alarm, clock: Clock, folder: str, is_copy: bool) -> None:
        self._alarm, self._clock = alarm, clock
        self._folder = Folder(folder, is_copy)

    def answer(self, text: str) -> str:
        request: "BotRequest" = json.loads(text)
        if request["do"] == "open":
            self._open(request)
            return "{}"
        try:
            reply = self._reply_to(request)
        except Forfeit as forfeit:
            reply = {"forfeit": forfeit.data()}
        reply |= {"output": self._script.take_output(), "learns": self._script.learns}
        text = json.dumps(reply, ensure_ascii=False)
        return text.encode(errors="replace").decode()  # a bot can print half of a surrogate pair

    def _open(self, request: "BotOpen") -> None:
        self._folder.files = {path: a2b_base64(text) for path, text in request["files"].items()}
        reseed = repeatable_chance(with_numpy=request["package"] == "numpy")
        self._script = Script(
            self._folder, request["entry"], request["seconds"], self._alarm, reseed
        )

    def _reply_to(self, request: "BotRequest") -> dict[str, Any]:
        script = self._script
        if request["do"] == "move":
            if "seed" in request:
                script.load(request["seed"])
            return {"cell": script.move(Match(game_from_key(request["game"]), request["moves"]))}
        if request["do"] == "learn":
            script.learn(Match(game_from_key(request["game"]), request["moves"]), request["side"])
            return {}
        if request["do"] == "audit":
            self._task = audit = Audit(game_from_key(request["game"]))
            self._work = audit.of_subject(script, request["seed"], self._clock)
        if request["do"] == "exam":
            self._task = exam = Exam(game_from_key(request["game"]), script, self._clock)
            self._work = exam.run(with_whole_audit=request["whole"])
        end = self._clock() + SLICE_SECONDS
        for _ in self._work:
            if self._clock() > end:
                return {"answers": self._task.answers}
        return {"report": self._task.report()}
