"""What a kind of learner gives the stage."""

from engine.app.effects import Sleep

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.lab.stage.curve import Course
    from engine.features.lab.stage.games import Exhibition
    from engine.learning.audit import Audit

ITEM, FULL_SPEED = "stage", "full-speed"  # of the small saves, and its one field
BEAT_SECONDS = 0.26  # for a move
_REST_BEATS = 3  # on a game's last position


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

    def draw(self, game: "Exhibition") -> None:
        """Sets the picture, for the game's `lit` move."""
        raise NotImplementedError

    async def beat(self) -> None:
        await Sleep(BEAT_SECONDS)

    async def exhibit(self, game: "Exhibition") -> None:
        """Plays it out a move at a time, or with less motion shows only how it ends."""
        self.game, moves = game, len(game.match.moves)
        is_hurried = self.is_full_speed and self.is_training
        is_still = is_hurried or self.app.device.prefers_reduced_motion()
        drawn = None
        for beat in range(_REST_BEATS if is_hurried else moves + _REST_BEATS):
            game.played = moves if is_still else min(beat + 1, moves)
            if game.lit != drawn:
                self.draw(game)
                drawn = game.lit
            await self.beat()
