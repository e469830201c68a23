"""One learner of one game, as it is saved. Every change starts from the saves, so none is lost.

Long work is done on a copy, which is saved only if the saves have not changed meanwhile.
"""

from engine.app.effects import Sleep
from engine.app.slices import in_slices
from engine.documents import BadDocument, NewerVersion
from engine.features.learners.item import course_in, item_of
from engine.features.play.opponents import OPPONENTS
from engine.learning.audit import Audit, SeatAudit
from engine.learning.course import Course
from engine.learning.file import KINDS
from engine.learning.skills import tests_of
from engine.players import run_name
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.app.app import App
    from engine.learning.learner import Learner, Lesson
    from engine.rules.game import Game
    from engine.rules.match import Match

PREFIX = "learners/"
_FIRST_SEED = 1


class Pupil:
    def __init__(self, app: "App", name: str, game: "Game") -> None:
        self.name, self.game, self.item = name, game, PREFIX + run_name(game.key, name)
        self.is_newer = False  # than this version, so the saved one is left untouched
        self.players_lesson: "Lesson | None" = None  # of the last game with a person, in this tab
        self._app = app
        self._text: object = False  # that the course was read from, or saved as
        self._course: Course
        self._audit: "tuple[list[int], Audit] | None" = (
            None  # the latest, and the table that it is of
        )

    @property
    def title(self) -> str:
        return _({opponent.name: opponent.label for opponent in OPPONENTS}[self.name])

    @property
    def has_been_read(self) -> bool:
        """The first reading takes long enough to want a turn of its own."""
        return self._text is not False

    @property
    def course(self) -> Course:
        """Never to be changed: each change makes another."""
        saves = self._app.saves
        text = saves.text(self.item)
        if text != self._text:
            self._text, self.is_newer = text, False
            self._course = self._read() or Course(KINDS[self.name](self.game, _FIRST_SEED))
        return self._course

    def put(self, course: Course) -> None:
        self._course = course
        if not self.is_newer:
            self._app.saves.put(self.item, item_of(course))
            self._text = self._app.saves.text(self.item)

    def learn_from(self, match: "Match", side: str) -> "Lesson":
        course = self.course.copy()
        lesson = self.players_lesson = course.learner.learn_from(match, side)
        self.put(course)
        return lesson

    def change(self, setting: str, value: object) -> None:
        course = self.course.copy()
        course.learner.settings[setting] = value
        self.put(course)

    def start_again(self, seed: int) -> None:
        learner, self.players_lesson = KINDS[self.name](self.game, seed), None
        learner.settings = dict(self.course.learner.settings)
        self.put(Course(learner))

    async def audited(self) -> Course:
        """The course, once its history has reached the present."""
        while not self.course.is_audited:
            await self._train(0)
        return self.course

    async def audit(self) -> "tuple[Course, Audit]":
        """The same, with the whole of its last audit."""
        course = await self.audited()
        if self._audit and self._audit[0] == course.learner.table:
            return course, self._audit[1]
        audit = (await self._audit_of(course.learner))[0]
        self._audit = (course.learner.table, audit)
        return course, audit

    async def train(self, games: int) -> "Lesson | None":
        """Gives the last of them. None if the saves changed meanwhile, and so none was kept."""
        await self.audited()
        return await self._train(games)

    async def _train(self, games: int) -> "Lesson | None":
        """The steps after the games are too long to share a turn of the page."""
        clock, before = self._app.device.clock, self.course
        course = before.copy()

        def play() -> "Generator[None, None, Lesson | None]":
            last = None
            for _game in range(games):
                began = clock()
                last = course.learner.practise()
                course.seconds += clock() - began
                yield
            return last

        await Sleep(0)
        tests_of(self.game)
        if course.learner.games and not course.history:  # it played before its first audit
            blank = Course(KINDS[self.name](self.game, _FIRST_SEED))
            course.history.append(blank.record((await self._audit_of(blank.learner))[0]))
        await Sleep(0)
        lesson = await in_slices(clock, play())
        audit, seconds = await self._audit_of(course.learner)
        course.seconds += seconds if games else 0
        course.record(audit)
        await Sleep(0)
        if self.course is not before:
            return None
        self._audit = (course.learner.table, audit)
        if course.learner.games:
            self.put(course)
        else:
            self._course = course  # looking at an untrained one saves nothing
        return lesson

    async def _audit_of(self, learner: "Learner") -> "tuple[Audit, float]":
        """With the time that it took. Each seat has a turn of the page to itself."""
        clock = self._app.device.clock
        await Sleep(0)
        began, policy = clock(), learner.policy()
        as_x, seconds = SeatAudit(self.game, policy, "X"), clock() - began
        await Sleep(0)
        began = clock()
        audit, seconds = Audit(self.game, policy, as_x), seconds + clock() - began
        await Sleep(0)
        return audit, seconds

    def _read(self) -> "Course | None":
        fields = self._app.saves.read(self.item)
        if not fields.saved:
            return None
        try:
            course = course_in(fields)
            if (course.learner.name, course.learner.game) == (self.name, self.game):
                return course
        except NewerVersion:
            self.is_newer = True
            return None
        except BadDocument:
            pass
        self._app.saves.report_damage()
        return None
