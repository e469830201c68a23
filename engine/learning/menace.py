"""Donald Michie's MENACE, of 1961: a matchbox for each position, with beads for its moves.

It moves by drawing a bead. The table has nine counts for each position, one for each cell.
"""

from engine.learning.learner import Learner, marks_text
from engine.learning.positions import CELLS, CHILDREN, MOVES, OPEN
from engine.learning.settings import MAX_GAMES
from engine.rules.notation import cell_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.learning.learner import Lesson

REWARDS = {1: 3, 0: 1, -1: -1}  # in beads, by the game's outcome
BOXES = len([cells for cells in MOVES if len(cells) > 1])  # a forced last move needs none
_FIRST_BEADS = (0, 1, 1, 1, 2, 2, 3, 3, 4, 4)  # for each move, by the number of empty cells


def beads_cell(number: int, cell: int) -> int:
    """Moves that mirror each other share one kind of bead, which is that of the first."""
    return CHILDREN[number].index(CHILDREN[number][cell])


def _new_box(number: int) -> "list[int]":
    box, children, beads = [0] * CELLS, CHILDREN[number], _FIRST_BEADS[len(MOVES[number])]
    for cell in MOVES[number]:
        box[children.index(children[cell])] = beads
    return box


class Menace(Learner):
    name, limits = "menace", (0, 4 + 3 * MAX_GAMES)
    _blank: "list[int]" = []

    def blank_table(self) -> "list[int]":
        if not self._blank:
            for number in range(OPEN):
                self._blank.extend(_new_box(number))
        return self._blank[:]

    def is_sound(self, table: "list[int]") -> bool:
        return (
            super().is_sound(table)
            and not sum([beads for beads, first in zip(table, self.blank_table()) if not first])
            and all(any(table[at : at + CELLS]) for at in range(0, len(table), CELLS))
        )

    def entries(self) -> "list[tuple[str, int]]":
        return [
            (marks_text(number) + " " + cell_name(self.game, cell), number * CELLS + cell)
            for number in range(BOXES)
            for cell in MOVES[number]
            if beads_cell(number, cell) == cell
        ]

    def weights(self, number: int) -> "list[int]":
        return self.table[number * CELLS : (number + 1) * CELLS]

    def _learn(self, lesson: "Lesson") -> None:
        table = self.table
        for step, (number, cell) in enumerate(lesson.steps):
            if number < BOXES and lesson.is_own(step):
                at = number * CELLS + beads_cell(number, cell)
                before = table[at]  # which is 0 if training took the bead while a person played
                table[at] = max(before + REWARDS[lesson.outcome(step)], 0)
                if table[at] != before:
                    lesson.changes[step] = (before, table[at])
                if not any(self.weights(number)):
                    # Michie's resigned at an empty box, and so could give up before its first move.
                    table[number * CELLS : (number + 1) * CELLS] = _new_box(number)
                    lesson.refilled.append(step)
