"""What the search makes of a line: each move's grade, each position's score, and each side's
accuracy."""

from engine.features.analysis.judgement import Judgement, judged
from engine.rules.match import side_to_move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.board.values import Value
    from engine.features.coach import Evaluations
    from engine.rules.match import Match


class Report:
    """Nothing is told of the `withheld` positions, or of the moves that were made in them."""

    def __init__(
        self, matches: "list[Match]", evaluations: "Evaluations", withheld: "list[Match]"
    ) -> None:
        self.judgements: "dict[int, Judgement]" = {}  # by move number
        self.scores: "dict[int, float]" = {}  # by step, from X's side
        # From the end back, since what the search proves late in a game helps it earlier on.
        self.unsearched: "list[Match]" = []
        self.doubtful: "list[Match]" = []  # their moves wait for a second, longer search
        self._result, moves = matches[-1].result, matches[-1].moves
        replies: "list[Value]" = []
        for match in matches[::-1]:
            step = len(match.moves)
            evaluation = None if match in withheld else evaluations.of(match)
            values = evaluation.values if evaluation else []
            judgement = None
            if evaluation and step < len(moves):
                judgement = judged(evaluation, moves[step], replies)
            if evaluation and judgement:
                values = judgement.values
                sign = 1 if match.turn == "X" else -1
                self.scores[step] = sign * judgement.best.score
                # A longer search may have proven what the next position's own has only guessed.
                if judgement.played.exact and step + 1 in self.scores:
                    self.scores[step + 1] = sign * judgement.played.score
                if evaluation.searches == 1 and _is_doubtful(judgement):
                    self.doubtful.append(match)
                else:
                    self.judgements[step + 1] = judgement
            elif evaluation:
                self.scores[step] = evaluation.score
            elif match not in withheld:
                self.unsearched.append(match)
            replies = values

    @property
    def is_complete(self) -> bool:
        return not (self.unsearched or self.doubtful)

    def graded(self, grade: str, side: str = "") -> "list[int]":
        """The numbers of those moves, by that side or by either."""
        numbers = sorted([n for n, each in self.judgements.items() if each.grade == grade])
        return [number for number in numbers if side in ("", side_to_move(number - 1))]

    def accuracy(self, side: str) -> "int | None":
        """The percentage that the side kept of all that it had at stake. None if it never had
        anything to lose."""
        own = [each for n, each in self.judgements.items() if side_to_move(n - 1) == side]
        if all(each.best.score == -1 for each in own):
            return None
        lost = sum([each.cost for each in own])
        if not lost:
            return 100
        return min(99, int(100.5 - 100 * lost / sum([each.stake() for each in own])))

    def turning_point(self) -> "int | None":
        """The last mistake that the winner did not make, if possible from before all was lost.
        Estimates can drift towards a loss with no one clear mistake, and then the loser's worst
        slip stands in."""
        mistakes, slips = (
            [number for number in self.graded(grade) if side_to_move(number - 1) != self._result]
            for grade in ("mistake", "slip")
        )
        if mistakes:
            telling = [n for n in mistakes if not self.judgements[n].was_lost_already]
            return (telling or mistakes)[-1]
        costs = [(self.judgements[n].cost, n) for n in slips if not self.judgements[n].exact]
        return max(costs)[1] if costs and self._result in ("X", "O") else None


def _is_doubtful(judgement: Judgement) -> bool:
    """A move that is marked on an estimate, or one that was proven to lose when the rest were not:
    the game may have been lost already."""
    played = judgement.played
    return not judgement.exact and (judgement.is_weak or (played.exact and played.score < 0))
