"""The coach's tools, on whichever board is on show."""

from engine.app.board.help import HasHelp, with_help
from engine.app.board.layout import is_dense, is_large
from engine.app.board.speech import place_name
from engine.app.board.values import Value
from engine.app.feature import Feature
from engine.app.saves.pair import Pair
from engine.app.tasks import Job
from engine.features.coach.candidates import candidates, in_words
from engine.features.coach.evaluations import Evaluations
from engine.features.coach.links import linked_game, settings_for
from engine.features.coach.practice import PlayingOn, Practice
from engine.features.coach.reasons import LOOKING, Advice, best_move, tally
from engine.features.coach.timeline import Timeline, can_undo
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.text import N_, _, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.analysis.feature import Analyser

ADVICE_SECONDS = 1.0
_KEPT_POSITIONS = 32


class Coach(Feature):
    """A hint, the values and the undone moves are dropped when their game leaves the board, so
    that no help carries over to a game that counts."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._search = Job(app.start)
        # Recent answers, so that a hint and the squares agree, and undo shows them at once.
        self._evaluations = Evaluations(app, (ADVICE_SECONDS,), most_kept=_KEPT_POSITIONS)
        self._practice: "Practice | None" = None  # that Play had when it was last on show
        self._reset(app.board.game_id or app.board)

    def _reset(self, game: object) -> None:
        self._game = game
        self._timeline = Timeline()
        board = self.app.board
        self._wants_values = self._shows_values = isinstance(board, HasHelp) and board.shows_values
        self._hinted: "Match | None" = None  # where a hint was asked for
        self._hint: "Advice | None" = None

    def follow(self) -> None:
        board, match = self.app.board, self.app.board.match
        if not self.app.navigation.has_board:
            self._search.cancel()
            return  # all is as it was when the player comes back
        if self.app.navigation.section == "play":
            self._offer_way_back()
        game = board.game_id or board
        if not board.is_practice or game != self._game:
            self._reset(game)
        self._timeline.follow(match)
        if self._hinted and self._hinted.key != match.key:
            self._hinted = self._hint = None
        self._shows_values = self._wants_values and not self._refusal()
        if self._hinted and not self._hint and self._own_values():
            self._give_hint()
        # Nothing is wanted while a machine is to move, so a move never waits behind advice.
        is_wanted = (self._shows_values or (self._hinted and not self._hint)) and self._can_move()
        needs_search = is_wanted and self._own_values() is None and not self._values()
        self._search.follow(match.key if needs_search else None, self._analyse)

    def fill(self, view: "View") -> None:
        if not self.app.navigation.has_board:
            return
        if self._hint:
            view.notes = {c: n for c, n in view.notes.items() if "data-hint" not in n.attributes}
            self._hint.mark(view, _("hint"))
        values = self._values() if self._shows_values and self._can_move() else []
        match, is_tiny = view.match, is_large(view.match.game)
        for value in candidates(match, values) if values and is_tiny else values:
            note = value.note(not is_dense(match.game), is_tiny)
            if is_tiny and self._hint and self._hint.cell == value.cell:
                note.text = ""  # or the star would take the place of a sign
            view.add_note(value.cell, note)
        undone = self._timeline.cursor
        view.panels["coach"] = {
            # Redo stays once it has run out, so that one press too many lands on nothing else.
            "has_undone": undone is not None,
            "cannot_redo": undone is None or undone.is_at_end,
            "shows_values": self._shows_values,
            "values_key": _key(match, values) if self._shows_values and not match.result else "",
        }

    async def on_undo(self) -> None:
        app, board = self.app, self.app.board
        if not isinstance(board, HasHelp):
            self._refuse(self._refusal())
        elif board.step_back():
            pass
        elif can_undo(board.match, board.side, board.fixed_moves):
            await with_help(app, self.take_back)
        else:
            self._refuse(_("There is no move of yours to undo."))

    def take_back(self) -> None:
        """The player's last move, for Redo to play again. The caller pays for any help."""
        board = self.app.board
        assert isinstance(board, HasHelp)
        earlier = self._timeline.undo(board.match, board.side, board.fixed_moves)
        count = len(board.match.moves) - len(earlier.moves)
        self._go_to(earlier, ngettext("Took back {count} move.", "Took back {count} moves.", count))

    def on_redo(self) -> None:
        board = self.app.board
        later = self._timeline.redo(board.match, board.side)
        count = len(later.moves) - len(board.match.moves)
        if count:
            self._go_to(later, ngettext("Replayed {count} move.", "Replayed {count} moves.", count))
        else:
            self.app.notify(_("There is no move to redo."))

    async def on_hint(self) -> None:
        if self.app.board.machine_to_move:
            self._refuse(_("Wait for the computer's move."))
        else:
            await self._advise(self._give_hint)

    async def on_values(self) -> None:
        def show() -> None:
            self._wants_values = True
            values = self._values() if self._can_move() else []
            self.app.say(_("Values shown."), tally(self.app.board.match, values))

        if self._shows_values:
            self._wants_values = False
            self.app.say(_("Values hidden."))
        else:
            await self._advise(show)

    async def on_review(self) -> None:
        app, board = self.app, self.app.board
        if board.whole_match.last_move is None:
            self._refuse(_("There are no moves to review yet."))
            return
        analyser: "Analyser | None" = await app.load("analysis")
        if not analyser or app.board is not board:
            return
        if board.whole_match.result or board.forfeit or (board is app.home and board.is_over):
            analyser.review_board(board)
        else:
            await self._advise(lambda: analyser.review_board(board))

    def is_advising(self, board: "HasHelp") -> bool:
        """Whether the squares of that board show values or a hint, or are waiting to."""
        if board is not self._game:
            return board.shows_values
        return self._wants_values or self._hinted is self.app.board.match

    def open_link(self, address: "Address") -> None:
        app = self.app
        match = linked_game(app, address) if "moves" in address.fragment else None
        if match:
            settings = settings_for(match, address, app.home.settings.level)
            kind = PlayingOn if address.word("view") == PlayingOn.view else Practice
            pair = Pair(app.saves) if "names" in address.query else None
            practice = kind(app, settings, match, pair)
            practice.first = match.first(address.number("from", len(match.moves)))
            practice.open()

    def _refusal(self) -> str:
        board = self.app.board
        return board.advice_refusal() if isinstance(board, HasHelp) else _(board.why_no_help)

    def _own_values(self) -> "list[Value] | None":
        return self.app.board.own_values() if isinstance(self.app.board, HasHelp) else None

    def _can_move(self) -> bool:
        board = self.app.board  # a puzzle goes on after a refutation has ended its match
        return not (board.is_over or board.match.result or board.machine_to_move)

    def _values(self) -> "list[Value]":
        """Of the position on the board. None are known until a big game's search has answered."""
        own = self._own_values()
        return self._evaluations.values(self.app.board.match) if own is None else own

    async def _analyse(self) -> None:
        if not await self._evaluations.search(self.app.board.match):
            self._wants_values, self._hinted = False, None
        elif self._hinted:
            self._give_hint()
        else:
            self.app.say(tally(self.app.board.match, self._values()))

    async def _advise(self, give: "Callable[[], object]") -> None:
        board = self.app.board
        if self._refusal() or board.is_over:
            self._refuse(self._refusal() or _("There are no more moves to make here."))
        else:
            await with_help(self.app, give)

    def _refuse(self, reason: str) -> None:
        """The notice goes once the computer, a friend or another tab has changed the game."""

        def state() -> object:
            board = self.app.board
            position = board.match.key if isinstance(board, HasHelp) else None
            return self.app.screen, board.is_over, self._refusal(), position

        then = state()
        self.app.notify(reason, holds=lambda: state() == then)

    def _offer_way_back(self) -> None:
        """A practice game is saved nowhere, so whatever takes its place on Play can be undone."""
        board, left = self.app.board, self._practice
        self._practice = board if isinstance(board, Practice) else None
        if left and left is not board and left.is_under_way and left.address() != board.address():
            self.app.notify(_("You left an unfinished practice game."), undo=left.reopen)

    def _go_to(self, match: Match, news: str) -> None:
        self.app.board.go_to(match)
        self.app.say(news, sentence(self.app.board.status()))

    def _give_hint(self) -> None:
        app, board, match = self.app, self.app.board, self.app.board.match
        assert isinstance(board, HasHelp)
        self._hinted, values = match, board.hint_values() or self._values()
        if values:
            self._hint = hint = best_move(match, values, app.board.names())
            # A reason that is a plain fact would make a guess sound certain.
            is_guess = not (values[0].exact or hint.kind in ("estimate", "blocks", "last"))
            advice = N_("The search suggests {square}.") if is_guess else N_("Try {square}.")
            shown = paragraph(_(advice, square=cell_name(match.game, hint.cell)), hint.text)
            spoken = paragraph(_(advice, square=place_name(match.game, hint.cell)), hint.speech)
            app.notify(shown, spoken=spoken, holds=lambda: self._hint is hint)
        else:
            app.notify(_(LOOKING), holds=lambda: self._hinted and not self._hint)


def _key(match: Match, values: "list[Value]") -> str:
    if not values:
        return _("Working out the values…")
    if is_large(match.game):
        return in_words(match, values)
    exact = [value.exact for value in values]
    proven = _("▲ win, ◆ draw or ▼ loss with best play. Numbers count both sides' moves.")
    estimated = _("△ ◇ ▽ are the search's estimate, from −1 (a loss) to +1 (a win).")
    return paragraph(proven if any(exact) else "", "" if all(exact) else estimated)
