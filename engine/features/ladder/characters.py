"""The ladder's characters, easiest first. `./run bench ladder` checks the order."""

from engine.chance import Chance
from engine.features.ladder import habits
from engine.rules.catalog import game_from_key
from engine.rules.match import Match
from engine.text import N_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.ladder.habits import Habit

DRAWS_TO_HOLD = 3


class Character:
    """Its words are untranslated."""

    def __init__(
        self,
        kind: str,
        name: str,
        title: str,
        game: str,
        habit: "Habit | None",
        greeting: str,
        hint: str,
        lesson: str,
        levels: "tuple[str, ...]" = ("easy",),
        side: str = "X",
        is_won_by_draws: bool = False,
    ) -> None:
        self.kind = kind  # as in the page address and the saves
        self.face = "#face-" + kind  # a drawing in the ladder's markup
        self.name, self.title = name, title
        self.greeting, self.hint, self.lesson = greeting, hint, lesson
        self.game, self.habit = game_from_key(game), habit
        self.levels = levels  # where its habit has no say, it plays at one of these, by chance
        self.side = side  # the player's
        self.is_won_by_draws = is_won_by_draws

    def habitual_move(self, match: Match, chance: Chance) -> "int | None":
        cells = self.habit(self.game, match.position) if self.habit else []
        return chance.choice(cells) if cells else None


CHARACTERS = (
    Character(
        "chick",
        N_("Pip"),
        N_("Pip the chick"),
        "classic",
        habits.daydreams,
        greeting=N_("Cheep! I have never played before. You go first!"),
        hint=N_("Pip never gets in your way. Pick one row, and fill it."),
        lesson=N_("Pick a line and finish it: three in a row wins."),
    ),
    Character(
        "puppy",
        N_("Biscuit"),
        N_("Biscuit the puppy"),
        "classic",
        habits.never_blocks,
        greeting=N_("Woof! Race you to three in a row!"),
        hint=N_("Biscuit finishes his own lines, but never blocks yours. Be quicker, or block."),
        lesson=N_("Before each move, look for two in a row: yours first, and then theirs."),
    ),
    Character(
        "crab",
        N_("Sidle"),
        N_("Sidle the crab"),
        "classic",
        habits.overlooks_diagonals,
        greeting=N_("Side to side, up and down. Is there any other way to go?"),
        hint=N_("Sidle blocks rows and columns, but overlooks diagonals. Go corner to corner."),
        lesson=N_("The centre is on four lines and a corner on three, thanks to the diagonals."),
    ),
    Character(
        "owl",
        N_("Sage"),
        N_("Sage the owl"),
        "classic",
        habits.never_varies,
        greeting=N_("I never lose, and I never change my mind. Can you keep up?"),
        hint=N_(
            "Start in the centre, and block. Sage never varies, so once you draw, "
            "play that game again."
        ),
        lesson=N_("When nobody makes a mistake, Classic is always a draw."),
        levels=("best",),
        is_won_by_draws=True,
    ),
    Character(
        "rabbit",
        N_("Clover"),
        N_("Clover the rabbit"),
        "classic",
        habits.never_sees_a_fork,
        greeting=N_("I hop in front of every line. One at a time, please!"),
        hint=N_(
            "Clover blocks one line, but never sees two coming. "
            "Take the centre, then make two threats at once."
        ),
        lesson=N_("A fork is two threats at once, and only one of them can be blocked."),
        levels=("medium",),
    ),
    Character(
        "parrot",
        N_("Echo"),
        N_("Echo the parrot"),
        "classic-misere",
        habits.mirrors,
        greeting=N_("Three in a row loses! Three in a row loses! Whatever you do, I do."),
        hint=N_(
            "Echo always takes the square opposite yours. "
            "Take two edges, and stay out of the corner between them."
        ),
        lesson=N_("Start Reverse in the centre and mirror every move, and you can never lose."),
        levels=("best",),
        side="O",
        is_won_by_draws=True,
    ),
    Character(
        "bear",
        N_("Bramble"),
        N_("Bramble the bear"),
        "classic-misere",
        habits.starts_off_centre,
        greeting=N_("A line still loses. I shall start by the wall: the middle is too draughty."),
        hint=N_(
            "Bramble avoids the centre, his only safe start. "
            "Keep to the nearest edges, and never block him."
        ),
        lesson=N_("In Reverse, leave the bad squares empty until they are all that is left."),
        levels=("best",),
        side="O",
    ),
    Character(
        "fish",
        N_("Bubbles"),
        N_("Bubbles the fish"),
        "vanishing",
        habits.forgets_that_marks_vanish,
        greeting=N_("In this game the marks… oh, what was it that they do?"),
        hint=N_(
            "Bubbles forgets that her fading mark will be gone, and wastes moves on lines with "
            "it. Leave those open."
        ),
        lesson=N_("A fading mark is no part of a line, so only the newest two can threaten."),
        levels=("medium", "medium", "hard"),
    ),
    Character(
        "elephant",
        N_("Tusk"),
        N_("Tusk the elephant"),
        "vanishing",
        habits.takes_the_centre,
        greeting=N_("I never forget a mark. And I do like to be in the middle of things."),
        hint=N_(
            "Tusk takes the centre whenever he can. "
            "Start on an edge, and aim at the square that he must leave."
        ),
        lesson=N_("The best threat is aimed at a fading mark, because it cannot be blocked."),
        levels=("medium", "hard"),
    ),
    Character(
        "squirrel",
        N_("Acorn"),
        N_("Acorn the squirrel"),
        "ultimate",
        habits.grabs_small_boards,
        greeting=N_("Nine little boards! I want every one that I can get my paws on."),
        hint=N_(
            "Acorn grabs any small board, wherever that sends you. "
            "Offer her one that sends you to a better one."
        ),
        lesson=N_("A small board is worth only the lines that it can be part of."),
        levels=("medium", "hard"),
    ),
    Character(
        "octopus",
        N_("Inky"),
        N_("Inky the octopus"),
        "ultimate",
        habits.takes_middle_squares,
        greeting=N_("Eight arms, and every one of them reaches for the middle."),
        hint=N_(
            "Inky takes every middle square, sending you to the centre board. "
            "Win it, and then you move freely."
        ),
        lesson=N_(
            "Where a move sends your opponent can matter more than the square that it takes."
        ),
        levels=("hard",),
    ),
    Character(
        "robot",
        N_("Zenith"),
        N_("Zenith the robot"),
        "ultimate",
        None,
        greeting=N_("I am the Expert. I have played myself nearly a million times."),
        hint=N_(
            "Zenith moves within a second, however hard it is. "
            "Start in the very centre, and take your time."
        ),
        lesson=N_("Every search stops somewhere, and patience can see past it."),
        levels=("best",),
    ),
)
