"""The values of a game's positions: those that are known, and the search for the rest."""

from engine.app.board.layout import is_large
from engine.app.board.values import Value, request_for, solved_values
from engine.app.workers import WorkerError
from engine.features.coach.evaluation import Evaluation
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.messages import Analysis
    from engine.rules.game import Game
    from engine.rules.match import Match

_MOST_VALUES = 12  # kept of a position on a large board


def has_tree(game: "Game") -> bool:
    """One that is small enough to count, and to watch being searched."""
    return game.is_small and not game.move_limit


class Evaluations:
    """A position of a big game can be searched once for each of `seconds`, in turn."""

    def __init__(
        self,
        app: "App",
        seconds: "tuple[float, ...]",
        with_best_line: bool = False,
        most_kept: "int | None" = None,
    ) -> None:
        self.answers = 0  # how many searches have ended well
        self.has_failed = False  # one has not, and its screen waits to be told to try again
        self._app, self._seconds = app, seconds
        self._with_best_line, self._most_kept = with_best_line, most_kept
        self._known: "dict[object, Evaluation]" = {}

    def of(self, match: "Match") -> "Evaluation | None":
        """A finished game needs no search, nor does a small one, once any tablebase is here."""
        is_solved = match.game.is_small and self._app.has_module(match.game.tablebase)
        if match.key not in self._known and (match.result or is_solved):
            self._keep(Evaluation(match, [] if match.result else solved_values(match)))
        return self._known.get(match.key)

    def values(self, match: "Match") -> "list[Value]":
        """Best first. There are none until a big game's search has answered."""
        evaluation = self.of(match)
        return evaluation.values if evaluation else []

    def can_deepen(self, evaluation: Evaluation) -> bool:
        return not evaluation.is_exact and evaluation.searches < len(self._seconds)

    async def search(self, match: "Match") -> "Evaluation | None":
        """None if the search could not run. The player has then been told why."""
        if not await self._app.load_module(match.game.tablebase):
            self.has_failed = True
            return None
        before = self.of(match)
        if match.game.is_small:
            self.answers += 1
            return before
        searches = before.searches if before else 0
        try:
            found = await self._ask(match, self._seconds[searches])
        except (WorkerError, ValueError) as error:
            self.has_failed = True
            self._app.notify(
                _("The coach's search could not run: {cause}. Try again.", cause=error)
            )
            return None
        # A search whose table filled up may have seen less than the one before.
        best = before if before and before.depth > found.depth and not found.is_proven else found
        best.searches = searches + 1
        self.answers += 1
        self._keep(best)
        return best

    async def _ask(self, match: "Match", seconds: float) -> Evaluation:
        worker, request = self._app.search, request_for(match, seconds)
        if self._with_best_line:
            study = await worker.ask.search.study(request)
            return Evaluation(match, values_in(match.game, study), study)
        return Evaluation(match, values_in(match.game, await worker.ask.search.analyse(request)))

    def _keep(self, evaluation: Evaluation) -> None:
        if len(self._known) == self._most_kept:
            self._known = {}
        self._known[evaluation.match.key] = evaluation


def values_in(game: "Game", analysis: "Analysis") -> "list[Value]":
    """On a large board the rest were barely searched, and a review would be slowed by them all."""
    moves = analysis["moves"]
    if is_large(game):
        moves, rest = moves[:_MOST_VALUES], moves[_MOST_VALUES:]
        if all(verdict["exact"] for verdict in moves):  # which must not seem true of every move
            moves += [verdict for verdict in rest if not verdict["exact"]][:1]
    return [Value(v["cell"], v["value"], v["exact"], v["plies"], v["score"]) for v in moves]
