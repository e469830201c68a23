"""Q-learning on the stage."""

from engine.features.lab.pictures.values import value_words, values_at, values_picture
from engine.features.lab.stage.learner import LearnerShow, Practice
from engine.features.learners import lesson_words
from engine.learning.settings import LEARNER_LIMITS
from engine.rules.notation import cell_name
from engine.text import N_, _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.features.lab.stage.games import Exhibition
    from engine.learning.learner import Learner


class QShow(LearnerShow):
    name, label = "q-learning", N_("Q-learning")
    about = N_(
        "A move that wins is worth 100, and one that loses −100. After each game, values flow back "
        "from its end. Exploration is how often it rolls a die in place of playing its best move. "
        "The learning rate is how far one game shifts a value."
    )

    def introduction(self) -> str:
        return _("It values every move at 0, and learns only from how games end. Press Train.")

    def _draw(self, game: "Exhibition", learner: "Learner", step: int) -> None:
        lesson = game.lesson if isinstance(game, Practice) else None
        self.picture = values_picture(learner, game.match, step, game.played, lesson)
        values = sorted(values_at(learner, game.match.first(step)).items())
        named = [cell_name(learner.game, cell) + ": " + value_words(each) for cell, each in values]
        self.picture_words = _("Its values in this position: {values}.", values=listed(named))

    def draw_move(self, game: "Exhibition", learner: "Learner", step: int) -> None:
        self._draw(game, learner, step)
        if step >= game.played:
            self.picture_caption = _("It looks up what each move is worth.")
        elif isinstance(game, Practice) and step in game.lesson.explored:
            self.picture_caption = _("It explores, with a move at random.")
        else:
            self.picture_caption = _("It plays the move that it values most.")

    def draw_lesson(self, game: Practice, learner: "Learner") -> None:
        self._draw(game, learner, min(game.lesson.changes or [game.key]))
        self.picture_caption = lesson_words(self.name, game.lesson, game.seat)

    def draw_batch(self, game: Practice, learner: "Learner") -> None:
        self._draw(game, learner, game.key)
        self.picture_caption = _("Many games go by.")

    def fill(self, view: "View") -> None:
        super().fill(view)
        if not self.pupil.has_been_read:
            return
        settings = self.pupil.course.learner.settings
        view.panels["stage-sliders"] = {
            "exploration": settings["exploration"],
            "exploration_words": _("{share}%", share=settings["exploration"]),
            "rate": settings["learning_rate"],
            "rate_words": _("{share}%", share=settings["learning_rate"]),
        }

    def on_slide(self, exploration: str, rate: str) -> None:
        for name, text in (("exploration", exploration), ("learning_rate", rate)):
            low, high = LEARNER_LIMITS[name]
            if int(text) != self.pupil.course.learner.settings[name]:
                self.pupil.change(name, min(max(int(text), low), high))
