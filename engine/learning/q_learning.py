"""Q-learning: a value for each move, learnt only from how games end.

Moves that lead to the same position share a value, so the table has one for each position: what it
is worth to the side that has just moved. Values are whole, so every interpreter agrees on them.
"""

from engine.learning.learner import Learner, marks_text
from engine.learning.policy import policy_of
from engine.learning.positions import CHILDREN, MOVES, POSITIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.chance import Chance
    from engine.learning.learner import Lesson

WIN = 1000
_DISCOUNT = 90  # in per cent for each move, so that it wins soon and loses late
_ONLY = policy_of(range(9))


class QLearner(Learner):
    name, limits = "q-learning", (-WIN, WIN)

    def blank_table(self) -> "list[int]":
        return [0] * len(POSITIONS)

    def entries(self) -> "list[tuple[str, int]]":
        return [(marks_text(number), number) for number in range(1, len(POSITIONS))]

    def value(self, number: int, cell: int) -> int:
        return self.table[CHILDREN[number][cell]]

    def best_cell(self, number: int) -> int:
        """Of equals, the first."""
        table, children, best, most = self.table, CHILDREN[number], 0, -WIN - 1
        for cell in MOVES[number]:
            if table[children[cell]] > most:
                best, most = cell, table[children[cell]]
        return best

    def weights(self, number: int) -> "Sequence[int]":
        return _ONLY[self.best_cell(number)]

    def _explores(self, chance: "Chance") -> bool:
        return bool(chance.below(100) < self.settings["exploration"])

    def _learn(self, lesson: "Lesson") -> None:
        """From both sides' moves, last first. The last is worth the result, and any other is worth
        the opposite of the best reply to it."""
        last, rate = len(lesson.steps) - 1, self.settings["learning_rate"]
        target = WIN * lesson.outcome(last)
        for step in range(last, -1, -1):
            number, cell = lesson.steps[step]
            before = self.value(number, cell)
            if before != target:
                after = self.table[CHILDREN[number][cell]] = before + _share(target - before, rate)
                lesson.changes[step] = (before, after)
            target = -_share(self.value(number, self.best_cell(number)), _DISCOUNT)


def _share(amount: int, per_cent: int) -> int:
    """Rounded away from zero, so that a value gets all the way to its target."""
    size = (abs(amount) * per_cent + 99) // 100
    return size if amount > 0 else -size
