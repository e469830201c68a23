"""Keeps bots' interpreters warm. None is ever given to a second bot, so none can meddle."""


class Sandbox:
    """An interpreter that runs engine/bots/session.py."""

    def __init__(self, package: str) -> None:
        self.package, self.key = package, ""
        self.opened: object = None  # what the client last sent it
        self.is_gone = self.is_busy = False

    async def started(self) -> None:
        """Waits for it. If it cannot start, this raises an error that is no fault of a bot's."""
        raise NotImplementedError

    async def ask(self, request: str, patience: float) -> "str | None":
        """The reply, which is empty if it has crashed, and None if it did not come in time."""
        raise NotImplementedError

    def stop(self) -> None:
        raise NotImplementedError


class Sandboxes:
    def __init__(self, most_idle: int) -> None:
        self._most_idle = most_idle
        self._idle: "list[Sandbox]" = []  # the least recently used first

    def take(self, key: str, package: str = "") -> Sandbox:
        """The bot's own, or else one that no bot has had."""
        usable = [each for each in self._idle if each.package == package and not each.is_gone]
        found = [each for wanted in (key, "") for each in usable if each.key == wanted]
        sandbox = found[0] if found else self._new(key, package)
        self._idle = [each for each in self._idle if each is not sandbox]
        sandbox.key = key
        return sandbox

    def give_back(self, sandbox: Sandbox) -> None:
        if sandbox.is_busy or sandbox.is_gone:
            sandbox.stop()
        else:
            self._idle.append(sandbox)
        while len(self._idle) > self._most_idle:
            self._idle.pop(0).stop()

    def stop_own(self, key: str) -> None:
        """For a bot that has been closed, and will not play again."""
        for sandbox in [each for each in self._idle if each.key == key]:
            self._idle.remove(sandbox)
            sandbox.stop()

    def stop_idle(self) -> None:
        while self._idle:
            self._idle.pop().stop()

    def _new(self, key: str, package: str) -> Sandbox:
        raise NotImplementedError
