"""A learner with a table on the stage: whole games to follow, with growing batches between them."""

from engine.app.effects import Sleep
from engine.app.tasks import Job
from engine.app.view import Memo
from engine.features.lab.stage.curve import Course
from engine.features.lab.stage.games import Exhibition, next_game
from engine.features.lab.stage.show import BEAT_SECONDS, Show
from engine.features.lab.words import percent
from engine.learning.settings import TEACHERS
from engine.players import CLASSIC
from engine.rules.catalog import game_from_key
from engine.text import N_, _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.features.learners.feature import Learners
    from engine.features.learners.pupil import Pupil
    from engine.features.training.feature import Training
    from engine.learning.course import Course as LearnerCourse
    from engine.learning.learner import Learner, Lesson

ROUND = 5000  # Train stops at each multiple of this many games
_FIRST_GAMES = 3  # that are all shown, and slowly
_GROWTH = 2.5  # of the number of games, from one that is shown to the next
_SLOW_SECONDS, _BRISK_SECONDS = 0.5, 0.3  # for each half of a move: looking, and choosing
_LESSON_SECONDS = 2.4
_LEAST_GAMES = 10


class Practice(Exhibition):
    """A game of training. Where the learner had both seats, it is told from each by turns."""

    def __init__(self, lesson: "Lesson") -> None:
        match = lesson.match()
        seat = lesson.seats[lesson.number % len(lesson.seats)]
        own = [step for step in range(len(match.moves)) if "XO"[step % 2] == seat]
        super().__init__(match, seat, own[-1])
        self.lesson = lesson

    @property
    def lit(self) -> int:
        own = [step for step in range(self.played) if self.lesson.is_own(step)]
        return own[-1] if own else self.key

    def caption(self) -> str:
        is_alone = len(self.lesson.seats) > 1 and not self.is_over
        return _("It plays itself") if is_alone else super().caption()


