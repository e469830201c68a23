"""Stepping through a game, with a judgement of each move."""

from engine.app.board.links import link_to
from engine.app.effects import Focus
from engine.app.view import Note, View
from engine.features.coach.comment import better_move, comment_on
from engine.features.coach.evaluations import Evaluations
from engine.features.coach.judgement import Judgement, turning_point
from engine.features.coach.move_list import move_rows
from engine.features.coach.players import introduction, players_fragment
from engine.features.coach.stepping import SteppedGame
from engine.rules.game import DRAW, other_side
from engine.rules.match import Match
from engine.text import _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.saves.pair import Pair
    from engine.app.settings import Settings

REVIEW_SECONDS = 0.3  # for each move of a big game


class Review(SteppedGame):
    """Its settings say whom to play on against."""

    view = "review"

    def __init__(self, app: "App", settings: "Settings", match: Match, pair: "Pair | None") -> None:
        if not settings.opponent.is_local:
            settings = settings.changed(opponent="computer")
        super().__init__(app, settings, match, Evaluations(app, (REVIEW_SECONDS,)))
        self.title = _("Review") + " · " + match.game.title()
        self.pair = pair
        self.called: "dict[str, str]" = {}  # the name of each side that had one in the game
        self.judgements: "dict[int, Judgement]" = {}  # by move number
        self.turning_point: "int | None" = None
        self._move_count = self.cursor.last - self.cursor.first
        self._has_stepped = False
        self._judge()

    @property
    def _is_complete(self) -> bool:
        return len(self.judgements) == self._move_count

    @property
    def _judgement(self) -> "Judgement | None":
        """Of the move on show."""
        return self.judgements.get(self.cursor.step)

    def open(self, step: int = -1) -> None:
        """At that step, or else at the turning point."""
        if step >= 0:
            self._has_stepped = True
            self.go(step)
        self.app.show(self)
        self.app.say(_("Review."), self._introduction(), self._summary(), self._step_aloud())

    def address(self) -> str:
        pairs = self.place() + self.settings.pairs()
        if self.pair:
            pairs.append(("names", "1"))
        if self._has_stepped:
            pairs.append(("step", str(self.cursor.step)))
        return link_to(self.whole_match, pairs) + players_fragment(self.called, self.forfeit)

    def names(self) -> "dict[str, str]":
        return dict(super().names(), **self.called)

    def status(self) -> str:
        if self.match.result:
            return self.turn_or_result()
        if self.forfeit and self.cursor.is_at_end:
            return _("{name} forfeits", name=self.names()[self.match.turn])
        if self.cursor.is_at_start:
            return _("The start")
        return _("After move {n} of {total}", n=self.cursor.step, total=self.cursor.last)

    def fill(self, view: View) -> None:
        super().fill(view)
        cursor, names = self.cursor, self.names()
        better = better_move(cursor, self._judgement, names)
        if better:
            view.notes[self.match.moves[-1]] = Note("", _("a weak move"), {"data-weak": ""})
            better.mark(view, _("better move"))
            # The advice is about the marks as they were before the move.
            marks, before = self.match.marks(), cursor.previous.lifetimes()
            view.lifetimes = {cell: before[cell] for cell in before if marks[cell]}
        view.tone = self.result or cursor.previous.turn
        if self.forfeit and cursor.is_at_end:
            view.tone = self.match.turn
        view.status_names_piece = self.result not in (None, DRAW) and names == view.pieces
        view.panels["review"] = {
            "players": self._introduction(),
            "summary": self._summary(),
            "comment": comment_on(cursor, self._judgement, names),
            "has_turning_point": bool(self.turning_point),
            "retry_style": "primary" if better else "",
            "moves": move_rows(cursor.matches, self.judgements, self.match, names),
        }

    def on_place(self, cell: int) -> None:
        better = better_move(self.cursor, self._judgement, self.names())
        if better and cell == better.cell:
            self.on_try_again()
            self.app.board.on_place(cell)
        else:
            self.app.notify(_("This is a review. To move, choose Play on from here."))

    def on_step(self, where: str) -> None:
        self._has_stepped = True
        if where == "turning-point":
            self.go(self.turning_point or 0)
        else:
            super().on_step(where)
        self.app.say(self._step_aloud())

    def on_retry(self) -> None:
        super().on_retry()
        self.app.emit(Focus("review-back"))

    def on_try_again(self) -> None:
        """From the position before the move on show, with the player to make that move."""
        if self.cursor.is_at_start:
            return
        before, settings = self.cursor.previous, self.settings
        changes_sides = settings.opponent.is_machine and before.turn != settings.side
        self._play_on(before, settings.changed(side=before.turn) if changes_sides else settings)
        if changes_sides:
            self.app.acknowledge(
                _(
                    "That was your opponent's move, so you have changed sides. You are {piece}.",
                    piece=self.pieces()[before.turn],
                )
            )

    def _to_search(self) -> "list[Match]":
        matches = self.cursor.matches[:-1][::-1]
        if not self.cursor.is_at_start:
            matches.insert(0, self.cursor.previous)  # it judges the move on show
        return [match for match in matches if not self.evaluations.of(match)]

    async def _search(self, match: Match) -> None:
        await self.evaluations.search(match)
        self._judge()
        if self._is_complete:
            self.app.say(self._summary(), self._step_aloud())

    def _judge(self) -> None:
        judged = self.judgements = self.evaluations.judgements(self.cursor.matches)
        for number in sorted(judged, reverse=True):
            if number + 1 in judged:
                judged[number] = judged[number].with_hindsight(judged[number + 1])
        if self._is_complete:
            self.turning_point = turning_point(judged, self.whole_match.result)
            if self.turning_point and not self._has_stepped:
                self.go(self.turning_point)

    def _introduction(self) -> str:
        names = self.names() if self.called or self.forfeit else {}
        return introduction(names, self.whole_match.turn, self.forfeit)

    def _step_aloud(self) -> str:
        comment = comment_on(self.cursor, self._judgement, self.names(), aloud=True)
        return paragraph(sentence(self.status()), comment)

    def _summary(self) -> str:
        judged, point = self.judgements, self.turning_point
        if not self._is_complete:
            return _("Analysing: {n} of {total} moves.", n=len(judged), total=self._move_count)
        if self.forfeit:
            return _("The forfeit decided the game.")
        if point and judged[point].exact:
            return _("Move {n} changed the result.", n=point)
        if point:
            return _("Move {n} probably changed the result.", n=point)
        if not all(judgement.exact for judgement in judged.values()):
            return _("The search found no one move that changed the result.")
        first, turn = judged[self.cursor.first + 1].best, self.cursor.matches[0].turn
        if first.result == "draw":
            return _("No move changed the result: neither side went wrong.")
        piece = self.names()[turn if first.result == "win" else other_side(turn)]
        return _(
            "No move changed the result: {piece} could force a win from the start.", piece=piece
        )
