"""Solving one puzzle on the board, whether of a pack or of a day."""

from engine.app.address import query_of
from engine.app.board.help import HasHelp
from engine.app.board.links import HasLink
from engine.app.board.screen import BoardScreen
from engine.app.board.speech import describe_move, place_name, where_to_play
from engine.app.board.values import Value
from engine.app.view import Note, View
from engine.features.puzzles.puzzle import Puzzle
from engine.features.puzzles.refutation import Refutation
from engine.features.puzzles.sharing import address_of, share_link
from engine.features.puzzles.solved import HELP, WRONG, newer_warning, record_help
from engine.rules.game import IllegalMove, other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name, format_moves
from engine.text import _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.puzzles import panels
    from engine.features.puzzles.feature import Puzzles


class PuzzleScreen(BoardScreen, HasHelp, HasLink):
    """A wrong move is played, with the reply that refutes it, until the player next does anything.
    Meanwhile `match` is that, and `_asked` the position that is still to be answered."""

    section, is_practice = "challenges", True
    has_neighbours = False  # that Previous and Next lead to
    _refutation: "Refutation | None"

    def __init__(self, puzzles: "Puzzles", puzzle: Puzzle) -> None:
        app, match = puzzles.app, puzzle.start()
        settings = app.home.settings.changed(opponent="computer").with_game(match.game)
        super().__init__(app, settings, match)
        self.side, self.fixed_moves = match.turn, len(match.moves)
        self.puzzle, self.puzzles = puzzle, puzzles
        self.opened_on = puzzles.today()
        self._lines = puzzle.lines()
        self._has_had_help = False
        self.go_to(match)

    @property
    def is_over(self) -> bool:
        return self._asked.moves in self._lines

    @property
    def is_locked(self) -> bool:
        return self.is_over

    @property
    def result(self) -> "str | None":
        return self.side if self.is_over else None

    @property
    def is_helped(self) -> bool:
        return self._has_had_help or self.has_saved_help()

    # What each kind of puzzle supplies.

    @property
    def is_ticked(self) -> bool:
        """Whether it has been solved without help, now or before."""
        raise NotImplementedError

    def facts(self) -> "list[str]":
        """Which puzzle it is."""
        raise NotImplementedError

    def record(self) -> None:
        """It has just been solved."""
        raise NotImplementedError

    def next_step(self) -> str:
        """The words on the one button that leads on from a solution."""
        raise NotImplementedError

    def on_next_step(self) -> None:
        raise NotImplementedError

    def on_move_along(self, step: str) -> None:
        """To one of its neighbours, if it has any."""

    def has_saved_help(self) -> bool:
        """Help stays with a puzzle for the day, however it is opened again."""
        return self.puzzle.id in self.puzzles.solutions().helped_on(self.puzzles.today())

    def stumble(self, kind: str) -> None:
        """The player has made a wrong move, or taken help."""

    def rule(self) -> str:
        return ""

    def praise(self) -> str:
        if self.match.game.misere:
            return _("{they} had to make a line.", they=self.pieces()[other_side(self.side)])
        return _("That wins the game.")

    def standing(self) -> str:
        """What the solution has come to."""
        return ""

    def week(self) -> "list[panels.WeekDay]":
        """To show beside the solution."""
        return []

    async def share(self) -> None:
        await share_link(self.app, self.puzzle.id)

    # Solving it.

    def follow(self) -> None:
        """Midnight does not take back the help that this attempt has had."""
        self._has_had_help = self.is_helped

    def open(self) -> None:
        self.app.show(self)
        self.app.start(self.app.load_module(self.match.game.tablebase, quietly=True))
        if self.is_over:
            self.app.say(*self._ending())
        else:
            self.app.say(self._task(), where_to_play(self.match))
        self.app.go_to_board()

    def take_up(self, played: str, is_helped: bool) -> None:
        """From its address. Only a point on the way to a solution is taken, and none is ticked."""
        self._has_had_help, start = is_helped, self.puzzle.start()
        for line in self._lines:
            for count in list(range(self.fixed_moves + 2, len(line), 2)) + [len(line)]:
                if format_moves(start.game, line[self.fixed_moves : count]) == played:
                    for cell in line[self.fixed_moves : count]:
                        start = start.played(cell)
                    self.go_to(start)
                    return

    def played(self) -> str:
        """The right moves so far, and the replies to them."""
        return format_moves(self.match.game, self._asked.moves[self.fixed_moves :])

    def address(self) -> str:
        pairs = self.place() + [("puzzle", self.puzzle.id), ("played", self.played())]
        if self.is_helped:
            pairs.append(("helped", "1"))
        return query_of([pair for pair in pairs if pair[1]])

    def link(self) -> "tuple[str, str]":
        """With none of the answer."""
        return _("Link to this puzzle"), address_of(self.puzzle.id)

    def on_restart(self) -> None:
        reached, was_under_way = self._asked, self.played() and not self.is_over

        def restore() -> None:
            self.go_to(reached)
            self.open()

        self.go_to(self.puzzle.start())
        self.open()
        if was_under_way:
            self.app.notify(_("Started again."), undo=restore)

    def on_take_back(self) -> None:
        self._take_back()
        self.app.say(self._task(), where_to_play(self.match))
        self.app.go_to_board()

    def step_back(self) -> bool:
        """Taking back a move of one's own is no help: it shows nothing new."""
        if self._refutation:
            self.on_take_back()
        elif self.played():
            self.puzzles.coach.take_back()
        else:
            return False
        return True

    def status(self) -> str:
        if self._refutation:
            return _("Not the answer")
        return _("Solved!") if self.is_over else self.turn_or_result()

    def badge(self) -> str:
        return _("Practice") if self.is_helped else ""

    def fill(self, view: View) -> None:
        view.tone = self.side
        view.status_names_piece = not self.is_over
        refutation, marks = self._refutation, self.match.marks()
        for cell in [cell for cell in self._wrong if not marks[cell]]:
            view.notes[cell] = Note(_("no"), _("tried, not the answer"), {"data-tried": ""})
        if len(self.match.moves) > self.fixed_moves and self.match.turn == self.side:
            view.notes[self.match.moves[-1]] = Note("", "", {"data-defence": ""})
        if refutation:
            view.tone = other_side(self.side)
            view.notes[refutation.cell] = Note("", _("not the answer"), {"data-weak": ""})
            view.dash(refutation.threats)
        if self.is_over:
            view.panels["puzzle-solved"] = {
                "facts": " · ".join(self.facts()),
                "praise": self.praise(),
                "standing": self._outcome_in_words(),
                "week": self.week(),
                "next_step": self.next_step(),
            }
        else:
            view.panels["puzzle"] = {
                "has_neighbours": self.has_neighbours,
                "is_refuted": bool(refutation),
                "can_restart": not refutation and bool(self.played()),
                "state": " · ".join(self.facts() + ([_("✓ Solved")] if self.is_ticked else [])),
                "task": self._task(),
                "rule": self.rule(),
            }

    def right_moves(self) -> "list[int]":
        count = len(self._asked.moves)
        return sorted({line[count] for line in self._lines_through(self._asked) if line[count:]})

    def hint_values(self) -> "list[Value] | None":
        """From the stored solution. Of the other moves, only their number matters to a hint."""
        match, right = self.match, self.right_moves()
        if match.game.is_small:
            return None
        plies = len(self._lines_through(match)[0]) - len(match.moves)
        cells = right + [cell for cell in match.legal_moves() if cell not in right]
        return [Value(cell, "win", cell in right, plies, int(cell in right)) for cell in cells]

    def take_help(self) -> str:
        self._take_back()
        if not self.is_helped:
            self.stumble(HELP)
        record_help(self.app.saves, self.puzzle.id, self.puzzles.today())
        return ""

    def go_to(self, match: Match) -> None:
        self._asked = match
        self.has_tools = not self.is_over
        self._wrong: "list[int]" = []
        self._take_back()

    def takes(self, cell: int) -> bool:
        """A wrong move and its answer are taken back first."""
        return cell in self._asked.legal_moves() if self._refutation else super().takes(cell)

    def on_place(self, cell: int) -> None:
        app = self.app
        if self.is_over:
            app.say(self.status())
            return
        was_refuted = bool(self._refutation)
        self._take_back()
        try:
            played = self.match.played(cell)
        except IllegalMove as error:
            app.notify(_("Try again.") if was_refuted else sentence(str(error)))
            return
        if cell not in self.right_moves():
            app.start(self._refute(cell))
            return
        app.say(describe_move(played, self.pieces()))
        if played.moves in self._lines:
            defence = ""
        else:
            played = played.played(self._lines_through(played)[0][len(played.moves)])
            defence = describe_move(played, self.pieces())
        self.go_to(played)
        if self.is_over:  # in Reverse, by the defence
            self.record()
            app.say(defence, *self._ending())
        else:
            spoken = paragraph(_("Right."), defence, _("Keep going."))
            app.notify(_("Right."), _("Keep going."), spoken=spoken)

    async def _refute(self, cell: int) -> None:
        asked = self.match
        if (
            not await self.app.load_module(asked.game.tablebase)
            or self.app.board.match is not asked
        ):
            return
        if cell not in self._wrong:
            self.stumble(WRONG)
            self._wrong.append(cell)
        turns_left = (len(self._lines_through(self.match)[0]) - len(self.match.moves) + 1) // 2
        self._refutation = refutation = Refutation(self.puzzle, self.match, cell, turns_left)
        self.match, pieces = refutation.match, self.pieces()
        # On the screen, the button under the notice says to try again.
        spoken = paragraph(refutation.words(place_name, pieces), _("Try again."))
        self.app.notify(refutation.words(cell_name, pieces), spoken=spoken)

    def _ending(self) -> "tuple[str, str, str]":
        return self.status(), self.praise(), self._outcome_in_words()

    def _outcome_in_words(self) -> str:
        if self.is_helped and not self.is_ticked:
            return _("You had help. Solve it on your own another day to tick it off.")
        return newer_warning(self.puzzles.solutions()) or self.standing()

    def _take_back(self) -> None:
        self.match = self._asked
        self._refutation = None

    def _task(self) -> str:
        pieces = self.pieces()
        turns = (len(self._lines[0]) - self.fixed_moves + 1) // 2
        return paragraph(
            _("You are {piece}.", piece=pieces[self.side]),
            _("A line loses.") if self.match.game.misere else "",
            _(self.puzzle.task, they=pieces[other_side(self.side)], turns=turns),
        )

    def _lines_through(self, match: Match) -> "list[tuple[int, ...]]":
        return [line for line in self._lines if line[: len(match.moves)] == match.moves]