class LearnerShow(Show):
    unit = N_("Games")
    about = ""  # how to read its picture, untranslated
    charts_loss_chance = False  # for one whose losing lines say little of its progress

    def __init__(self, learners: "Learners", training: "Training") -> None:
        super().__init__(learners.app)
        self._learners, self._trainer = learners, training.trainer
        self._playing, self._course = Job(self.app.start), Memo()
        self._training: "Pupil | None" = None
        self._shown: "LearnerCourse | None" = None  # which the saves may be a game ahead of

    @property
    def pupil(self) -> "Pupil":
        """Of the Lab's game."""
        return self._learners.pupil(self.name, game_from_key(self._trainer.game or CLASSIC))

    @property
    def is_training(self) -> bool:
        return self._training is self.pupil

    @property
    def course(self) -> Course:
        shown = self._shown

        def make() -> Course:
            if not shown:
                return Course([(0, 0)], {}, 0, 0, _LEAST_GAMES)
            points = [(each.games, each.losing_lines) for each in shown.history]
            marks = {name: (at.games, at.losing_lines) for name, at in shown.firsts().items()}
            course = Course(points, marks, shown.learner.games, shown.learner.games, _LEAST_GAMES)
            if self.charts_loss_chance:
                course.loss_chances = [(each.games, each.loss_chance) for each in shown.history]
            return course

        return self._course.get((shown,), make)

    def activity(self) -> str:
        if self.pupil.is_newer:
            return _("Its save is from a newer version, so what it learns here is not saved.")
        return ""

    def before_milestones(self) -> str:
        history = self._shown.history if self._shown else []
        if len(history) < 2:
            return ""
        first, now = percent(history[0].loss_chance), percent(history[-1].loss_chance)
        text = N_("It loses {now} of its games to a random mover. At first it lost {first}.")
        return _(text, now=now, first=first)

    def follow(self, is_watched: bool) -> None:
        """Training shares the page's thread, so it waits while the stage is out of sight."""
        if not is_watched:
            self._playing.cancel()
            return
        pupil = self.pupil
        if self._shown and self._shown.learner.game is not pupil.game:
            self._shown = self._training = self.audit = self.game = None
        if self.is_training:
            self._playing.follow((pupil,), self._train)
        elif not pupil.has_been_read:
            self._playing.follow((pupil, "unread"), self._read)
        else:
            learner = pupil.course.learner
            self._playing.follow((pupil, learner.seed, learner.games), self._demonstrate)

    async def _read(self) -> None:
        await Sleep(0)
        await self.pupil.audited()

    async def _bring_on(self) -> "Learner":
        self._shown, self.audit = await self.pupil.audit()
        return self._shown.learner

    async def _demonstrate(self) -> None:
        """The player's game that it has just learnt from, or else one that beats it."""
        learner, lesson = await self._bring_on(), self.pupil.players_lesson
        await Sleep(0)
        if lesson and lesson.number + 1 == learner.games:
            self.game = practice = Practice(lesson)
            practice.played = len(practice.match.moves)
            self.draw_lesson(practice, learner)
            return
        assert self.audit
        game = next_game(self.audit, None)
        await Sleep(0)
        if not self.app.device.prefers_reduced_motion():
            await self._act(game, learner, _BRISK_SECONDS)
        self.game, game.played = game, len(game.match.moves)
        self.draw_move(game, learner, game.key)

    async def _train(self) -> None:
        pupil = self.pupil
        games = (await self._bring_on()).games
        goal, was_proven = games - games % ROUND + ROUND, pupil.course.is_proven
        next_shown = games
        while games < goal and (was_proven or not pupil.course.is_proven):
            if games >= next_shown and not self.is_full_speed:
                await self._teach_one()
                next_shown = games + 1 if games + 1 < _FIRST_GAMES else int((games + 1) * _GROWTH)
            else:
                until = goal if self.is_full_speed else min(goal, next_shown)
                await self._teach_many(min(pupil.course.batch, until - games))
            games = (await self._bring_on()).games
        self._training = None
        if not pupil.course.is_proven:
            self.app.say(_("Paused."), self.before_milestones())

    async def _teach_one(self) -> None:
        before = await self._bring_on()
        lesson, after = await self.pupil.train(1), self.pupil.course.learner
        if lesson:
            game, is_early = Practice(lesson), before.games < _FIRST_GAMES
            await self._act(game, before, _SLOW_SECONDS if is_early else _BRISK_SECONDS)
            self.draw_lesson(game, after)
            if is_early:
                self.app.say(self.picture_caption)
            await Sleep(0)
            await self._bring_on()
            await Sleep(_LESSON_SECONDS)

    async def _teach_many(self, games: int) -> None:
        lesson = await self.pupil.train(games)
        if lesson:
            await Sleep(0)
            self.game = game = Practice(lesson)
            game.played = len(game.match.moves)
            self.draw_batch(game, self.pupil.course.learner)
            await Sleep(0 if self.is_full_speed else BEAT_SECONDS)

    async def _act(self, game: Exhibition, learner: "Learner", seconds: float) -> None:
        """At each of its own turns it is seen to look, and then to choose."""
        self.game, seats = game, game.lesson.seats if isinstance(game, Practice) else game.seat
        for step in range(len(game.match.moves)):
            is_own = "XO"[step % 2] in seats
            if is_own:
                self.draw_move(game, learner, step)
            if not (self.is_full_speed and self.is_training):
                await Sleep(seconds)
            game.played = step + 1
            if is_own:
                self.draw_move(game, learner, step)
                await Sleep(0 if self.is_full_speed and self.is_training else seconds)

    def draw_move(self, game: Exhibition, learner: "Learner", step: int) -> None:
        """Sets the picture for that move of its own, which may be still to come."""
        raise NotImplementedError

    def draw_lesson(self, game: Practice, learner: "Learner") -> None:
        """For what the game has just changed."""
        raise NotImplementedError

    def draw_batch(self, game: Practice, learner: "Learner") -> None:
        """For many games at once, of which that was the last."""
        raise NotImplementedError

    def fill(self, view: "View") -> None:
        if not self.pupil.has_been_read:
            return
        view.panels["stage-table"] = {
            "name": self.name,
            "teacher": self.pupil.course.learner.settings["teacher"],
            "about": _(self.about),
        }

    def on_teacher(self, name: str, teacher: str) -> None:
        if teacher in TEACHERS:
            self._learners.pupil(name, self.pupil.game).change("teacher", teacher)

    def train(self) -> None:
        self._training = self.pupil
        self.app.say(_("Training."))

    def pause(self) -> None:
        self._training = None

    async def start_again(self) -> None:
        pupil = self.pupil
        lost = ngettext(
            "What it has learned from {count} game is erased.",
            "What it has learned from {count} games is erased.",
            pupil.course.learner.games,
        )
        seed = await self.ask_for_new_seed(lost)
        if seed is not None:
            pupil.start_again(seed)
            self._playing.cancel()
            self._training = pupil

    async def play(self) -> None:
        app, pupil = self.app, self.pupil
        self.pause()
        app.use(app.home.settings.with_game(pupil.game).changed(opponent=self.name))
        app.show(app.home)
        app.go_to_board()
