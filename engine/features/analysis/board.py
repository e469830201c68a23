"""The one screen that reviews a game and analyses a position: a main line, its variations, and a
search that judges them. A review is an analysis whose main line was played, and so stays."""

from engine.app.board.cursor import Cursor
from engine.app.board.help import HasHelp
from engine.app.board.links import HasLink, link_to
from engine.app.board.screen import BoardScreen
from engine.app.board.speech import describe_move
from engine.app.effects import Confirm, Focus, ScrollTo
from engine.app.settings import game_pairs
from engine.app.view import Memo, Note, View
from engine.features.analysis.comment import comment_on, summary_of
from engine.features.analysis.panel import panel_of, scorecard_of
from engine.features.analysis.report import Report
from engine.features.analysis.variations import MAX_MOVES, Variations, shared
from engine.features.coach import LOOKING, PlayingOn, best_move
from engine.features.play.own_position import KEEPS_QUIET, games_at_stake, own_positions
from engine.rules.game import DRAW, IllegalMove
from engine.rules.notation import cell_name
from engine.text import N_, _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.board.values import Value
    from engine.features.analysis.feature import Analyser
    from engine.features.analysis.players import Players
    from engine.features.analysis.variations import Moves
    from engine.features.coach import Advice
    from engine.rules.match import Match

_SEARCHES_BEFORE_THE_GRAPH = 2  # of the position on show, when its values are wanted
_LONGEST_NAME = 12  # of a side that has forfeited, so that there is room to say so


