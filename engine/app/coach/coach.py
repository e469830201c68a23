"""The coach's tools, at whichever table has the board."""

from engine.app.coach.guest import Guest, SideGame, settings_for
from engine.app.coach.known import KnownValues, same_match
from engine.app.coach.marks import add_note, mark_reason
from engine.app.coach.practice import off_limits, refusal, with_help
from engine.app.coach.puzzle_table import PuzzleTable
from engine.app.coach.reasons import Reason, best_move
from engine.app.coach.review import Review
from engine.app.coach.timeline import Timeline
from engine.app.coach.values import Value, count_of, tally
from engine.app.match import Match
from engine.app.pieces import saved_pieces
from engine.app.session import Session
from engine.app.speech import place_name, sentence
from engine.app.table import Table, View
from engine.players.perfect import is_small

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app import Effects

ADVICE_SECONDS = 1.0
REVIEW_SECONDS = 0.3  # for each move of a game


class Coach:
    """Call `follow` before each paint. Whatever is on show goes when its game leaves the board,
    so help can never spill into a game that counts."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._table: Table = session
        self._home: Table = session
        self._game: "tuple[object, ...]" = ()
        self._known = KnownValues()
        self._put_away()

    def _put_away(self) -> None:
        self.timeline = Timeline()
        self.shows_values = self.shows_tree = self.search_failed = False
        self._hinted: "Match | None" = None  # where a hint was asked for
        self._hint: "Reason | None" = None

    def follow(self, table: Table, home: Table) -> None:
        """`home` has the player's own game, and `table` is that or a guest."""
        session = self._session
        self._table, self._home = table, home
        counts = not (isinstance(table, Guest) or (table is session and session.practice))
        if counts or (table, session.settings) != self._game:
            self._game = (table, session.settings)
            self._put_away()
            return
        self.timeline.follow(self._match)
        if not same_match(self._hinted, self._match):
            self._hinted = self._hint = None
        if (self.shows_values or self.shows_tree) and refusal(session, table, home):
            self.shows_values = self.shows_tree = False

    def decorate(self, view: View) -> None:
        if self._hint:
            if isinstance(self._table, Review):
                view.notes.clear()  # one star at a time
            mark_reason(view, self._hint, "hint")
        for value in self.shown_values() or ():
            add_note(view, value.cell, value.note(roomy=view.match.game.size < 9))

    def shown_values(self) -> "list[Value] | None":
        return self._known.of(self._match) if self.shows_values and self._can_move() else None

    def undo(self) -> "Effects":
        table = self._table
        if isinstance(table, Review):
            return table.step_to(table.step - 1)
        refused = off_limits(self._session, table, self._home)
        if refused:
            return [("notice", refused)]
        fixed = table.fixed_moves if isinstance(table, Guest) else 0
        if not self.timeline.before(self._match, self._side, fixed):
            return [("notice", "There is no move of yours to undo.")]

        def take_back() -> "Effects":
            self.timeline.remember(self._match)
            return self._go_to(self.timeline.before(self._match, self._side, fixed), "Took back")

        return take_back() if isinstance(table, Guest) else self._help(take_back)

    def redo(self) -> "Effects":
        later = self.timeline.after(self._match, self._side)
        return (
            self._go_to(later, "Replayed") if later else [("notice", "There is no move to redo.")]
        )

    def hint(self) -> "Effects":
        if self._table.awaited_reply():
            return [("notice", "Wait for the computer's move.")]
        return self._advise(self._give_hint)

    def toggle_values(self) -> "Effects":
        if self.shows_values:
            self.shows_values = False
            return [("say", "Values hidden.")]
        return self._advise(self._show_values)

    def toggle_tree(self) -> "Effects":
        if self.shows_tree:
            self.shows_tree = False
            return []
        if not is_small(self._match.game):
            return [("notice", "The tree is for the 3×3 board. This game's is too big to show.")]
        return self._advise(self._show_tree)

    def review(self) -> "Effects":
        table, match = self._table, self._match
        if isinstance(table, Review):
            return [("say", table.introduction())]
        if not match.moves:
            return [("notice", "There are no moves to review yet.")]
        return self._open_review() if match.result else self._advise(self._open_review)

    def wanted(self) -> "tuple[Match, float] | None":
        """The position that the search should value next, and for how many seconds."""
        table, match = self._table, self._match
        if self.search_failed:
            return None
        if self._awaits_advice():
            return match, ADVICE_SECONDS
        before = table.wanted() if isinstance(table, Review) else None
        return (before, REVIEW_SECONDS) if before else None

    def analysed(self, match: Match, values: "list[Value]") -> "Effects":
        """The search's answer, which is dropped unless it is for the position still wanted."""
        wanted = self.wanted()
        if not (wanted and same_match(wanted[0], match)):
            return []
        if isinstance(self._table, Review) and not self._awaits_advice():
            return self._table.analysed(match, values)
        self._known.keep(match, values)
        return self._give_hint() if self._hinted else [("say", tally(values))]

    def analysis_failed(self, cause: str) -> "Effects":
        self.search_failed, self.shows_values, self._hinted = True, False, None
        return [("notice", f"The coach's search could not run: {cause}. Try again.")]

    @property
    def _match(self) -> Match:
        table = self._table
        return table.match if isinstance(table, (Guest, Session)) else table.view().match

    @property
    def _side(self) -> str:
        if isinstance(self._table, Guest):
            return self._table.side
        return self._session.settings.side if self._session.settings.against_machine else ""

    def _is_over(self) -> bool:
        table = self._table
        return table.is_solved if isinstance(table, PuzzleTable) else bool(self._match.result)

    def _can_move(self) -> bool:
        return not (self._is_over() or self._table.awaited_reply())

    def _awaits_advice(self) -> bool:
        asked = self.shows_values or (self._hinted is not None and self._hint is None)
        return asked and self._can_move() and self._known.of(self._match) is None

    def _advise(self, give: "Callable[[], Effects]") -> "Effects":
        refused = refusal(self._session, self._table, self._home)
        if refused or self._is_over():
            return [("notice", refused or "There are no more moves to make here.")]
        self.search_failed = False
        return self._help(give)

    def _help(self, give: "Callable[[], Effects]") -> "Effects":
        return with_help(self._session, self._table, give)

    def _go_to(self, match: "Match | None", verb: str) -> "Effects":
        table = self._table
        assert match and isinstance(table, (Guest, Session))
        moves = count_of(abs(len(match.moves) - len(table.match.moves)), "move")
        return table.go_to(match) + [("say", f"{verb} {moves}. " + sentence(table.view().status))]

    def _give_hint(self) -> "Effects":
        table, match = self._table, self._match
        self._hinted = match
        if isinstance(table, PuzzleTable):
            self._hint = table.hint()
        else:
            values = self._known.of(match)
            if not values:
                return [("notice", "Looking for the best move…")]
            self._hint = best_move(match, values, saved_pieces(self._session.saves))
        return [("notice", f"Try {place_name(match.game, self._hint.cell)}. {self._hint.text}")]

    def _show_values(self) -> "Effects":
        self.shows_values = True
        values = self.shown_values()
        return [("say", "Values shown." + (" " + tally(values) if values else ""))]

    def _show_tree(self) -> "Effects":
        self.shows_tree = True
        return []

    def _open_review(self) -> "Effects":
        table, match = self._table, self._match
        settings = table.settings if isinstance(table, SideGame) else self._session.settings
        if isinstance(table, PuzzleTable) or settings.opponent == "remote":
            settings = settings_for(match.game, "computer", settings.level, table.view().side)
        review = Review(match, settings, self._session.saves)
        return [("coach.lend", review), ("say", "Review. " + review.introduction())]
