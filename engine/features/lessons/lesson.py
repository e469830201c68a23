"""A guided game on the board."""

from engine.app.address import query_of
from engine.app.board.local_game import LocalGame
from engine.app.board.speech import place_name
from engine.app.effects import Focus, Sleep
from engine.app.view import STAR, Note, View
from engine.features.lessons.scripts import SCRIPTS, Step
from engine.rules.catalog import game_from_key
from engine.rules.match import Match
from engine.rules.notation import parse_cell, parse_moves
from engine.text import N_, _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App

_REPLY_SECONDS = 0.9  # long enough to see what the learner's move did


class Lesson(LocalGame):
    section, view, side, has_tools = "learn", "lesson", "X", False
    why_no_help = N_("The lesson shows the way.")

    def __init__(self, app: "App", name: str, steps_done: int = 0) -> None:
        self.name, self._script = name, SCRIPTS[name]
        game = game_from_key(self._script.game_key)
        self._opening = Match(game, parse_moves(game, self._script.opening))
        done = [step.move + " " + step.reply for step in self._script.steps[:steps_done]]
        moves = " ".join([self._script.opening] + done)
        settings = app.home.settings.changed(opponent="computer", side="X").with_game(game)
        super().__init__(app, settings, Match(game, parse_moves(game, moves)))
        self.title = _("Learn {game}", game=game.title())
        self._has_missed = False

    def open(self) -> None:
        self.app.show(self)
        self.app.say(self._instruction(aloud=True))
        if self.is_over:
            self.app.emit(Focus("again"))
        else:
            self.app.emit(Focus(self._wanted if self._step.is_shown else 0))

    def address(self) -> str:
        done = len(self._script.steps) if self.is_over else self._steps_done
        pairs = self.place() + [("of", self.name)]
        return query_of(pairs + [("step", str(done))] if done else pairs)

    def why_over(self) -> str:
        return _(self._script.moral, o=self.pieces()["O"]) if self.is_over else ""

    def again(self) -> str:
        return _("Once more")

    def play_again(self) -> None:
        self.match = self._opening
        self.app.say(self._instruction(aloud=True))

    def onward(self) -> str:
        return _("Play {game}", game=self.match.game.title())

    def go_onward(self) -> None:
        app = self.app
        app.navigation.back()
        if not (app.navigation.has_board and app.board.match.game.lesson[0] == self.name):
            app.navigation.show(app.home)
            if app.home.match.game.lesson[0] != self.name:
                app.use(app.home.settings.with_game(self.match.game))
        app.go_to_board()

    def fill(self, view: View) -> None:
        super().fill(view)
        if self.is_over:
            return
        step, game, total = self._step, self.match.game, len(self._script.steps)
        number = _("Step {n} of {total}", n=self._steps_done + 1, total=total)
        view.panels["guidance"] = {"text": self._instruction(), "number": number}
        if not self.machine_to_move:
            view.dash([parse_cell(game, name) for name in step.dashed.split()])
            if step.is_shown or self._has_missed:
                view.add_note(self._wanted, Note(STAR, _("star"), {"data-hint": "lesson"}))

    def on_place(self, cell: int) -> None:
        if cell in self.match.legal_moves() and not self.machine_to_move and cell != self._wanted:
            self._has_missed, why = True, _(self._step.miss, o=self.pieces()["O"])
            self.app.notify(why, _("Play on the star."), spoken=paragraph(why, self._star()))
        else:
            super().on_place(cell)

    @property
    def _steps_done(self) -> int:
        """Each with its reply."""
        return (len(self.match.moves) - len(self._opening.moves)) // 2

    @property
    def _step(self) -> Step:
        return self._script.steps[self._steps_done]

    @property
    def _wanted(self) -> int:
        return parse_cell(self.match.game, self._step.move)

    def _instruction(self, aloud: bool = False) -> str:
        if self.is_over:
            return self.why_over()
        text = _(self._step.text, o=self.pieces()["O"])
        return paragraph(text, self._star() if aloud and self._step.is_shown else "")

    def _star(self) -> str:
        return _("The star is at {square}.", square=place_name(self.match.game, self._wanted))

    def _play(self, cell: int) -> None:
        self._has_missed = False
        super()._play(cell)
        if not (self.machine_to_move or self.is_over):
            self.app.say(self._instruction(aloud=True))

    async def _machine_move(self) -> int:
        await Sleep(_REPLY_SECONDS)
        return parse_cell(self.match.game, self._step.reply)