class Analysis(BoardScreen, HasHelp, HasLink):
    """`match` is at the cursor, which is on the line numbered `branch`. `main` has the matches of
    the main line. All of it is kept in the page address."""

    section, view, kind, is_practice = "learn", "analysis", N_("Analysis"), True
    shows_values, is_game = True, False

    def __init__(self, analyser: "Analyser", match: "Match", players: "Players") -> None:
        self.cursor, self.evaluations = Cursor(match), analyser.evaluations_for(match)
        super().__init__(analyser.app, players.settings, self.cursor.match)
        self.title = _(self.kind) + " · " + match.game.title()
        self.players, self.pair, self.forfeit = players, players.pair, players.forfeit
        self.side = players.own_side
        self.variations, self.branch = Variations(match.moves, self.is_game), 0
        self.main = self.cursor.matches
        self.saved_as = ""  # its address among the tab's saved analyses
        self.move_rows = Memo()
        self._coach = analyser.coach
        self._has_stepped = not self.is_game  # or else it goes to the turning point, once known
        self._withheld: "list[Match]" = []
        self._stakes, self._reports, self._scorecard, self._panel = Memo(), Memo(), Memo(), Memo()
        self._judge()

    @property
    def whole_match(self) -> "Match":
        return self.cursor.line

    @property
    def is_locked(self) -> bool:
        return self.is_over

    @property
    def outcome(self) -> str:
        """Nobody wins by stepping to the end."""
        return ""

    @property
    def main_step(self) -> int:
        """The cursor's, or in a variation the last that it shares with the main line."""
        return shared(self.match.moves, self.variations.lines[0])

    @property
    def is_on_main_line(self) -> bool:
        return self.main_step == self.cursor.step

    @property
    def is_at_forfeit(self) -> bool:
        return bool(self.forfeit) and self.match is self.main[-1]

    def go_to_line(self, branch: int, step: int) -> None:
        lines = self.variations.lines
        self.branch, self._has_stepped = min(branch, len(lines) - 1), True
        self.main = self.cursor.matches_along(lines[0])
        self.cursor.use_line(lines[self.branch])
        self.match = self.cursor.go(step)
        self._judge()

    def open(self) -> None:
        self.app.show(self)
        self._say(sentence(self.title), self._findings() if self.is_game else "")

    def resume(self) -> None:
        self.open()
        self.app.go_to_board("analysis-back")

    def address(self) -> str:
        return self.address_at(self.place())

    def address_at(self, place: "list[tuple[str, str]]") -> str:
        """For this screen, or for one that leads back to it."""
        pairs = place + self.players.pairs() + self._cursor_pairs()
        return self._with_moves(pairs) + self.players.fragment()

    def contents(self) -> str:
        """Its address without the cursor, or nothing if the player has added no move to it."""
        if not (self.variations.lines[1:] if self.is_game else self.variations.lines[0]):
            return ""
        return self._with_moves(self.place() + self.players.pairs()) + self.players.fragment()

    def link(self) -> "tuple[str, str]":
        """It names nobody."""
        if self.is_game and not self.contents():
            return _("Link to this game"), link_to(self.whole_match)
        pairs = self.place() + game_pairs(self.match.game) + self._cursor_pairs()
        return _("Link to this analysis"), self._with_moves(pairs)

    def names(self) -> "dict[str, str]":
        return dict(super().names(), **self.players.called)

    def status(self) -> str:
        if self.is_at_forfeit:
            return _("{name} forfeits", name=_shortened(self.names()[self.match.turn]))
        return self.turn_or_result()

    def advice_refusal(self) -> str:
        return _(KEEPS_QUIET) if self.match in self._withheld else ""

    def own_values(self) -> "list[Value]":
        return self.evaluations.values(self.match)

    def take_help(self) -> str:
        """It is free, but needs the search."""
        self.evaluations.has_failed = False
        return ""

    def step_back(self) -> bool:
        """After Empty board or Delete move, this Undo does what the notice's does."""
        if not self.app.take_undo():
            self.on_step("back")
        return True

    def follow(self) -> None:
        self._judge()
        wanted = [] if self.evaluations.has_failed else self._to_search()
        # With the count of answers, a position that is wanted again is searched again.
        subject = (wanted[0], self.evaluations.answers) if wanted else None
        self.job.follow(subject, lambda: self._search(wanted[0]))

    def fill(self, view: View) -> None:
        better, has_failed = self._starred(), self.evaluations.has_failed
        if better:
            grade = self.report.judgements[self.cursor.step].grade
            view.notes[self.match.moves[-1]] = Note("", _("a weak move"), {"data-weak": grade})
            better.mark(view, _("better move"))
            # The advice is about the marks as they were before the move.
            marks, before = self.match.marks(), self.cursor.previous.lifetimes()
            view.lifetimes = {cell: before[cell] for cell in before if marks[cell]}
        elif self._coach.is_advising(self) and self.own_values() and not self.advice_refusal():
            view.notes[self.own_values()[0].cell] = Note("", _("best move"), {"data-best": ""})
        names = self.names()
        view.status_names_piece = self.result != DRAW and names == view.pieces
        place = (self.match, self.branch, tuple(self.variations.lines))
        search = (self.report, self.line_report, has_failed, self._is_deepening)
        inputs = (place, search, names, view.pieces, bool(better))
        view.panels["analysis"] = self._panel.get(inputs, lambda: panel_of(self))
        if self.is_game or self.main[1:]:
            shown = (self.report, self.players.labels(), view.pieces, bool(self.branch), has_failed)
            view.panels["scorecard"] = self._scorecard.get(shown, lambda: scorecard_of(self))

    def comment(self, aloud: bool = False) -> str:
        """On the move that led to the cursor."""
        cursor, match = self.cursor, self.match
        if self.forfeit and self.is_at_forfeit:
            loser = _shortened(self.names()[match.turn])
            cause = _("{name} forfeited: {cause}", name=loser, cause=self.forfeit.cause())
            return _("{clause}.", clause=cause)
        if cursor.is_at_start:
            return self.summary() if self.is_game else ""
        judgement, before = self.line_report.judgements.get(cursor.step), cursor.previous
        if aloud:
            played = describe_move(match, self.names())
        else:
            square = cell_name(match.game, match.moves[-1])
            played = _("{piece} played {square}.", piece=self.pieces()[before.turn], square=square)
        if judgement:
            better = None if aloud else self._starred()
            has_star = better is not None and not _is_covered(match, better.cell)
            verdict = comment_on(before, judgement, self.pieces(), aloud, has_star)
            return paragraph(played if aloud else "", verdict)
        quiet = _("The coach keeps quiet, since you face this choice in your game in progress.")
        return paragraph(played, quiet if before in self._withheld else "")

    def summary(self) -> str:
        if self.forfeit:
            return _("The forfeit decided the game.")
        return (
            summary_of(self.report, self.main[0], self.names()) if self.report.is_complete else ""
        )

    def search_state(self) -> str:
        """Of the position on show."""
        shown, has_failed = self.evaluations.of(self.match), self.evaluations.has_failed
        if self.advice_refusal() or not shown:
            return self.advice_refusal() or ("" if has_failed else _("Searching…"))
        if shown.is_proven or not shown.depth:
            return ""
        if self._is_deepening and not has_failed:
            return _("An estimate at depth {n}, and going deeper…", n=shown.depth)
        return _("An estimate at depth {n}.", n=shown.depth)

    def takes(self, cell: int) -> bool:
        better = self._starred()
        return bool(better and cell == better.cell) or super().takes(cell)

    def on_place(self, cell: int) -> None:
        """The star is played in place of the weak move, and any other square after it."""
        better = self._starred()
        before = self.cursor.previous if better and cell == better.cell else self.match
        try:
            self._play(before.played(cell).moves)
        except IllegalMove as error:
            self.app.notify(sentence(str(error)))

    def on_step(self, where: str) -> None:
        self.go_to_line(self.branch, self.cursor.step_named(where))
        self._say()

    def on_scrub(self, step: str) -> None:
        """Along the graph. Nothing is said, since a screen reader reads the slider's own value."""
        self.go_to_line(0, int(step))

    def on_next_mark(self, which: str) -> None:
        """To that side's next move of that grade, as in "X mistake", and from its last round to
        its first."""
        side, grade = which.split()
        numbers = self.report.graded(grade, side)
        if numbers:
            self.go_to_line(0, ([n for n in numbers if n > self.main_step] or numbers)[0])
            self._say()

    def on_line(self, branch: str) -> None:
        """To a variation's first move, or to the move of the main line that was left."""
        number, lines = int(branch), self.variations
        if number:
            self.go_to_line(number, lines.start_of(number) + 1)
        else:
            self.go_to_line(0, self.main_step + (0 if self.is_on_main_line else 1))
        self._say(_("Variation {n}.", n=number) if number else _("Main line."))

    def on_switch(self, by: str) -> None:
        """To the next line, or the one before."""
        count = len(self.variations.lines)
        if count > 1:
            self.on_line(str((self.branch + int(by)) % count))
        else:
            text = _("There are no variations. Step back and play another move to make one.")
            self.app.notify(text)

    def on_follow(self, count: str) -> None:
        """Plays that many moves of the best line."""
        evaluation = self.evaluations.of(self.match)
        if evaluation and not self.advice_refusal():
            self._play(self.match.moves + tuple(evaluation.line()[: int(count)]))
            self.app.emit(Focus("analysis-back"))

    def on_promote(self) -> None:
        if not self.is_game:
            self.variations.promote(self.branch)
            self.go_to_line(0, self.cursor.step)
            self.app.say(_("This is now the main line."))

    async def on_delete(self) -> None:
        moves, lines = self.match.moves, self.variations
        if self.cursor.is_at_start or (self.is_game and self.is_on_main_line):
            return
        if len(lines.through(moves)) > 1 or not self.cursor.is_at_end:
            text = _("Every move after it goes too.")
            if not await Confirm(_("Delete move {n}?", n=len(moves)), text, _("Delete")):
                return
        before, branch = list(lines.lines), self.branch

        def restore() -> None:
            lines.lines = before
            self.go_to_line(branch, len(moves))
            self._say()
            self.app.emit(Focus("analysis-back"))

        lines.delete(moves)
        self.go_to_line(lines.through(moves[:-1])[0], len(moves) - 1)
        self.app.notify(_("Deleted."), undo=restore)
        self._say()

    def on_more(self) -> None:
        """On a phone, the rest of the card is out of sight."""
        self.app.emit(ScrollTo("analysis-tools"))
        self.app.emit(Focus("play-on"))

    def on_play_on(self) -> None:
        """Two players go on as they were. The computer stands in for anyone who cannot."""
        if self.is_over:
            self.app.notify(_("The game is over here. Step back to play on."))
            return
        settings = self.settings
        if not (self.side or self.pair):
            settings = settings.changed(opponent="computer", side=self.match.turn)
        elif not settings.opponent.is_local or settings.opponent.feature:
            settings = settings.changed(opponent="computer")
        PlayingOn(self.app, settings, self.match, self.pair).open()
        self.app.go_to_board()

    @property
    def _is_deepening(self) -> bool:
        """Only while the values are wanted, so that a review's verdicts stay as they are."""
        shown = self.evaluations.of(self.match)
        is_wanted = self._coach.is_advising(self) and not self.advice_refusal()
        return is_wanted and (not shown or self.evaluations.can_deepen(shown))

    def _starred(self) -> "Advice | None":
        """In place of a weak move of the game, unless the squares speak of the next move."""
        judgement = self.report.judgements.get(self.cursor.step)
        if not (self.is_game and self.is_on_main_line and judgement and judgement.is_weak):
            return None
        if self.is_at_forfeit or self._coach.is_advising(self):
            return None
        return best_move(self.cursor.previous, judgement.values, self.pieces())

    def _judge(self) -> None:
        """Brings `report`, on the main line, and `line_report` up to date."""
        main, line, evaluations = self.main, self.cursor.matches, self.evaluations
        stakes, ends = games_at_stake(self.app, self.match.game), (main[-1], line[-1])
        inputs = (ends, [match.key for match in stakes])
        withheld = self._withheld = self._stakes.get(
            inputs, lambda: own_positions(stakes, main + line)
        )

        def reports() -> "tuple[Report, Report]":
            report = Report(main, evaluations, withheld)
            return report, Report(line, evaluations, withheld) if self.branch else report

        self.report, self.line_report = self._reports.get((inputs, evaluations.answers), reports)
        if self.report.is_complete and not (self._has_stepped or self.forfeit):
            self.match = self.cursor.go(self.report.turning_point() or self.cursor.last)
            self._has_stepped = True

    def _play(self, moves: "Moves") -> None:
        lines = self.variations
        known, count = max([shared(line, moves) for line in lines.lines]), len(lines.lines)
        if known < len(moves) and lines.count() + len(moves) - known > MAX_MOVES:
            self.app.notify(_("An analysis holds {n} moves. Delete some first.", n=MAX_MOVES))
            return
        is_same_line = self.branch in lines.through(moves)
        self.go_to_line(self.branch if is_same_line else lines.add(moves), len(moves))
        self._say(_("New variation.") if len(lines.lines) > count else "")

    def _cursor_pairs(self) -> "list[tuple[str, str]]":
        pairs = [("branch", str(self.branch))] if self.branch else []
        has_step = self._has_stepped if self.is_game else not self.cursor.is_at_end
        return pairs + ([("step", str(self.cursor.step))] if has_step else [])

    def _with_moves(self, pairs: "list[tuple[str, str]]") -> str:
        lines = self.variations
        others = "&lines=" + lines.written(self.match.game) if lines.lines[1:] else ""
        return link_to(self.main[-1], pairs) + others

    def _findings(self) -> str:
        """The scorecard, for someone who cannot see it at a glance."""
        if not self.report.is_complete:
            return ""
        sides = [sentence(side["speech"]) for side in scorecard_of(self)["sides"]]
        return paragraph(self.summary() if not self.cursor.is_at_start else "", *sides)

    def _say(self, *news: str) -> None:
        shown, worth = self.evaluations.of(self.match), self.advice_refusal()
        if shown and not worth and self._coach.is_advising(self):
            worth = shown.words(self.pieces())
        start = _("The start.") if self.cursor.is_at_start else ""
        self.app.say(paragraph(*news), start, self.comment(True), sentence(self.status()), worth)

    def _to_search(self) -> "list[Match]":
        """The most urgent first: what is on show, the graph, and then what is on show again."""
        here, line = self.match, self.line_report
        wanted = [match for match in (here, self.cursor.previous) if match in line.unsearched]
        if self.cursor.previous in line.doubtful and self._has_stepped:
            wanted.append(self.cursor.previous)
        wanted += self.report.unsearched + self.report.doubtful + line.unsearched + line.doubtful
        if not self._is_deepening:
            return wanted
        shown = self.evaluations.of(here)
        is_urgent = not shown or shown.searches < _SEARCHES_BEFORE_THE_GRAPH
        return [here] + wanted if is_urgent else wanted + [here]

    async def _search(self, match: "Match") -> None:
        was_complete = self.report.is_complete
        found = await self.evaluations.search(match)
        had_comment = self.cursor.step in self.line_report.judgements
        self._judge()
        if not found:
            self.app.withdraw(_(LOOKING))
        elif self.is_game and self.report.is_complete and not was_complete:
            self._say(self._findings())
        elif found.searches == 1 and match is self.match and self._coach.is_advising(self):
            self.app.say(self.advice_refusal() or found.words(self.pieces()))
        elif not had_comment and self.cursor.step in self.line_report.judgements:
            self.app.say(self.comment(aloud=True))


class Review(Analysis):
    view, kind, shows_values, is_game = "review", N_("Review"), False, True


def _is_covered(match: "Match", cell: int) -> bool:
    """By a finished small board's one mark, under which a star is only a dashed edge."""
    boards = match.game.small_boards(match.position)
    return any(board.result and cell in board.cells for board in boards)


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
