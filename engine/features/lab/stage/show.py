"""What a kind of learner gives the stage."""

from engine.app.effects import Confirm
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.lab.stage.curve import Course
    from engine.features.lab.stage.games import Exhibition
    from engine.learning.audit import Audit

ITEM, FULL_SPEED = "stage", "full-speed"  # of the small saves, and its one field
BEAT_SECONDS = 0.26  # for a move
_SEEDS = 1_000_000


class Show:
    """The stage draws its attributes, and calls the methods that have no body here."""

    name = label = ""  # the Lab's `view` that opens it, and its title, untranslated
    unit = ""  # that its progress is counted in, untranslated

    def __init__(self, app: "App") -> None:
        self.app = app
        self.audit: "Audit | None" = None  # of the learner on show
        self.game: "Exhibition | None" = None
        self.picture = self.picture_words = self.picture_caption = ""  # an SVG, 360 by 200

    @property
    def is_full_speed(self) -> bool:
        """By the player's choice, or because nobody can see it."""
        is_chosen = self.app.saves.read(ITEM).flag(FULL_SPEED)
        return is_chosen or self.app.device.is_hidden()

    @property
    def is_training(self) -> bool:
        raise NotImplementedError

    @property
    def course(self) -> "Course":
        """The same object for as long as it is unchanged."""
        raise NotImplementedError

    def follow(self, is_watched: bool) -> None:
        """After each event: starts or cancels its games."""
        raise NotImplementedError

    def train(self) -> None:
        raise NotImplementedError

    def pause(self) -> None:
        raise NotImplementedError

    async def start_again(self) -> None:
        raise NotImplementedError

    async def play(self) -> None:
        """Makes the learner on show the player's opponent."""
        raise NotImplementedError

    def introduction(self) -> str:
        """The stage's sentence, before it has learnt anything."""
        raise NotImplementedError

    def before_milestones(self) -> str:
        """A sentence of its own for after that, until it has reached one."""
        return ""

    def activity(self) -> str:
        """What holds it up, if anything does. It takes the sentence's place."""
        return ""

    def fill(self, view: "View") -> None:
        """Adds the panels of its own controls."""

    async def ask_for_new_seed(self, what_is_lost: str) -> "int | None":
        """None unless the player agrees to start again."""
        text = paragraph(what_is_lost, _("A new seed gives it another course."))
        is_agreed = await Confirm(_("Start again?"), text, _("Start again"))
        return self.app.chance.below(_SEEDS) if is_agreed else None
