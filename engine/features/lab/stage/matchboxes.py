"""The matchboxes on the stage."""

from engine.app.view import Memo
from engine.features.lab.pictures.matchboxes import Wall, changed_boxes, open_box
from engine.features.lab.stage.learner import LearnerShow
from engine.features.lab.words import percent
from engine.features.learners import lesson_words
from engine.learning.menace import BOXES
from engine.rules.notation import cell_name
from engine.text import N_, _, listed, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.stage.games import Exhibition
    from engine.features.lab.stage.learner import Practice
    from engine.features.learners.feature import Learners
    from engine.features.training.feature import Training
    from engine.learning.learner import Learner
    from engine.rules.match import Match


def _beads_words(learner: "Learner", match: "Match") -> str:
    beads = enumerate(learner.odds(match.position))
    counts = [f"{cell_name(match.game, cell)}: {count}" for cell, count in beads if count]
    return _("Beads in the open box: {counts}.", counts=listed(counts))


class MatchboxShow(LearnerShow):
    name, label = "menace", N_("Matchboxes")
    charts_loss_chance = True
    about = N_(
        "A win adds three beads for each move that it made, a draw adds one, and a loss takes one "
        "away. An empty box is refilled. A ring is a move that mirrors another, and shares its "
        "beads. On the wall, a box has the colour of its commonest bead."
    )

    def __init__(self, learners: "Learners", training: "Training") -> None:
        super().__init__(learners, training)
        self._walls = Memo()

    def _wall(self, learner: "Learner") -> Wall:
        return self._walls.get((learner,), lambda: Wall(learner))

    def introduction(self) -> str:
        return _("It has a box of beads for each position, and draws one to move. Press Train.")

    def before_milestones(self) -> str:
        if not self.audit:
            return ""
        x, o = [percent(self.audit.seats[seat].loss_chance) for seat in "XO"]
        text = N_("Against random play it loses {x} as X and {o} as O. One stray bead can lose.")
        return _(text, x=x, o=o)

    def draw_move(self, game: "Exhibition", learner: "Learner", step: int) -> None:
        match = game.match.first(step)
        beads, cell = learner.odds(match.position), game.match.moves[step]
        is_drawn = step < game.played
        self.picture = open_box(self._wall(learner), learner, match, cell if is_drawn else None)
        if len(match.legal_moves()) == 1:
            self.picture_caption = self.picture_words = _("The last square needs no box.")
            return
        if is_drawn:
            chance = N_("It draws a bead: a chance of {n} in {total}.")
            self.picture_caption = _(chance, n=beads[cell], total=sum(beads))
        else:
            self.picture_caption = _("It opens the box for this position.")
        self.picture_words = _beads_words(learner, match)

    def draw_lesson(self, game: "Practice", learner: "Learner") -> None:
        self.picture = changed_boxes(self._wall(learner), game.lesson, game.match, game.seat)
        self.picture_caption = self.picture_words = lesson_words(self.name, game.lesson, game.seat)

    def draw_batch(self, game: "Practice", learner: "Learner") -> None:
        wall, start = self._wall(learner), game.match.first(0)
        self.picture = open_box(wall, learner, start, None)
        decided = N_("Boxes with a favourite move: {n} of {total}.")
        self.picture_caption = _(decided, n=wall.decided, total=BOXES)
        self.picture_words = paragraph(self.picture_caption, _beads_words(learner, start))
