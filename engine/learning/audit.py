"""The exact strength of a policy, over every game that can be played against it."""

from engine.learning.policy import weights_at
from engine.learning.positions import CHILDREN, MOVES, OPEN, POSITIONS, locate
from engine.learning.skills import SKILLS, tests_of
from engine.rules.game import other_side

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.learning.policy import Policy
    from engine.rules.game import Game
    from engine.rules.match import Match

SEATS = ("X", "O")
MILESTONES = SKILLS + SEATS + ("unbeatable",)  # a seat is one in which it cannot lose
LEARNT = 0.9  # the share of right moves from which a skill counts as learnt


class SeatAudit:
    """Of the games in which the policy plays `seat`, and makes any move that has a weight."""

    def __init__(self, game: "Game", policy: "Policy", seat: str) -> None:
        self.seat, self._policy = seat, policy
        self.turns: "list[int]" = []  # the positions in which it can come to move
        self._game = game
        # By position: its losing lines, the moves in the shortest, and a random mover's chance.
        self._losses: "dict[int, tuple[int, int, float]]" = {}
        self.losing_lines, _length, self.loss_chance = self._visit(0, seat == "X")

    def _visit(self, number: int, is_own_turn: bool) -> "tuple[int, int, float]":
        if number >= OPEN:
            is_lost = self._game.outcome(POSITIONS[number]) == (-1 if is_own_turn else 1)
            self._losses[number] = (1, 0, 1.0) if is_lost else (0, 0, 0.0)
            return self._losses[number]
        lines, shortest, chance, total = 0, 9, 0.0, 0
        for cell in MOVES[number]:
            weight = self._policy[number][cell] if is_own_turn else 1
            if weight:
                child = CHILDREN[number][cell]
                found = self._losses.get(child) or self._visit(child, not is_own_turn)
                total += weight
                if found[0]:
                    lines, shortest = lines + found[0], min(shortest, found[1] + 1)
                    chance += weight * found[2]
        if is_own_turn:
            self.turns.append(number)
        self._losses[number] = (lines, shortest, chance / total)
        return self._losses[number]

    def moves(self, match: "Match") -> "list[int]":
        """Those that can come next, in a game that the policy has played so far."""
        if match.turn != self.seat:
            return match.legal_moves()
        return [cell for cell, odds in enumerate(weights_at(self._policy, match.position)) if odds]

    def lines_from(self, match: "Match") -> int:
        return self._losses[locate(match.position)[0]][0]

    def shortest_loss(self, match: "Match") -> "Match | None":
        """How that game soonest goes on to a loss, if it can."""
        if not self.lines_from(match):
            return None
        while match.result != other_side(self.seat):
            number, symmetry = locate(match.position)
            ahead = [(self._losses[CHILDREN[number][symmetry[c]]], c) for c in self.moves(match)]
            match = match.played(min([(found[1], cell) for found, cell in ahead if found[0]])[1])
        return match


class Audit:
    def __init__(self, game: "Game", policy: "Policy", as_x: "SeatAudit | None" = None) -> None:
        """`as_x` is half of the work, if that has been done already."""
        self.game, self.policy = game, policy
        self.seats = {"X": as_x or SeatAudit(game, policy, "X"), "O": SeatAudit(game, policy, "O")}
        self.losing_lines = sum([self.seats[seat].losing_lines for seat in SEATS])
        self.loss_chance = sum([self.seats[seat].loss_chance for seat in SEATS]) / 2

    def skills(self) -> "dict[str, float]":
        """Its chance of a right move, over the tests of each skill that it can come to face."""
        turns, shares = self.seats["X"].turns + self.seats["O"].turns, {}
        for skill in SKILLS:
            tests = tests_of(self.game)[skill]
            chances = [
                sum([self.policy[number][cell] for cell in tests[number]])
                / sum(self.policy[number])
                for number in turns
                if number in tests
            ]
            if tests:
                shares[skill] = sum(chances) / len(chances) if chances else 1.0
        return shares

    def milestones(self) -> "list[str]":
        shares = self.skills()
        reached = [skill for skill in SKILLS if shares.get(skill, 0) >= LEARNT]
        if "block" not in reached and "fork" in reached:
            reached.remove("fork")  # it takes no fork to beat a player that does not block
        reached += [seat for seat in SEATS if not self.seats[seat].losing_lines]
        return reached if self.losing_lines else reached + ["unbeatable"]
