"""Plays a round robin's remaining games, two matches at a time, with few sandboxes started."""

from engine.app.effects import Sleep
from engine.app.slices import in_slices
from engine.app.tasks import Future
from engine.app.workers import WorkerError
from engine.bots.arena import Hangs, play_match
from engine.bots.client import Bot
from engine.bots.player import Level
from engine.features.arena.order import pairs_in_order

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator

    from engine.app.app import App
    from engine.app.tasks import Task
    from engine.bots.arena import Bout
    from engine.bots.player import Player
    from engine.features.arena.tournament import Tournament
    from engine.features.bots.sandboxes import Frames

    Pair = tuple[int, int]

_SLICE_SECONDS = 0.02
_LOOKAHEAD = 60  # pairs
_STALLS_TO_GO_LAST = 2


def most_warm(gigabytes: float) -> int:
    return 26 if gigabytes >= 8 else 12 if gigabytes >= 4 else 8


class Rest:
    """Lets the page draw between moves that are made on the page itself."""

    def __init__(self, clock: "Callable[[], float]") -> None:
        self._clock, self._rested = clock, clock()

    async def take(self) -> None:
        if self._clock() - self._rested > _SLICE_SECONDS:
            await Sleep(0)
            self._rested = self._clock()


class Lanes:
    """One lane plays on while the other waits for a sandbox to start, or for a bot that hangs."""

    def __init__(
        self, app: "App", sandboxes: "Frames", tournament: "Tournament", players: "list[Player]"
    ) -> None:
        self._app, self._sandboxes = app, sandboxes
        self._tournament, self._players = tournament, players
        self._keys = [each.code.key if isinstance(each, Bot) else "" for each in players]
        self._warm, self._lanes = most_warm(app.device.gigabytes), min(app.device.cores, 2)
        self._hangs, self._rest = Hangs(), Rest(app.device.clock)
        self._stalls = [0] * len(players)
        self._waiting: "list[Pair]" = []
        self._playing: "list[Pair]" = []
        self._lane_freed = Future()
        self._error: "WorkerError | None" = None

    async def play(self) -> None:
        """Raises WorkerError."""
        tasks: "list[Task]" = []
        try:
            await in_slices(self._app.device.clock, self._list_unplayed())
            while (self._waiting or self._playing) and not self._error:
                pair = self._next_pair() if len(self._playing) < self._lanes else None
                if pair:
                    self._waiting.remove(pair)
                    self._playing.append(pair)
                    tasks = [task for task in tasks if not task.is_done]
                    tasks.append(self._app.start(self._play(pair)))
                else:
                    self._lane_freed = Future()
                    await self._lane_freed
        finally:
            for task in tasks:
                task.cancel()
            self._sandboxes.keep_warm(set())
        if self._error:
            raise self._error

    def _list_unplayed(self) -> "Generator[None, None, None]":
        schedule, records = self._tournament.schedule, self._tournament.records
        for pair in pairs_in_order(schedule.players, self._warm, schedule.seed):
            if not records[schedule.place_of(*pair) + schedule.games_a_pair - 1]:
                self._waiting.append(pair)
            yield

    def _next_pair(self) -> "Pair | None":
        """The first whose players are free, looking only as far as the warm sandboxes reach."""
        busy = [self._needs(player) for pair in self._playing for player in pair]
        warm: "set[str]" = set()
        found = None
        for pair in self._playing + self._waiting[:_LOOKAHEAD]:
            cold = [self._keys[p] for p in pair if self._keys[p] and self._keys[p] not in warm]
            if len(warm) + len(cold) > self._warm:
                break
            warm.update(cold)
            if not (found or self._needs(pair[0]) in busy or self._needs(pair[1]) in busy):
                found = pair
        self._sandboxes.keep_warm(warm, self._warm)
        return found

    def _needs(self, player: int) -> int:
        """What it has to itself in a match. The levels all search in one worker."""
        return -1 if isinstance(self._players[player], Level) else player

    async def _play(self, pair: "Pair") -> None:
        tournament, rest = self._tournament, self._rest.take
        place = tournament.schedule.place_of(*pair)

        def played(bout: "Bout") -> None:
            tournament.add(place + bout.number, tournament.record_of(bout))
            self._note_stall(bout)

        has_bot = self._keys[pair[0]] or self._keys[pair[1]]  # whose every move is a rest
        try:
            await rest()
            bouts = tournament.schedule.match_of(*pair)
            await play_match(bouts, self._players, self._hangs, played, None if has_bot else rest)
        except WorkerError as error:
            self._error = error
        self._playing.remove(pair)
        self._lane_freed.settle()

    def _note_stall(self, bout: "Bout") -> None:
        """`Hangs` spares the wait only at a first move. A bot that keeps hanging later in its games
        has the rest of them last, so that it holds up nobody else's."""
        if bout.forfeit and bout.forfeit.is_grave and bout.match.has_moved(bout.match.turn):
            slow = bout.mover
            self._stalls[slow] += 1
            if self._stalls[slow] == _STALLS_TO_GO_LAST:
                own = [pair for pair in self._waiting if slow in pair]
                self._waiting = [pair for pair in self._waiting if slow not in pair] + own
