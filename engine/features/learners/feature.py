"""The learners as opponents: each finished game teaches one, and a strip says what."""

from engine.app.effects import Sleep
from engine.app.feature import Feature
from engine.app.tasks import Job
from engine.features.learners.pupil import Pupil
from engine.features.learners.words import lesson_words
from engine.features.play.own_game import Play
from engine.players import LEARNERS
from engine.rules.game import other_side
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.board.screen import BoardScreen
    from engine.app.settings import Settings
    from engine.app.view import View
    from engine.rules.game import Game


class TeachingGame(Play):
    """Like the score, the learner takes only a game's first ending, in whichever tab."""

    _lesson = _lesson_id = ""  # of the last game that ended here

    def __init__(self, app: "App", settings: "Settings", pupil: Pupil) -> None:
        super().__init__(app, settings)
        self.pupil = pupil

    @property
    def lesson(self) -> str:
        """It stays under the next game, but is not shown at an ending from another tab."""
        return "" if self.is_over and self.game_id != self._lesson_id else self._lesson

    def has_win_to_find(self) -> bool:
        history = self.pupil.course.history
        return not history or history[-1].losing_lines > 0

    def _count(self, result: str) -> None:
        super()._count(result)
        seat = other_side(self.side)
        lesson = self.pupil.learn_from(self.match, seat)
        self._lesson, self._lesson_id = lesson_words(self.pupil.name, lesson, seat), self.game_id

    def _play(self, cell: int) -> None:
        was_counted = self.is_counted
        super()._play(cell)
        if self.is_over and was_counted:
            self._lesson = _("It learns only from a game's first ending.")
            self._lesson_id = self.game_id
        self.app.say(self.lesson if self.is_over else "")


async def _audit(pupil: Pupil) -> None:
    await Sleep(0)
    await pupil.audited()


class Learners(Feature):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._pupils: "dict[tuple[str, str], Pupil]" = {}
        self._auditing = Job(app.start)

    def pupil(self, name: str, game: "Game") -> Pupil:
        if (name, game.key) not in self._pupils:
            self._pupils[name, game.key] = Pupil(self.app, name, game)
        return self._pupils[name, game.key]

    def trained(self, game: "Game") -> "list[Pupil]":
        """Those that have played it."""
        pupils = [self.pupil(name, game) for name in LEARNERS]
        return [p for p in pupils if self.app.saves.text(p.item) and p.course.learner.games]

    def own_game(self, settings: "Settings") -> TeachingGame:
        return TeachingGame(self.app, settings, self.pupil(settings.opponent.name, settings.game))

    async def move(self, board: "BoardScreen") -> int:
        pupil = self.pupil(board.settings.opponent.name, board.match.game)
        return pupil.course.learner.move(board.match.position, self.app.chance)

    @property
    def _game(self) -> "TeachingGame | None":
        """The one on show."""
        home = self.app.home
        return (
            home if isinstance(home, TeachingGame) and self.app.navigation.top == "play" else None
        )

    async def on_look(self) -> None:
        if self._game:
            navigation = self.app.navigation
            navigation.views["lab"] = self._game.pupil.name
            navigation.visit("lab")
            await self.app.on_visit("lab")  # a second visit leads to its top

    def follow(self) -> None:
        game = self._game
        if game:
            pupil = game.pupil
            self._auditing.follow((pupil, self.app.saves.text(pupil.item)), lambda: _audit(pupil))

    def fill(self, view: "View") -> None:
        game = self._game
        if game:
            course = game.pupil.course if game.pupil.has_been_read else None
            history, is_next = course.history if course else [], game.lesson and not game.is_over
            newer = _("Its save is from a newer version, so what it learns here is not saved.")
            view.panels["learner"] = {
                "title": game.pupil.title,
                "games": course.learner.games if course else "…",
                "losing_lines": history[-1].losing_lines if history else "…",
                "lesson": game.lesson if game.is_over else "",
                "last_lesson": _("Last game: {lesson}", lesson=game.lesson) if is_next else "",
                "problem": newer if game.pupil.is_newer else "",
            }
