"""A learner's training so far: the learner, the time that it took, and its exact audits."""

from engine.learning.audit import Audit
from engine.learning.settings import MAX_GAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.learning.learner import Learner

MAX_POINTS = 60
_GROWTH = 8  # the games between two audits are an eighth of those played so far
_MAX_BATCH = 2000


class Point:
    """One audit."""

    def __init__(
        self, games: int, seconds: float, losing_lines: int, loss_chance: float, milestones: str
    ) -> None:
        self.games, self.seconds = games, seconds
        self.losing_lines, self.loss_chance = losing_lines, loss_chance
        self.milestones = milestones.split()


class Course:
    def __init__(
        self, learner: "Learner", seconds: float = 0.0, history: "list[Point] | None" = None
    ) -> None:
        self.learner = learner
        self.seconds = seconds  # of playing and of auditing, without any waits
        self.history = history or []

    @property
    def is_audited(self) -> bool:
        """Whether the last point is of the learner as it is now."""
        return bool(self.history) and self.history[-1].games == self.learner.games

    @property
    def is_proven(self) -> bool:
        return self.is_audited and not self.history[-1].losing_lines

    @property
    def batch(self) -> int:
        """How many games to play before the next audit."""
        games = self.learner.games
        return min(max(games // _GROWTH, 1), _MAX_BATCH, MAX_GAMES - games)

    def copy(self) -> "Course":
        return Course(self.learner.copy(), self.seconds, self.history[:])

    def audit(self) -> Audit:
        return Audit(self.learner.game, self.learner.policy())

    def record(self, audit: Audit) -> Point:
        reached = " ".join(audit.milestones())
        point = Point(
            self.learner.games, self.seconds, audit.losing_lines, audit.loss_chance, reached
        )
        self.history.append(point)
        if len(self.history) > MAX_POINTS:
            self._thin()
        return point

    def firsts(self) -> "dict[str, Point]":
        """Where each milestone was first reached."""
        return {name: point for point in self.history[::-1] for name in point.milestones}

    def _thin(self) -> None:
        """Drops the point with the closest neighbours, for their number of games."""
        points, kept = self.history, list(self.firsts().values())
        gaps = [
            ((points[at + 1].games + 1) / (points[at - 1].games + 1), at)
            for at in range(1, len(points) - 1)
            if points[at] not in kept
        ]
        points.pop(min(gaps)[1])
