"""The coach's tools, in whichever mode has the board."""

from engine.app.effects import Focus
from engine.app.feature import Feature
from engine.app.help import with_help
from engine.app.speech import place_name
from engine.app.tasks import Job
from engine.app.values import Value, searched_values, solved_values
from engine.app.workers import WorkerError
from engine.features.coach.links import read_link, read_pasted
from engine.features.coach.practice import Practice
from engine.features.coach.reasons import Advice, best_move, tally
from engine.features.coach.review import Review
from engine.features.coach.timeline import Timeline
from engine.features.coach.tree import Tree
from engine.rules.catalog import all_games, game_from_key
from engine.rules.game import MoveError
from engine.rules.match import Match
from engine.text import _, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import View

ADVICE_SECONDS = 1.0
_KEPT_POSITIONS = 32


class Coach(Feature):
    """Whatever is on show goes when its game leaves the board, so that help can never spill into
    a game that counts."""

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._search = Job(app.start)
        self._tree = Tree(app)
        self._games = [{"value": game.key, "label": game.title()} for game in all_games()]
        self._paste_problem = ""
        # Recent answers, so that a hint and the squares agree, and undo shows them at once.
        self._known: "dict[object, list[Value]]" = {}
        self._put_away(app.mode.game_id or app.mode)

    def _put_away(self, game: object) -> None:
        self._game = game
        self._timeline = Timeline()
        self._shows_values = self._shows_tree = False
        self._hinted: "Match | None" = None  # where a hint was asked for
        self._hint: "Advice | None" = None

    def follow(self) -> None:
        mode, match = self.app.mode, self.app.mode.match
        game = mode.game_id or mode
        if not mode.is_practice or game != self._game:
            self._put_away(game)
        self._timeline.follow(match)
        if self._hinted and self._hinted.key != match.key:
            self._hinted = self._hint = None
        if (self._shows_values or self._shows_tree) and mode.advice_refusal():
            self._shows_values = self._shows_tree = False
        self._tree.follow(match if self._shows_tree else None)
        # Nothing is wanted while a machine is to move, so a move never waits behind advice.
        is_wanted = (self._shows_values or (self._hinted and not self._hint)) and self._can_move()
        self._search.follow(match.key if is_wanted and not self._values() else None, self._analyse)

    def fill(self, view: "View") -> None:
        if self._hint:
            view.notes = {c: n for c, n in view.notes.items() if "data-hint" not in n.attributes}
            self._hint.mark(view, _("hint"))
        values = self._values() if self._shows_values and self._can_move() else []
        for value in values:
            view.add_note(value.cell, value.note(roomy=view.match.game.size < 9))
        view.panels["coach"] = {
            # Redo stays once it has run out, so that one press too many lands on nothing else.
            "has_undone": bool(self._timeline.line),
            "cannot_redo": len(self._timeline.line) <= len(view.match.moves),
            "shows_values": self._shows_values,
            "values_key": _key(values) if self._shows_values and not view.match.result else "",
            "shows_tree": self._shows_tree,
            "games": self._games,
            "game": view.match.game.key,
            "paste_problem": self._paste_problem,
            "is_paste_bad": bool(self._paste_problem),
        }
        if self._shows_tree:
            view.panels["tree"] = self._tree.panel()

    async def on_undo(self) -> None:
        app, mode = self.app, self.app.mode

        def take_back() -> None:
            earlier = self._timeline.undo(mode.match, mode.side, mode.fixed_moves)
            count = len(mode.match.moves) - len(earlier.moves)
            self._go_to(
                earlier, ngettext("Took back {count} move.", "Took back {count} moves.", count)
            )

        if mode.step_back():
            return
        if mode.no_help:
            app.notify(_(mode.no_help))
        elif Timeline.can_undo(mode.match, mode.side, mode.fixed_moves):
            await with_help(app, take_back)
        else:
            app.notify(_("There is no move of yours to undo."))

    def on_redo(self) -> None:
        mode = self.app.mode
        later = self._timeline.redo(mode.match, mode.side)
        count = len(later.moves) - len(mode.match.moves)
        if count:
            self._go_to(later, ngettext("Replayed {count} move.", "Replayed {count} moves.", count))
        else:
            self.app.notify(_("There is no move to redo."))

    async def on_hint(self) -> None:
        if self.app.mode.machine_to_move:
            self.app.notify(_("Wait for the computer's move."))
        else:
            await self._advise(self._give_hint)

    async def on_values(self) -> None:
        def show() -> None:
            self._shows_values = True
            self.app.say(_("Values shown."), tally(self._values() if self._can_move() else []))

        if self._shows_values:
            self._shows_values = False
            self.app.say(_("Values hidden."))
        else:
            await self._advise(show)

    async def on_tree(self) -> None:
        if self._shows_tree:
            self._shows_tree = False
        elif self.app.mode.match.game.is_small:
            await self._advise(lambda: setattr(self, "_shows_tree", True))
        else:
            self.app.notify(_("The tree is for the 3×3 board. This game's is too big to show."))

    def on_branch(self, moves: str) -> None:
        self._tree.open(moves)

    async def on_review(self) -> None:
        app, mode = self.app, self.app.mode

        def review() -> None:
            opened = Review(app, mode.played_settings(), mode.whole_match)
            app.show(opened)
            app.say(_("Review."), opened.introduction())
            app.go_to_board("review-back")

        if not mode.whole_match.moves:
            app.notify(_("There are no moves to review yet."))
        elif mode.whole_match.result or (mode is app.home and mode.is_over):
            review()
        else:
            await self._advise(review)

    def open_link(self, address: "Address") -> None:
        try:
            match, settings = read_link(address, self.app.home.settings.level)
        except MoveError as error:
            self.app.notify(_("That link could not be opened."), sentence(str(error)))
        else:
            Practice(self.app, settings, match, _("Shared game")).open(address.text)

    def on_paste(self, text: str, game_key: str) -> None:
        app, game = self.app, game_from_key(game_key)
        try:
            match, settings = read_pasted(text, game, app.home.settings.level, app.device)
        except MoveError as error:
            self._paste_problem = paragraph(_("That could not be opened."), sentence(str(error)))
            app.say(self._paste_problem)
            app.emit(Focus("pasted-moves"))
        else:
            self._paste_problem = ""
            Practice(app, settings, match, _("Shared game")).open()
            app.go_to_board()

    def _can_move(self) -> bool:
        return not (self.app.mode.is_over or self.app.mode.machine_to_move)

    def _values(self) -> "list[Value]":
        """Of the position on the board. None are known until a big game's search has answered."""
        match = self.app.mode.match
        if match.key not in self._known and match.game.is_small:
            self._remember(match, solved_values(match))
        return self._known.get(match.key, [])

    def _remember(self, match: Match, values: "list[Value]") -> None:
        if len(self._known) >= _KEPT_POSITIONS:
            self._known = {}
        self._known[match.key] = values

    async def _analyse(self) -> None:
        app, match = self.app, self.app.mode.match
        try:
            self._remember(match, await searched_values(app.search, match, ADVICE_SECONDS))
        except (WorkerError, ValueError) as error:
            self._shows_values, self._hinted = False, None
            app.notify(_("The coach's search could not run: {cause}. Try again.", cause=error))
            return
        if self._hinted:
            self._give_hint()
        else:
            app.say(tally(self._values()))

    async def _advise(self, give: "Callable[[], object]") -> None:
        mode = self.app.mode
        if mode.advice_refusal() or mode.is_over:
            self.app.notify(mode.advice_refusal() or _("There are no more moves to make here."))
        else:
            await with_help(self.app, give)

    def _go_to(self, match: Match, news: str) -> None:
        self.app.mode.go_to(match)
        self.app.say(news, sentence(self.app.mode.status()))

    def _give_hint(self) -> None:
        app, match = self.app, self.app.mode.match
        self._hinted, values = match, app.mode.hint_values() or self._values()
        if values:
            self._hint = hint = best_move(match, values, app.pieces())
            app.notify(_("Try {square}.", square=place_name(match.game, hint.cell)), hint.text)
        else:
            app.notify(_("Looking for the best move…"))


def _key(values: "list[Value]") -> str:
    exact = [value.exact for value in values]
    proven = _("▲ win, ◆ draw or ▼ loss with best play. Numbers count both sides' moves.")
    estimated = _("△ win, ◇ draw and ▽ loss are the search's estimate, scored from −1 to +1.")
    return paragraph(proven * any(exact), estimated * (not all(exact))) or _(
        "Working out the values…"
    )
