"""Plays a round robin on every core."""

import math
import threading
from collections.abc import Callable, Sequence
from concurrent import futures

from engine.bots.arena import Bout, Hangs, distinct, matches_in, play_match, schedule
from engine.rules import Game

from .players.entrants import Entrant, Unfit, wait
from .players.pool import MOST_WARM, Pool
from .results import Table, table_of
from .threads import cores, wait_for

MAX_GAMES = 1_000_000
_MOST_THREADS = 8  # each keeps two interpreters
_BATCHES_A_THREAD = 4


class RoundRobin:
    """A game's seed comes from its place in the schedule, so the order of play changes nothing."""

    def __init__(
        self,
        game: Game,
        pool: Pool,
        named: Sequence[Entrant | Unfit],
        games_a_pair: int,
        seed: int,
        is_balanced: bool = False,
    ) -> None:
        entrants = [each for each in named if isinstance(each, Entrant)]
        unfit = [each for each in named if isinstance(each, Unfit)]
        total = games_a_pair * math.comb(len(entrants), 2)
        if len(entrants) < 2:
            raise ValueError("; ".join(["name two players or more", *map(str, unfit[:3])]))
        if not 1 <= total <= MAX_GAMES:
            raise ValueError(f"that is {total:,} games, and an arena plays from 1 to {MAX_GAMES:,}")
        self._pool, self._entrants, self._unfit = pool, entrants, dict(unfit)
        self.seed = seed
        self.bouts = schedule(game, len(entrants), games_a_pair, self.seed, is_balanced)
        self._played: set[Bout] = set()
        self._hangs, self._lock = Hangs(), threading.Lock()

    def play(self, progressed: Callable[[], object] = lambda: None) -> None:
        """It closes the pool, also if it is interrupted."""
        is_local = any(entrant.is_local for entrant in self._entrants)
        threads = 1 if is_local else min(cores(), _MOST_THREADS)
        self._waiting, self._busy = self._batches(threads), list[int]()
        self._progressed = progressed
        if is_local:
            with self._pool:
                self._work()
            return
        with futures.ThreadPoolExecutor(threads) as workers, self._pool:
            wait_for({workers.submit(self._work) for _ in range(threads)})

    def table(self) -> Table:
        """Of the games that have ended."""
        names = distinct([entrant.name for entrant in self._entrants])
        played = [bout for bout in self.bouts if bout in self._played]
        return table_of(names, played, len(self.bouts), self.seed, self._unfit)

    def _batches(self, threads: int) -> list[list[Bout]]:
        """One block of players stays warm while each of the others meets it in turn."""

        def turn(match: list[Bout]) -> tuple[int, int, int]:
            first, second = sorted(match[0].players.values())
            return first // max(MOST_WARM - 2 * threads, threads), second, first

        size, batches = math.ceil(len(self.bouts) / (threads * _BATCHES_A_THREAD)), []
        for match in sorted(matches_in(self.bouts), key=turn):
            if any(self._entrants[player].may_learn for player in match[0].players.values()):
                batches.append(match)
            else:
                batches += [match[at : at + size] for at in range(0, len(match), size)]
        return batches

    def _work(self) -> None:
        while batch := self._next_batch():
            numbers = batch[0].players.values()
            players = {number: self._entrants[number].make() for number in numbers}
            wait(play_match(batch, players, self._hangs, self._note))
            with self._lock:
                for number in numbers:
                    self._busy.remove(number)

    def _next_batch(self) -> list[Bout] | None:
        """If it can, of two players that are free, since a busy one needs another interpreter."""
        with self._lock:
            if self._pool.is_closed or not self._waiting:
                return None
            soon = self._waiting[: 2 * MOST_WARM]
            busy = [sum(n in self._busy for n in batch[0].players.values()) for batch in soon]
            batch = self._waiting.pop(busy.index(min(busy)))
            self._busy += batch[0].players.values()
            return batch

    def _note(self, bout: Bout) -> None:
        if self._pool.is_closed:  # which is why its players have "crashed"
            raise InterruptedError
        self._played.add(bout)
        self._progressed()
