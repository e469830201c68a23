"""A puzzle of a pack, on the board."""

from engine.features.puzzles.packs import PackPuzzle, all_puzzles
from engine.features.puzzles.screen import PuzzleScreen
from engine.features.puzzles.solved import record_solved
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.puzzles.feature import Puzzles

_PRAISE = {
    "block": N_("That blocks the line."),
    "fork": N_("Two ways to win, and only one can be blocked."),
    "stop-fork": N_("Now there is no fork."),
    "only-move": N_("Every other move loses."),
    "misere": N_("Every other move loses."),
}


class PackScreen(PuzzleScreen):
    has_neighbours = True
    puzzle: PackPuzzle

    def __init__(self, puzzles: "Puzzles", puzzle: PackPuzzle) -> None:
        super().__init__(puzzles, puzzle)
        self.title = _(puzzle.pack_title)

    @property
    def is_ticked(self) -> bool:
        return self.puzzle.id in self.puzzles.solutions().ids

    def on_move_along(self, step: str) -> None:
        self.puzzles.open(PackScreen(self.puzzles, self._others()[0 if int(step) > 0 else -1]))

    def on_next_step(self) -> None:
        self.puzzles.open_first_left(self._others())

    def next_step(self) -> str:
        return _("Next puzzle")

    def facts(self) -> "list[str]":
        return [_("{n} of {total}", n=self.puzzle.number, total=self.puzzle.pack_size)]

    def praise(self) -> str:
        return _(_PRAISE[self.puzzle.pack]) if self.puzzle.pack in _PRAISE else super().praise()

    def record(self) -> None:
        if not self.is_helped:
            record_solved(self.app.saves, self.puzzle.id)

    def _others(self) -> "list[PackPuzzle]":
        """From the next, round to the one before."""
        puzzles = all_puzzles()
        at = puzzles.index(self.puzzle)
        return puzzles[at + 1 :] + puzzles[:at]
