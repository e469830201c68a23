"""The ladder's characters, easiest first. `./run bench ladder` checks the order."""

from engine.chance import Chance
from engine.features.ladder import gomoku_habits, habits
from engine.features.ladder.goals import Goal
from engine.rules.catalog import game_from_key
from engine.rules.match import Match
from engine.text import N_

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.ladder.habits import Habit

_WIN, _HOLD = Goal(), Goal(is_to_hold=True, games=3)
_MIRROR = N_("Start Reverse in the centre and mirror every move, and you can never lose.")
_STEER = N_("Start in the centre. Pick a line through Echo's first mark, and play opposite it.")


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
        lines: "tuple[str, str, str]",
        goals: "tuple[Goal, ...]",
        levels: "tuple[str, ...]" = ("easy",),
        side: str = "X",
    ) -> None:
        self.kind = kind  # as in the page address and the saves
        self.face = "#face-" + kind  # a drawing in the ladder's markup, for every mood
        self.name, self.title = name, title
        self.greeting, self.hint, self.lesson = greeting, hint, lesson
        self.game, self.habit = game_from_key(game), habit
        self.levels = levels  # where its habit has no say, it plays at one of these, by chance
        self.side = side  # the player's, unless a goal asks for the other
        self.cheer, self.gasp, self.concession = lines  # when it gains, suffers and has lost
        self.goals = goals  # one for each star, easiest first. The first beats it
        self.stars = list(range(1, len(goals) + 1))

    def goal(self, star: int) -> Goal:
        return self.goals[star - 1]

    def side_for(self, star: int) -> str:
        return self.goal(star).side or self.side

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
        greeting=N_("Cheep! I am new to this game."),
        hint=N_("Pip never gets in your way. Pick one row, and fill it."),
        lesson=N_("Pick a line and finish it: three in a row wins."),
        lines=(
            N_("Cheep! Did I do that?"),
            N_("Eep! Can you do that?"),
            N_("Cheep! You are good at this."),
        ),
        goals=(_WIN, Goal(side="O"), Goal(moves=3)),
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
        lines=(
            N_("Woof! Who's a good boy?"),
            N_("Hey! That was my stick!"),
            N_("You got me. Again, again!"),
        ),
        goals=(_WIN, Goal(side="O"), Goal(side="O", games=3)),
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
        lines=(
            N_("Snip, snap!"),
            N_("Where did that come from?"),
            N_("I'll just scuttle off, then."),
        ),
        goals=(_WIN, Goal(moves=3), Goal(side="O", moves=3)),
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
        lines=(
            N_("Just as I foresaw."),
            N_("Hoo! You have been studying."),
            N_("You are as wise as an owl."),
        ),
        goals=(_HOLD, Goal(is_to_hold=True, games=3, side="O")),
        levels=("best",),
    ),
    Character(
        "sloth",
        N_("Snooze"),
        N_("Snooze the sloth"),
        "gomoku",
        gomoku_habits.sleeps_through_threes,
        greeting=N_("Five in a row? That is a long way. Wake me when you have four."),
        hint=N_(
            "Snooze blocks a four, but sleeps through threes. "
            "Make four in a row with both ends free."
        ),
        lesson=N_("An open four cannot be stopped, so block it while it is still a three."),
        lines=(
            N_("Mm? Oh, I was awake all along."),
            N_("Yawn! What did I miss?"),
            N_("You win. Five more minutes…"),
        ),
        goals=(_WIN, Goal(side="O"), Goal(moves=5)),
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
        lines=(N_("Hop! Here I am!"), N_("Oh, my whiskers!"), N_("You ran rings round me.")),
        goals=(_WIN, Goal(games=2), Goal(side="O")),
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
        lesson=_MIRROR,
        lines=(N_("Pretty Echo! Pretty Echo!"), N_("Uh-oh! Uh-oh!"), N_("Clever you! Clever you!")),
        goals=(
            _HOLD,
            Goal(is_to_hold=True, games=3, side="X", hint=_MIRROR),
            Goal(side="X", games=2, hint=_STEER),
        ),
        levels=("best",),
        side="O",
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
        lines=(
            N_("Mm. Sweet as honey."),
            N_("Hmph. It is getting crowded."),
            N_("Well played. Time for my nap."),
        ),
        goals=(_WIN, Goal(games=3)),
        levels=("best",),
        side="O",
    ),
    Character(
        "ram",
        N_("Rumble"),
        N_("Rumble the ram"),
        "gomoku",
        gomoku_habits.makes_every_four,
        greeting=N_("If I can make a four, I charge. Thinking can wait!"),
        hint=N_(
            "Rumble makes every four that he can, and wastes them. "
            "Block each one, and build lines from your blocks."
        ),
        lesson=N_("A four can be used only once. Save it until it makes a second threat."),
        lines=(
            N_("Baa! Not past me!"),
            N_("Oof! Who put that wall there?"),
            N_("Ow, my horns. Well played."),
        ),
        goals=(_WIN, Goal(side="O"), Goal(games=3)),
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
        lines=(
            N_("Ooh! Did I mean to do that?"),
            N_("Blub! Was that there before?"),
            N_("You won! Won what, again?"),
        ),
        goals=(_WIN, Goal(moves=7), Goal(games=3)),
        levels=("medium", "medium", "hard"),
    ),
    Character(
        "tortoise",
        N_("Mossy"),
        N_("Mossy the tortoise"),
        "gomoku",
        gomoku_habits.defends_at_first,
        greeting=N_("Attack? All in good time. First I shall get in your way."),
        hint=N_(
            "Mossy only defends for her first 25 moves. "
            "Make pairs, then play where two of their lines cross."
        ),
        lesson=N_("Blocking alone is not enough: one move cannot block two threats."),
        lines=(
            N_("Slow and steady."),
            N_("Oh! Back into my shell."),
            N_("You found a crack in my shell."),
        ),
        goals=(_WIN, Goal(moves=20), Goal(moves=10)),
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
        lines=(
            N_("Toot! Make way!"),
            N_("I shall remember that."),
            N_("A game that I shall never forget."),
        ),
        goals=(_WIN, Goal(side="O", moves=10), Goal(moves=6)),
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
        lines=(
            N_("Mine, mine, mine!"),
            N_("Nuts! I wanted that one."),
            N_("You are a hard nut to crack."),
        ),
        goals=(_WIN, Goal(moves=22), Goal(games=3)),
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
        lines=(
            N_("Got it, with arms to spare!"),
            N_("Oh! I nearly inked."),
            N_("You have tied me in knots."),
        ),
        goals=(_WIN, Goal(boards=2), Goal(boards=0)),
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
        lines=(N_("As calculated."), N_("Recalculating…"), N_("Error: I have been outplayed.")),
        goals=(_WIN,),
        levels=("best",),
    ),
)
