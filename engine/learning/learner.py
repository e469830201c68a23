"""What the matchboxes and Q-learning share: a table of whole numbers that finished games change."""

from engine.chance import Chance
from engine.learning.policy import drawn
from engine.learning.positions import CELLS, CHILDREN, OPEN, POSITIONS, locate
from engine.learning.settings import ITSELF, LEARNER_DEFAULTS
from engine.learning.teachers import teachers_moves
from engine.rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Self

    from engine.learning.policy import Policy
    from engine.rules.game import Game, Position

    Step = tuple[int, int]  # a position's number, and the cell played in it


def marks_text(number: int) -> str:
    """A position in reading order, such as X---O----."""
    mine, theirs = POSITIONS[number]
    x, o = (mine, theirs) if bin(mine).count("1") == bin(theirs).count("1") else (theirs, mine)
    return "".join(["X" if x >> c & 1 else "O" if o >> c & 1 else "-" for c in range(CELLS)])


class Lesson:
    """One finished game, and what it did to the table."""

    def __init__(self, game: "Game", steps: "list[Step]", seats: str) -> None:
        self.game, self.steps, self.seats = game, steps, seats  # the learner played those seats
        self.number = 0  # of the games that the learner had played before
        self.changes: "dict[int, tuple[int, int]]" = {}  # by step: its number before, and after
        self.refilled: "list[int]" = []  # the steps whose boxes ran out
        self.explored: "list[int]" = []  # the steps that it took at random
        number, cell = steps[-1]
        self._last_outcome = -(game.outcome(POSITIONS[CHILDREN[number][cell]]) or 0)

    def is_own(self, step: int) -> bool:
        return "XO"[step % 2] in self.seats

    def outcome(self, step: int) -> int:
        """For whoever made that move: 1 is a win, 0 a draw and -1 a loss."""
        return self._last_outcome if (len(self.steps) - step) % 2 else -self._last_outcome

    def match(self) -> Match:
        """The game on a board that is never turned."""
        match = Match(self.game)
        for _number, cell in self.steps:
            match = match.played(locate(match.position)[1].index(cell))
        return match


class Learner:
    name: str  # as in an address, a file and the command line
    limits: "tuple[int, int]"  # of each number in its table

    def __init__(self, game: "Game", seed: int, table: "list[int] | None" = None) -> None:
        self.game, self.seed, self.games = game, seed, 0
        self.settings = dict(LEARNER_DEFAULTS[self.name])
        self.table = table or self.blank_table()
        self._first_seed = Chance(seed).below(1 << 29)

    def blank_table(self) -> "list[int]":
        raise NotImplementedError

    def is_sound(self, table: "list[int]") -> bool:
        """Whether it could play by that table."""
        low, high = self.limits
        return len(table) == len(self.table) and low <= min(table) and max(table) <= high

    def entries(self) -> "list[tuple[str, int]]":
        """What a file calls each number that can change, and its place in the table."""
        raise NotImplementedError

    def weights(self, number: int) -> "Sequence[int]":
        """How it plays a person in that position."""
        raise NotImplementedError

    def _explores(self, chance: Chance) -> bool:
        """Whether its next move in training is to be made at random."""
        return False

    def _learn(self, lesson: Lesson) -> None:
        raise NotImplementedError

    def policy(self) -> "Policy":
        return [self.weights(number) for number in range(OPEN)]

    def copy(self) -> "Self":
        twin = type(self)(self.game, self.seed, self.table[:])
        twin.games, twin.settings = self.games, dict(self.settings)
        return twin

    def odds(self, position: "Position") -> "list[int]":
        """Its weights, by the cells of the real board."""
        number, symmetry = locate(position)
        weights = self.weights(number)
        return [weights[target] for target in symmetry]

    def move(self, position: "Position", chance: Chance) -> int:
        return drawn(self.odds(position), chance)

    def learn_from(self, match: Match, side: str) -> Lesson:
        """A finished game, in which it played `side`."""
        steps, position = [], self.game.start
        for cell in match.moves:
            number, symmetry = locate(position)
            steps.append((number, symmetry[cell]))
            position = self.game.after(position, cell)
        return self._take(Lesson(self.game, steps, side))

    def practise(self) -> Lesson:
        """One game with its teacher, as X and as O by turns.

        Each game has a seed of its own, so stopping and going on later changes nothing.
        """
        chance, teacher = Chance(self._first_seed + self.games), self.settings["teacher"]
        seats = "XO" if teacher == ITSELF else "XO"[self.games % 2]
        steps: "list[Step]" = []
        number, explored = 0, []
        while number < OPEN:
            if "XO"[len(steps) % 2] not in seats:
                cell = chance.choice(teachers_moves(teacher, self.game, number))
            elif self._explores(chance):
                explored.append(len(steps))
                cell = chance.choice(teachers_moves("random", self.game, number))
            else:
                cell = drawn(self.weights(number), chance)
            steps.append((number, cell))
            number = CHILDREN[number][cell]
        lesson = Lesson(self.game, steps, seats)
        lesson.explored = explored
        return self._take(lesson)

    def _take(self, lesson: Lesson) -> Lesson:
        self._learn(lesson)
        lesson.number, self.games = self.games, self.games + 1
        return lesson
