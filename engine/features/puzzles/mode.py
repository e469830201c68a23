"""Solving one puzzle on the board."""

from engine.app.mode import Mode
from engine.app.speech import describe_move, place_name, where_to_play
from engine.app.values import Value, solved_values, value_of
from engine.app.view import Note, View
from engine.features.puzzles.packs import Puzzle, all_puzzles
from engine.features.puzzles.solved import record_solved, saved_solutions
from engine.rules.game import IllegalMove, other_side
from engine.rules.match import Match
from engine.text import N_, _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App

_PRAISE = {
    "block": N_("That blocks the line."),
    "fork": N_("Two ways to win, and only one can be blocked."),
    "stop-fork": N_("Now there is no fork."),
    "only-move": N_("Every other move loses."),
    "misere": N_("Every other move loses."),
}


class PuzzleMode(Mode):
    """A wrong move is marked and explained, but not played. `day` is set for a daily puzzle."""

    is_practice, no_help = True, ""

    def __init__(self, app: "App", puzzle: Puzzle, day: "int | None" = None) -> None:
        match = puzzle.start()
        settings = app.home.settings.changed(opponent="computer").with_game(match.game)
        super().__init__(app, settings, match)
        self.title = _("Puzzle") + " · " + match.game.title()
        self.side, self.fixed_moves = match.turn, len(match.moves)
        self.puzzle, self._day = puzzle, day
        self._lines = puzzle.lines()
        self._helped = False
        self._wrong: "list[int]" = []

    @property
    def is_over(self) -> bool:
        return self.match.moves in self._lines

    def open(self) -> None:
        self.app.show(self)
        self.app.notify(self._task(), where_to_play(self.match))
        self.app.go_to_board()

    def on_move_along(self, step: str) -> None:
        """To the next puzzle, the one before, or with 0 the start of this one."""
        puzzles = all_puzzles()
        puzzle = puzzles[(puzzles.index(self.puzzle) + int(step)) % len(puzzles)]
        PuzzleMode(self.app, puzzle, None if int(step) else self._day).open()

    def status(self) -> str:
        return _("Solved!") if self.is_over else self.turn_or_result()

    def badge(self) -> str:
        return _("Practice") if self._helped else ""

    def fill(self, view: View) -> None:
        view.tone, view.locked, view.celebrates = self.side, self.is_over, self.is_win()
        view.status_names_piece = not self.is_over
        for cell in self._wrong:
            view.notes[cell] = Note(_("no"), _("tried, not the answer"), {"data-tried": ""})
        if len(self.match.moves) > self.fixed_moves and not self.is_over:
            view.notes[self.match.moves[-1]] = Note("", "", {"data-defence": ""})
        puzzle, is_daily = self.puzzle, self._day is not None
        state = [_("{n} of {total}", n=puzzle.number, total=puzzle.pack_size)] * (not is_daily)
        state += [_("✓ Solved")] * (puzzle.id in saved_solutions(self.app.saves).ids)
        view.panels["puzzle"] = {
            "title": _("Puzzle of the day") if is_daily else _(puzzle.pack_title),
            "state": " · ".join(state),
            "task": self._task(),
            "next_style": "primary" if self.is_over else "",
        }

    def right_moves(self) -> "list[int]":
        count = len(self.match.moves)
        return sorted({line[count] for line in self._lines_through(self.match) if line[count:]})

    def hint_values(self) -> "list[Value] | None":
        """From the stored solution. Of the other moves, only their number matters to a hint."""
        match, right = self.match, self.right_moves()
        if match.game.is_small:
            return None
        plies = len(self._lines_through(match)[0]) - len(match.moves)
        cells = right + [cell for cell in match.legal_moves() if cell not in right]
        return [Value(cell, "win", cell in right, plies, int(cell in right)) for cell in cells]

    def take_help(self) -> str:
        self._helped = True
        return ""

    def go_to(self, match: Match) -> None:
        self.match, self._wrong = match, []

    def on_place(self, cell: int) -> None:
        app = self.app
        if self.is_over:
            app.notify(_("This puzzle is solved. Choose Next puzzle for another."))
            return
        try:
            played = self.match.played(cell)
        except IllegalMove as error:
            app.notify(sentence(str(error)))
            return
        if cell not in self.right_moves():
            self._wrong.append(cell)
            app.notify(self._why_not(played), _("Try again."))
            return
        self.go_to(played)
        app.say(describe_move(played, app.pieces()))
        if played.moves not in self._lines:
            self.go_to(played.played(self._lines_through(played)[0][len(played.moves)]))
            app.notify(_("Right."), describe_move(self.match, app.pieces()), _("Keep going."))
        elif self._helped:
            app.notify(_("Solved with help. Solve it on your own to tick it off."))
        else:
            record_solved(app.saves, self.puzzle.id, self._day)
            app.notify(_("Solved!"), _(_PRAISE.get(self.puzzle.pack, N_("That wins the game."))))

    def _task(self) -> str:
        pieces = self.app.pieces()
        turns = (len(self._lines[0]) - self.fixed_moves + 1) // 2
        return paragraph(
            _("You are {piece}.", piece=pieces[self.side]),
            _("A line loses.") * self.match.game.misere,
            _(self.puzzle.task, they=pieces[other_side(self.side)], turns=turns),
        )

    def _lines_through(self, match: Match) -> "list[tuple[int, ...]]":
        return [line for line in self._lines if line[: len(match.moves)] == match.moves]

    def _why_not(self, played: Match) -> str:
        if not played.game.is_small:
            return _("That does not force a win in time.")
        value = value_of(solved_values(self.match), played.moves[-1])
        if value.result == "win":
            return _("That wins too, but there is a quicker way.")
        if value.result == "draw":
            return _("That only draws.")
        if played.result:
            return _("That makes a line, and a line loses.")
        they = self.app.pieces()[played.turn]
        square = place_name(played.game, solved_values(played)[0].cell)
        if value.plies == 2 and not played.game.misere:
            return _("Then {they} could win at {square}.", they=they, square=square)
        return _("Then {they} could force a win at {square}.", they=they, square=square)
