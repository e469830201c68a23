"""The processes of one command's players, each kept warm for its next match."""

import threading
from collections.abc import Callable
from typing import Self

from engine.bots.sandboxes import Sandbox, Sandboxes

from .process import Process

MOST_WARM = 22  # a sandbox takes about 150 MB

# Starts a player's process, with a package or with none. Raises OSError.
Launch = Callable[[str], Process]


class Child(Sandbox):
    def __init__(self, package: str, launch: Launch) -> None:
        super().__init__(package)
        self._launch = launch
        self.process: Process | None = None

    async def started(self) -> None:
        self.process = self.process or self._launch(self.package)
        if self.is_gone:  # the pool was closed meanwhile
            self.stop()

    async def ask(self, request: str, patience: float) -> str | None:
        assert self.process
        return self.process.ask(request, patience)

    def stop(self) -> None:
        self.is_gone = True
        if self.process:
            self.process.close()


class Pool(Sandboxes):
    """Threads share it."""

    def __init__(self) -> None:
        super().__init__(MOST_WARM)
        self.is_closed = False
        self._launches: list[Launch] = []
        self._children: list[Child] = []
        self._lock = threading.RLock()

    def key_for(self, launch: Launch) -> str:
        """A new player's, by which it takes its processes."""
        self._launches.append(launch)
        return str(len(self._launches) - 1)

    def take(self, key: str, package: str = "") -> Child:
        with self._lock:
            if self.is_closed:
                raise InterruptedError
            child = super().take(key, package)
        assert isinstance(child, Child)
        return child

    def give_back(self, sandbox: Sandbox) -> None:
        with self._lock:
            super().give_back(sandbox)

    def close(self) -> None:
        """Ends those that are in use too."""
        with self._lock:
            self.is_closed = True
            for child in self._children:
                child.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _new(self, key: str, package: str) -> Child:
        self._children = [child for child in self._children if not child.is_gone]
        if len(self._children) >= MOST_WARM and self._idle:
            self._idle.pop(0).stop()
        self._children.append(Child(package, self._launches[int(key)]))
        return self._children[-1]
