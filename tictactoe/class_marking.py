"""Marks a class on every core, with a sandbox for each student that ends with the marking."""

import threading
from collections.abc import Callable
from concurrent import futures

from engine.bots.client import Bot, Code
from engine.bots.forfeit import PATIENT_SECONDS
from engine.bots.marking import mark
from engine.bots.marks import Marks
from engine.handins.handin import HandIn
from engine.rules import Game

from .players import launch
from .players.entrants import wait
from .players.level import PooledLevel
from .players.pool import MOST_WARM, Pool
from .threads import cores, wait_for


class ClassMarking:
    def __init__(self, game: Game, students: list[HandIn]) -> None:
        self._game, self._waiting = game, enumerate(students)
        self.marks: dict[int, Marks] = {}  # by the student's place in the list
        self.causes: dict[int, str] = {}  # for those whose files can no longer be read
        self._levels = Pool()
        self._searcher = self._levels.key_for(lambda package: launch.searcher())
        self._pools = {self._levels}
        self._lock = threading.Lock()

    def run(self, progressed: Callable[[], object]) -> None:
        """Raises OSError if a sandbox cannot start. However it ends, it leaves no process."""
        threads = min(cores(), MOST_WARM)
        with futures.ThreadPoolExecutor(threads) as workers:
            try:
                wait_for({workers.submit(self._work, progressed) for _ in range(threads)})
            finally:
                with self._lock:
                    self._levels.close()
                    for pool in self._pools:
                        pool.close()

    def _work(self, progressed: Callable[[], object]) -> None:
        while turn := self._next_turn():
            number, code, pool = turn
            with pool:
                bot = Bot(code, PATIENT_SECONDS, pool)
                marks = wait(mark(bot, self._game, self._level))
            with self._lock:
                self._pools.remove(pool)
                if not self._levels.is_closed:  # or else that is why the bot has "crashed"
                    self.marks[number] = marks
                    progressed()

    def _next_turn(self) -> tuple[int, Code, Pool] | None:
        """A student's files are read only now, and by one thread at a time, as zips need."""
        with self._lock:
            for number, student in () if self._levels.is_closed else self._waiting:
                try:
                    files = student.read()
                except OSError as error:
                    self.causes[number] = error.strerror or str(error)
                    continue
                pool = Pool()
                self._pools.add(pool)
                return number, Code(pool.key_for(launch.sandbox), student.entry, files), pool
        return None

    def _level(self, name: str, seconds: float) -> PooledLevel:
        return PooledLevel(name, seconds, self._levels, self._searcher)
