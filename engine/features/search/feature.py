"""Where a move is searched for: in the worker, or on the page while there is none.

The page runs the same search in short slices. It sees less far, but it is there within a second.
"""

import math

from engine.app.effects import Compute
from engine.app.feature import Feature
from engine.app.tasks import Job
from engine.app.workers import WorkerError
from engine.chance import Chance
from engine.players.levels import MATCHED, RATED, SEARCH_SECONDS
from engine.players.scale import skill_at
from engine.rules.game import imported
from engine.rules.match import Match
from engine.search.choice import choose_move, matched_move
from engine.search.root import Timer
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Generator

    from engine.app.app import App
    from engine.messages import LevelRequest, SearchRequest
    from engine.rules.game import Game
    from engine.search.alphabeta import Thinking
    from engine.search.tree import Tree

PAGE_SECONDS = 1.5
PAGE_WORK = 100  # positions, up to which Matched is not worth the worker's download
PONDER_SECONDS = 8.0  # once a move, so a game that is left alone soon costs nothing


class Searcher(Feature):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._starting, self._pondering = Job(app.start), Job(app.start)
        self._tree: "tuple[Game, Tree] | None" = None
        self._replied: object = None  # the key of the match after its last move, if worth pondering
        self._has_warned = False

    def start_worker(self, game: "Game") -> None:
        if not (self._has_worker or self._starting.is_running):
            self._starting.follow(object(), lambda: self._start(game))

    def prepare_matched(self, game: "Game", rating: int) -> None:
        if game.minds[math.ceil(skill_at(game, rating))].work > PAGE_WORK:
            self.start_worker(game)

    async def move(self, match: Match, plies: int) -> int:
        """Looking that many moves ahead, or with 0 as far as time allows. Raises WorkerError only
        in a game that has no search of its own."""
        app, game = self.app, match.game

        def on_page() -> "Thinking":
            timer = Timer(app.device.clock, PAGE_SECONDS)
            search = self._tree_of(game).search(nodes_between_pauses=1)
            return choose_move(game, match.position, search, timer, app.chance, plies)

        if not game.search_tree:
            return await self._in_worker(match)
        if plies:
            return int(await Compute(on_page()))
        self.start_worker(game)
        return await self._wherever_best(on_page, lambda: self._in_worker(match))

    async def matched_move(self, match: Match, rating: int) -> int:
        """The page and the worker find the same one, and differ only in how soon."""
        app, game = self.app, match.game
        request: "LevelRequest" = {
            "game": game.key,
            "moves": list(match.moves),
            "seconds": 0,
            "seed": app.chance.below(1 << 30),
            "level": RATED + str(rating),
        }

        def on_page() -> "Thinking":
            skill, clock, chance = skill_at(game, rating), app.device.clock, Chance(request["seed"])
            return matched_move(game, match.position, skill, self._tree_of, clock, chance)

        async def in_worker() -> int:
            return (await app.search.ask.search.level(request))["cell"]

        self.prepare_matched(game, rating)
        return await self._wherever_best(on_page, in_worker)

    def follow(self) -> None:
        app, match = self.app, self.app.board.match
        own_requests = 1 if self._pondering.is_running else 0
        is_free = self._has_worker and app.search.requests == own_requests
        if is_free and match.key == self._replied and app.navigation.has_board and not match.result:
            self._pondering.follow(match.key, lambda: self._ponder(match))
        elif self._pondering.subject:
            self._replied = None
            self._pondering.cancel()

    @property
    def _has_worker(self) -> bool:
        return self.app.search.started == 1 and not self._starting.is_running

    def _tree_of(self, game: "Game") -> "Tree":
        if not self._tree or self._tree[0] is not game:
            self._tree = (game, imported(game.search_tree).tree_for(game))
        return self._tree[1]

    async def _wherever_best(
        self, on_page: "Callable[[], Thinking]", in_worker: "Callable[[], Awaitable[int]]"
    ) -> int:
        while True:
            if not self._has_worker:
                cell: "int | None" = await Compute(self._until_worker(on_page))
                if cell is not None:
                    return cell
            try:
                return await in_worker()
            except WorkerError as error:
                self._warn(error)

    def _until_worker(self, think: "Callable[[], Thinking]") -> "Generator[None, None, int | None]":
        """None as soon as the worker could do better."""
        thinking = think()
        while not self._has_worker:
            try:
                next(thinking)
            except StopIteration as end:
                return int(end.value)
            yield
        return None

    async def _in_worker(self, match: Match) -> int:
        choice = await self.app.search.ask.search.choose(self._request(match, SEARCH_SECONDS))
        self._replied = match.played(choice["cell"]).key if match.game.is_positional else None
        return choice["cell"]

    async def _start(self, game: "Game") -> None:
        try:
            await self.app.search.ask.search.ready({"game": game.key})
        except WorkerError as error:
            self._warn(error)

    async def _ponder(self, match: Match) -> None:
        try:
            await self.app.search.ask.search.ponder(self._request(match, PONDER_SECONDS))
        except WorkerError:
            pass  # the next move starts another

    def _request(self, match: Match, seconds: float) -> "SearchRequest":
        seed = self.app.chance.below(1 << 30)
        return {
            "game": match.game.key,
            "moves": list(match.moves),
            "seconds": seconds,
            "seed": seed,
        }

    def _warn(self, error: WorkerError) -> None:
        if not self._has_warned:
            self._has_warned = True
            is_matched = self.app.board.settings.level == MATCHED
            self.app.notify(
                _("The computer's full search could not run: {cause}.", cause=error),
                _("It plays on more slowly.")
                if is_matched
                else _("It plays on with a shorter one."),
            )
