"""Solving one puzzle on the board."""

from engine.app.coach.guest import Guest
from engine.app.coach.progress import record_solved
from engine.app.coach.puzzles import Puzzle
from engine.app.coach.reasons import Reason, best_move
from engine.app.coach.values import Value, solved_values, value_of
from engine.app.match import Match
from engine.app.pieces import saved_pieces
from engine.app.saves import Saves
from engine.app.speech import describe_move, place_name, sentence, where_to_play
from engine.app.table import Note, View
from engine.players.perfect import is_small
from engine.rules.game import IllegalMove, other_side
from engine.rules.ultimate import Ultimate

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects

_PRAISE = {
    "block": "That blocks the line.",
    "fork": "Two ways to win, and only one can be blocked.",
    "stop-fork": "Now there is no fork.",
    "only-move": "Every other move loses.",
    "misere": "Every other move loses.",
}


class PuzzleTable(Guest):
    """A wrong move is marked and explained, but not played. `day` is set for a daily puzzle."""

    def __init__(self, puzzle: Puzzle, saves: Saves, day: "int | None" = None) -> None:
        super().__init__(puzzle.start(), "Puzzle", saves)
        self.puzzle = puzzle
        self.day = day
        self.side = self.match.turn
        self.fixed_moves = len(self.match.moves)
        self._lines = puzzle.lines()
        self._helped = False
        self._wrong: "list[int]" = []

    @property
    def is_solved(self) -> bool:
        return self.match.moves in self._lines

    def task(self) -> str:
        pieces = saved_pieces(self.saves)
        turns = (len(self._lines[0]) - self.fixed_moves + 1) // 2
        task = self.puzzle.task.format(they=pieces[other_side(self.side)], turns=turns)
        return f"You are {pieces[self.side]}. {task}"

    def introduction(self) -> str:
        where = " " + where_to_play(self.match) if isinstance(self.match.game, Ultimate) else ""
        return self.task() + where

    def view(self) -> View:
        solved = self.is_solved
        view = View(self.match, "Solved!" if solved else self.turn_or_result(), locked=solved)
        view.side = view.tone = self.side
        view.badge = "Practice" if self._helped else ""
        for cell in self._wrong:
            view.notes[cell] = Note("no", "tried, not the answer", {"data-tried": ""})
        if len(self.match.moves) > self.fixed_moves and not solved:
            view.notes[self.match.moves[-1]] = Note("", "", {"data-defence": ""})
        return view

    def right_moves(self) -> "list[int]":
        count = len(self.match.moves)
        return sorted({line[count] for line in self._lines_through(self.match) if line[count:]})

    def hint(self) -> Reason:
        """From the stored solution, so that it needs no search."""
        match, right = self.match, self.right_moves()
        if is_small(match.game):
            values = solved_values(match)
        else:
            plies = len(self._lines_through(match)[0]) - len(match.moves)
            # The other moves' values are unknown, and only their number matters to the reason.
            cells = right + [c for c in match.game.legal_moves(match.position) if c not in right]
            values = [
                Value(cell, "win", cell in right, plies, int(cell in right)) for cell in cells
            ]
        return best_move(match, values, saved_pieces(self.saves))

    def take_help(self) -> "Effects":
        self._helped = True
        return []

    def go_to(self, match: Match) -> "Effects":
        self._wrong = []
        return super().go_to(match)

    def place(self, cell: int) -> "Effects":
        if self.is_solved:
            return [("notice", "This puzzle is solved. Choose Next puzzle for another.")]
        try:
            played = self.match.played(cell)
        except IllegalMove as error:
            return [("notice", sentence(str(error)))]
        if cell not in self.right_moves():
            self._wrong.append(cell)
            return [("notice", self._why_not(played) + " Try again.")]
        pieces = saved_pieces(self.saves)
        self.go_to(played)
        said = ("say", describe_move(played, pieces))
        if self.is_solved:
            return [said, ("notice", self._finish())]
        self.go_to(played.played(self._lines_through(played)[0][len(played.moves)]))
        return [said, ("notice", "Right. " + describe_move(self.match, pieces) + " Keep going.")]

    def _lines_through(self, match: Match) -> "list[tuple[int, ...]]":
        return [line for line in self._lines if line[: len(match.moves)] == match.moves]

    def _finish(self) -> str:
        if self._helped:
            return "Solved with help. Solve it on your own to tick it off."
        record_solved(self.saves, self.puzzle.id, self.day)
        return "Solved! " + _PRAISE.get(self.puzzle.pack, "That wins the game.")

    def _why_not(self, played: Match) -> str:
        if not is_small(played.game):
            return "That does not force a win in time."
        value = value_of(solved_values(self.match), played.moves[-1])
        if value.result == "win":
            return "That wins too, but there is a quicker way."
        if value.result == "draw":
            return "That only draws."
        if played.result:
            return "That makes a line, and a line loses."
        they = saved_pieces(self.saves)[played.turn]
        where = place_name(played.game, solved_values(played)[0].cell)
        how = "win" if value.plies == 2 and not played.game.misere else "force a win"
        return f"Then {they} could {how} at {where}."
