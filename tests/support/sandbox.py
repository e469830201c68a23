"""A bot's session in the tests' own interpreter, with no alarm, and a headless tab's sandbox."""

import builtins
import os
import random
import sys
import tempfile
from binascii import a2b_base64
from contextlib import contextmanager

from engine.app.events import Answer
from engine.app.workers import WorkerError
from engine.bots.client import Bot, Code
from engine.bots.sandboxes import Sandbox as BaseSandbox
from engine.bots.sandboxes import Sandboxes
from engine.bots.session import Session
from engine.documents import parse
from tests.support.searching import ticking

# A bot that has this in it stands for one that cannot be interrupted.
HANGS = "# hangs"
_REPLACED = [(random, "seed"), (random.Random, "seed")]
_REPLACED += [(sys, name) for name in ("path", "argv", "dont_write_bytecode")]
_REPLACED += [(builtins, "__import__")]


class Interpreter:
    """A session changes its interpreter for good, so here that is undone after each request."""

    def __init__(self, clock=None):
        self._root = tempfile.TemporaryDirectory()
        self._folder, self._chance, self._modules = self._root.name, random.getstate(), {}
        self._values = [getattr(owner, name) for owner, name in _REPLACED]
        self._values[2] = list(sys.path)
        self._session = Session(
            lambda seconds: None, clock or ticking(), self._folder + "/bot", True
        )

    def answer(self, request):
        with self._swapped_in():
            return self._session.answer(request)

    @contextmanager
    def _swapped_in(self):
        modules = dict(sys.modules)
        sys.modules.update(self._modules)
        self._swap()
        try:
            yield
        finally:
            self._swap()
            changed = [each for each in sys.modules.items() if modules.get(each[0]) is not each[1]]
            for name, module in changed:
                is_own = self._root.name in (vars(module).get("__file__") or "")
                if is_own or name in ("__bot__", "tictactoe"):
                    self._modules[name] = sys.modules.pop(name)
            sys.modules.update(modules)

    def _swap(self):
        values, folder, chance = self._values, self._folder, self._chance
        self._values = [getattr(owner, name) for owner, name in _REPLACED]
        self._folder, self._chance = os.getcwd(), random.getstate()
        for (owner, name), value in zip(_REPLACED, values):
            setattr(owner, name, value)
        os.chdir(folder)
        random.setstate(chance)


class _Here(BaseSandbox):
    async def started(self):
        self.interpreter = getattr(self, "interpreter", None) or Interpreter()

    async def ask(self, request, patience):
        return self.interpreter.answer(request)

    def stop(self):
        self.is_gone = True


class _Heres(Sandboxes):
    def _new(self, key, package):
        return _Here(package)


def bot_here(source, printed=len, **others):
    """The real client, on a session here. `others` are its other files, with _ for a dot."""
    texts = {"bot.py": source} | {".".join(n.rsplit("_", 1)): text for n, text in others.items()}
    files = {path: text.encode() if isinstance(text, str) else text for path, text in texts.items()}
    return Bot(Code("bot", "bot.py", files), 2, _Heres(1), printed)


class Sandbox:
    def __init__(self, tab, request):
        self.tab, self.requests, self.package = tab, [], request.package
        self.interpreter, self.source = Interpreter(), ""
        error = WorkerError("there is no connection") if "python" in tab.browser.missing else None
        tab.later(lambda: tab.send(Answer(request, None, error)), about=request)

    def ask(self, request):
        self.requests.append(request.text)
        self.tab.later(lambda: self.tab.send(Answer(request, self._reply(request))), about=request)

    def _reply(self, request):
        files = parse(request.text, 10**6).get("files")
        if files:
            self.source = a2b_base64(files["bot.py"]).decode()
        elif HANGS in self.source:
            self.tab.browser.now += request.patience
            return "silent", ""
        return "reply", self.interpreter.answer(request.text)
