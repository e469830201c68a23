"""A bot that plays a person, who can take moves back, reload, or give a game up at any moment.

A bot may keep notes, which cannot be taken back. So before it is asked for anything it is brought
to that point: if it has been through other turns than those that lead there, its file is run afresh
from the same seed, and it is taken through the right ones.
"""

from engine.app.tasks import Job
from engine.app.workers import WorkerError
from engine.bots.forfeit import PATIENT_SECONDS, Forfeit
from engine.rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.features.bots.feature import Bots
    from engine.features.bots.store import SavedBot
    from engine.rules.game import Game

    # A game's seed, the bot's side, and the moves so far: a turn, or a finished game to learn from.
    Step = tuple[int, str, tuple[int, ...]]


class Rival:
    """A game is known by its seed."""

    def __init__(
        self, bots: "Bots", saved: "SavedBot", game: "Game", printed: "Callable[[str], None]"
    ) -> None:
        self._bot = bots.sandboxes.player(saved, PATIENT_SECONDS, self._print)
        self._game, self._printed = game, printed
        self._earlier: "list[Step]" = []  # of the games before, which count if it learns
        self._done: "list[Step]" = []  # since its file was run
        self._answers: "list[int | Forfeit | None]" = []  # one for each of those
        self._seen: "set[Step]" = set()  # what these print has been shown
        self._seed = -1  # of the game in hand
        self._is_heard = False
        self._problem: "WorkerError | None" = None
        # A step outlasts whoever waits for it, since a bot that is cut off loses its interpreter.
        self._step, self._telling = Job(bots.app.start), Job(bots.app.start)

    async def move(self, match: Match, side: str, seed: int) -> int:
        """Raises Forfeit or WorkerError."""
        self._telling.cancel()
        answer = await self._reach(match, side, seed)
        if isinstance(answer, Forfeit):
            raise answer
        assert answer is not None
        return answer

    def tell(self, match: Match, side: str, seed: int) -> None:
        """Of a finished game."""

        async def tell() -> None:
            try:
                await self._reach(match, side, seed)
            except WorkerError:
                return  # its next move tries again, and reports that

        if self._bot.learns or not self._done:
            self._telling.follow(object(), tell)

    def leave(self, match: Match, side: str, seed: int) -> None:
        """Of a game that gives way to a new one."""
        self._earlier += _steps_to(match, side, seed)
        self._seed, self._is_heard = -1, False

    def has_strayed(self, match: Match, seed: int) -> bool:
        """Whether it answered an earlier turn of this game with another move than was played."""
        return any(
            step[0] == seed and match.moves[len(step[2]) :][:1] not in ((), (answer,))
            for step, answer in zip(self._done, self._answers)
        )

    def close(self) -> None:
        """Ends its match, and so what it has learnt."""
        self._telling.cancel()
        self._step.cancel()
        self._earlier = []
        self._restart()

    def _restart(self) -> None:
        self._bot.close()
        self._done, self._answers = [], []

    async def _reach(self, match: Match, side: str, seed: int) -> "int | Forfeit | None":
        """Its answer there, or a grave forfeit on the way. Raises WorkerError."""
        self._seed, own = seed, _steps_to(match, side, seed)
        while True:
            await self._step.wait()
            done = self._done
            is_down = bool(done) and _is_grave(self._answers[-1])
            # As in the arena, what it has learnt is lost with its interpreter.
            remembers = self._bot.learns and not (is_down and done[-1][0] != seed)
            self._earlier = [step for step in self._earlier if remembers and step[0] != seed]
            steps = self._earlier + own
            if steps[: len(done)] != done[: len(steps)]:
                self._restart()
            elif is_down or len(done) >= len(steps):
                return self._answers[: len(steps)][-1]
            else:
                await self._take(steps[len(done)])

    async def _take(self, step: "Step") -> None:
        self._problem = None
        self._step.follow(object(), lambda: self._ask(step))
        await self._step.wait()
        if self._problem:
            raise self._problem

    async def _ask(self, step: "Step") -> None:
        seed, side, moves = step
        match = Match(self._game, moves)
        self._is_heard = seed == self._seed and step not in self._seen
        answer: "int | Forfeit | None" = None
        try:
            if match.result:
                await self._bot.game_over(match, side)
            else:
                answer = await self._bot.move(match, seed)
        except Forfeit as forfeit:
            answer = forfeit
        except WorkerError as error:
            self._problem = error
            return
        self._seen.add(step)
        self._done.append(step)
        self._answers.append(answer)

    def _print(self, text: str) -> None:
        if self._is_heard:
            self._printed(text)


def _is_grave(answer: object) -> bool:
    return isinstance(answer, Forfeit) and answer.is_grave


def _steps_to(match: Match, side: str, seed: int) -> "list[Step]":
    """Each of its turns up to that point, and then the end, if the game has come to that."""
    counts = list(range("XO".index(side), len(match.moves), 2))
    if match.result or match.turn == side:
        counts.append(len(match.moves))
    return [(seed, side, match.moves[:count]) for count in counts]
