"""Learn from your mistakes: each one of a game as a puzzle, in turn."""

from engine.app.board.layout import is_large
from engine.app.board.screen import BoardScreen
from engine.app.board.speech import place_name
from engine.app.board.values import has_value, value_of
from engine.app.effects import Focus, Sleep
from engine.app.view import Note, View
from engine.features.analysis.judgement import SLIP, cost_of, wins_at_once, with_hindsight
from engine.features.coach import LOOKING, best_move, fault_in
from engine.features.play.own_position import own_position_refusal
from engine.rules.game import IllegalMove, other_side
from engine.rules.match import side_to_move
from engine.rules.notation import cell_name
from engine.text import _, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.address import Address
    from engine.app.board.values import Value
    from engine.features.analysis import panels
    from engine.features.analysis.board import Analysis
    from engine.rules.game import Game
    from engine.rules.match import Match

_TRY_SECONDS = 1.0  # that a wrong try stays on the board
_FOUND, _MISSED = "1", "0"


class Mistakes(BoardScreen):
    """It has no graph, moves or values, which would give the answers away.

    The address keeps the mistakes' move numbers, since another search might not mark the same.
    """

    section, view, has_tools, is_quiet = "learn", "mistakes", False, True
    _trying: "int | None"  # a move that is on the board until it has been judged and taken back
    _answer: "int | None"  # that was found, or shown

    def __init__(self, analysis: "Analysis", numbers: "list[int]") -> None:
        super().__init__(analysis.app, analysis.settings, analysis.main[-1])
        self.title = _("Learn from your mistakes")
        self.parent = self.analysis = analysis
        self.numbers = numbers  # of both sides
        self._who, self._results = analysis.side, ""  # whose, and a letter for each that is done
        self._pose()

    @property
    def is_finished(self) -> bool:
        return bool(self._who) and len(self._results) == len(self._own(self._who))

    @property
    def is_locked(self) -> bool:
        return not self._is_asking

    @property
    def outcome(self) -> str:
        return ""

    def take_up(self, address: "Address") -> None:
        """Where that address left off."""
        who = self._who or address.word("who").upper()
        if who in ("X", "O") and self._own(who):
            done = address.word("done")[: len(self._own(who))]
            self._who, self._results = who, "".join([c for c in done if c in _FOUND + _MISSED])
            self._pose()
            game, answer = self.match.game, address.word("answer")
            cells = [cell for cell in self.match.legal_moves() if cell_name(game, cell) == answer]
            if cells and self._is_asking and cells[0] != self._played:
                self._settle(cells[0], address.word("shown") != "1")

    def open(self) -> None:
        self.app.show(self)
        self._announce(sentence(self.title))

    def address(self) -> str:
        answer = "" if self._answer is None else cell_name(self.match.game, self._answer)
        pairs = [
            ("in", "" if self.analysis.is_game else self.analysis.view),
            ("of", "-".join(map(str, self.numbers))),
            ("who", "" if self.analysis.side else self._who),
            ("done", self._results),
            ("answer", answer),
            ("shown", "1" if answer and not self._is_found else ""),
        ]
        return self.analysis.address_at(self.place() + [pair for pair in pairs if pair[1]])

    def pieces(self) -> "dict[str, str]":
        return self.analysis.pieces()

    def status(self) -> str:
        if not self._who:
            return _("Whose mistakes?")
        if self.is_finished:
            return _("All done")
        total = len(self._own(self._who))
        return _("Mistake {n} of {total}", n=len(self._results) + 1, total=total)

    def follow(self) -> None:
        """A search comes first, after a reload. A try that is made meanwhile waits for it."""
        evaluations = self.analysis.evaluations
        self._refusal = own_position_refusal(self.app, self._before) if self._number else ""
        if self._number and not (self._is_known or self._refusal or evaluations.has_failed):
            self.job.follow((self._before, evaluations.answers), self._search)
        elif self._is_known and self._trying is not None and not self._is_try_known:
            subject = None if evaluations.has_failed else (self.match, evaluations.answers)
            self.job.follow(subject, self._search_try)
        elif self._is_known and self._trying is not None:
            self.job.follow((self.match, self._trying), self._judge_try)
        else:
            self.job.cancel()

    def fill(self, view: View) -> None:
        view.tone = self._who or "draw"
        view.status_names_piece = not self._number
        if self._number:
            self._mark_squares(view)
        is_answered, labels = self._answer is not None, self.analysis.players.labels()
        is_last = len(self._results) + 1 == len(self._own(self._who))
        way_back = _("Back to the review") if self.analysis.is_game else _("Back to the analysis")
        view.panels["mistakes"] = {
            "words": self._words(cell_name),
            "outcome": "right" if self._is_found else "wrong" if self._why else "",
            "sides": [] if self._who else [self._choice(s, labels.get(s, "")) for s in "XO"],
            "cannot_show": not self._is_known,
            "is_open": bool(self._number) and not is_answered,
            "onward": (_("Finish") if is_last else _("Next mistake")) if is_answered else "",
            "is_finished": self.is_finished,
            "way_back": way_back,
        }

    def on_side(self, side: str) -> None:
        if self._own(side):
            self._who = side
            self.on_restart()

    def on_restart(self) -> None:
        self._results = ""
        self._pose()
        self._announce()

    def on_place(self, cell: int) -> None:
        if not self._is_asking:
            self.app.say(self._words(place_name))
            return
        try:
            self.match, self._trying, self._why = self._before.played(cell), cell, ""
        except IllegalMove as error:
            self.app.notify(sentence(str(error)))

    def on_show(self) -> None:
        if self._is_asking and self._is_known:
            self._settle(best_move(self._before, self._others(), self.pieces()).cell, False)
            self._announce()

    def on_next(self) -> None:
        """Whether or not it has been answered."""
        if self._number:
            self._results += _FOUND if self._is_found else _MISSED
            self._pose()
            self._announce()

    @property
    def _is_asking(self) -> bool:
        return bool(self._number) and self._answer is None and not self._refusal

    @property
    def _is_known(self) -> bool:
        """By as long a search as the one that confirmed the mistake."""
        known = self.analysis.evaluations.of(self._before) if self._number else None
        return known is not None and (known.is_exact or known.searches > 1) and not self._refusal

    @property
    def _is_try_known(self) -> bool:
        """On a large board a try is judged by the position that it leads to."""
        needs_search = is_large(self.match.game) and self._trying != self._played
        return not needs_search or self.analysis.evaluations.of(self.match) is not None

    @property
    def _played(self) -> int:
        return self.analysis.main[-1].moves[self._number - 1]

    def _own(self, side: str) -> "list[int]":
        return [number for number in self.numbers if side_to_move(number - 1) == side]

    def _others(self) -> "list[Value]":
        """The values of every move but the mistake."""
        return [value for value in self._values() if value.cell != self._played]

    def _values(self) -> "list[Value]":
        evaluations, match = self.analysis.evaluations, self.match
        values = evaluations.values(self._before)
        if match is self._before or not is_large(match.game):
            return values
        return with_hindsight(values, match.moves[-1], evaluations.values(match), True)

    def _pose(self) -> None:
        """The next puzzle, or with none the game's last position."""
        main, left = self.analysis.main, self._own(self._who)[len(self._results) :]
        self._number = left[0] if left else 0
        self._before = main[self._number - 1 - len(main[0].moves)] if left else main[-1]
        self.match: "Match" = self._before
        self._answer = self._trying = None
        self._tried: "list[int]" = []
        self._is_found, self._why, self._refusal = False, "", ""

    def _settle(self, cell: int, is_found: bool) -> None:
        self.match, self._trying, self._why = self._before.played(cell), None, ""
        self._answer, self._is_found = cell, is_found

    def _announce(self, news: str = "") -> None:
        self.app.say(news, sentence(self.status()), self._words(place_name))
        if self._is_asking:
            self.app.go_to_board()
        elif self._answer is not None:
            self.app.emit(Focus("next-mistake"))
        elif self.is_finished:
            self.app.emit(Focus("leave-mistakes"))

    async def _search(self) -> None:
        await self.analysis.evaluations.search(self._before)

    async def _search_try(self) -> None:
        await self.analysis.evaluations.search(self.match)

    async def _judge_try(self) -> None:
        cell, others = self.match.moves[-1], self._others()
        if cell == self._played:
            self._why = _("That is the move from the game.")
        elif cost_of(value_of(others, cell), others[0], is_large(self.match.game)) >= SLIP:
            tried, they = value_of(others, cell), self.pieces()[other_side(self._who)]
            self._why = _objection(tried, others[0], they)
            fault = fault_in(self._before, tried)
            if fault and not fault.about:
                self._why = _(fault.text, move=_("That move"))
            self._tried.append(cell)
        else:
            self._settle(cell, True)
            self._announce()
            return
        self.app.say(self._words(place_name))
        await Sleep(_TRY_SECONDS)
        self.match, self._trying = self._before, None

    def _mark_squares(self, view: View) -> None:
        marks = view.marks()
        for cell in self._tried if self._answer is None else []:
            if not marks[cell]:
                view.notes[cell] = Note(_("no"), _("tried, not the answer"), {"data-tried": ""})
        if not marks[self._played]:
            note = Note("??", _("played in the game"), {"data-played": self._who})
            view.notes[self._played] = note

    def _choice(self, side: str, label: str) -> "panels.Whose":
        count = len(self._own(side))
        return {
            "side": side,
            "name": label or self.pieces()[side],
            "has_label": bool(label),
            "count": ngettext("{count} mistake", "{count} mistakes", count),
            "has_none": not count,
        }

    def _words(self, name: "Callable[[Game, int], str]") -> str:
        game, total = self.match.game, len(self._results)
        if not self._who:
            return _("Each mistake of the side that you choose becomes a puzzle.")
        if self.is_finished:
            return _("You found {n} of {total}.", n=self._results.count(_FOUND), total=total)
        if self._refusal:
            return self._refusal
        if self._answer is not None:
            square = name(game, self._answer)
            if self._is_found:
                return paragraph(_("Yes, {square} is better.", square=square), self._reason(name))
            return paragraph(_("Better was {square}.", square=square), self._reason(name))
        if self._why:
            return paragraph(self._why, _("Try another move."))
        if self._trying is not None:
            return _(LOOKING)
        square, piece = name(game, self._played), self.pieces()[self._who]
        played = _("{piece} played {square}.", piece=piece, square=square)
        return paragraph(played, _("Find a better move."))

    def _reason(self, name: "Callable[[Game, int], str]") -> str:
        """For the answer on the board, which need not be the very best."""
        values = self._values() if self._is_known else []
        if self._answer is None or not has_value(values, self._answer):
            return ""
        advice = best_move(self._before, values, self.pieces(), self._answer)
        return (
            "" if advice.kind == "estimate" else advice.text if name is cell_name else advice.speech
        )


def _objection(tried: "Value", best: "Value", they: str) -> str:
    """It names no square, since the reply to a wrong try is often the right one."""
    if tried.result == "loss" and tried.plies == 1:
        return _("That makes a line, and a line loses.")
    if tried.result == "loss" and tried.plies == 2:
        return _("That lets {they} win at once.", they=they)
    if tried.exact and tried.result == "loss":
        return _("That lets {they} force a win.", they=they)
    if wins_at_once(best):
        return _("You could have won at once.")
    if tried.exact and best.exact:
        return _("That only draws, and there is a win.")
    if best.exact and best.result == "win":
        return _("There is a forced win, and the search finds none after that.")
    return _("The search rates that well below the best move.")
