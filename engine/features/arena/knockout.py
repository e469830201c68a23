"""The knockout of a tournament's top eight: its ties, who wins each, and how far it has been shown.

A tie is a game on each side. If the points are level the quicker win goes through, and failing that
the higher seed.
"""

from engine.bots.arena import SEEDS, Bout
from engine.chance import Chance
from engine.documents import is_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.features.arena.tournament import Tournament

SIZE = 8
# The seeds down the first round, from 0. The best two can meet only in the final.
_DRAWS = {2: (0, 1), 4: (0, 3, 1, 2), 8: (0, 7, 3, 4, 1, 6, 2, 5)}


class Step:
    """What is on show: a game after some of its moves, or else the tie's verdict."""

    def __init__(self, game: int, moves: int, ended: int, is_verdict: bool = False) -> None:
        self.game, self.moves, self.is_verdict = game, moves, is_verdict
        self.ended = ended  # how many of the tie's games have shown their result


class Tie:
    """Each side is a seed, the earlier tie whose winner it is, or None for a bye."""

    def __init__(self, number: int, sides: "list[Tie | int | None]", ties_in_round: int) -> None:
        self.number, self.sides, self.ties_in_round = number, sides, ties_in_round
        self.is_bye = None in sides
        self.records: "list[str]" = []
        self.bouts: "list[Bout]" = []
        self.steps = [Step(0, 0, 0)]

    def seeds(self) -> "list[int]":
        """The higher first. The ties that lead to it must have been played."""
        return sorted(
            [s.winner() if isinstance(s, Tie) else s for s in self.sides if s is not None]
        )

    def winner(self) -> int:
        return self.seeds()[0 if self.is_bye else self.verdict()[0]]

    def points(self, games: int = 2) -> "list[float]":
        """Of the higher seed and the lower, from the first so many games."""
        players = [self.bouts[0].players[side] for side in "XO"]
        return [sum([bout.score_of(each) for bout in self.bouts[:games]]) for each in players]

    def verdict(self) -> "tuple[int, str]":
        """0 if the higher seed goes through and 1 if not, and whether by points, speed or seed."""
        high, low = self.points()
        if high != low:
            return int(low > high), "points"
        first, second = [len(bout.match.moves) for bout in self.bouts]
        if self.points(1)[0] != 0.5 and first != second:
            has_won_first = self.points(1)[0] == 1
            return int(has_won_first != (first < second)), "speed"
        return 0, "seed"

    def take(self, records: "list[str]", bouts: "list[Bout]") -> None:
        self.records, self.bouts, self.steps = records, bouts, []
        for game, bout in enumerate(bouts):
            last = len(bout.match.moves)
            # A forfeit comes in place of a move, so it is a step of its own.
            going = last + 1 if bout.forfeit else last
            self.steps += [Step(game, moves, game) for moves in range(going)]
            self.steps.append(Step(game, last, game + 1))
        self.steps.append(Step(1, len(bouts[1].match.moves), 2, is_verdict=True))


class Knockout:
    """`players` are the tournament's, in the order of their seeds."""

    def __init__(self, tournament: "Tournament", players: "list[int]") -> None:
        self.tournament, self.players = tournament, players
        size = min([size for size in _DRAWS if size >= len(players)])
        sides: "list[Tie | int | None]" = [n if n < len(players) else None for n in _DRAWS[size]]
        self.bracket: "list[Tie]" = []
        while len(sides) > 1:
            count, before = len(sides) // 2, len(self.bracket)
            ties = [Tie(before + n, sides[2 * n : 2 * n + 2], count) for n in range(count)]
            self.bracket += ties
            sides = [tie.winner() if tie.is_bye else tie for tie in ties]
        self.ties = [tie for tie in self.bracket if not tie.is_bye]
        self.place = (0, 0)  # the tie on show, and its step

    @property
    def tie(self) -> Tie:
        return self.ties[self.place[0]]

    @property
    def step(self) -> Step:
        return self.tie.steps[self.place[1]]

    @property
    def is_over(self) -> bool:
        return self.tie is self.ties[-1] and self.step.is_verdict

    def is_decided(self, tie: Tie) -> bool:
        """As far as the audience knows."""
        return tie.number < self.tie.number or (tie is self.tie and self.step.is_verdict)

    def forward(self) -> None:
        """The tie on show must have been played."""
        tie, step = self.place
        if not self.is_over:
            self.place = (tie + 1, 0) if self.step.is_verdict else (tie, step + 1)

    def back(self) -> None:
        tie, step = self.place
        if step:
            self.place = (tie, step - 1)
        elif tie:
            self.place = (tie - 1, len(self.ties[tie - 1].steps) - 1)

    def unplayed_games(self, tie: Tie) -> "list[Bout]":
        tournament = self.tournament
        chance = Chance(tournament.schedule.seed)
        chance.skip(tournament.schedule.total + 2 * tie.number)  # past the round robin's seeds
        high, low = [self.players[seed] for seed in tie.seeds()]
        seats = ((high, low), (low, high))
        return [
            Bout(tournament.game, x, o, chance.below(SEEDS), n) for n, (x, o) in enumerate(seats)
        ]

    def keep(self) -> None:
        """In the tournament, to be saved with it."""
        ties = [tie.records for tie in self.ties if tie.records]
        self.tournament.knockout = {
            "players": self.players,
            "ties": ties,
            "place": list(self.place),
        }


def qualifiers(tournament: "Tournament") -> "list[int]":
    return [each.player for each in tournament.ranking()[:SIZE]]


def kept_knockout(tournament: "Tournament") -> "Knockout | None":
    """Raises ValueError if it is damaged."""
    kept: "Any" = tournament.knockout
    if not (kept and tournament.keys):
        return None
    try:
        players = [
            player for player in kept["players"] if is_whole(player, 0, len(tournament.names) - 1)
        ]
        if not 2 <= len(set(players)) == len(kept["players"]) <= SIZE:
            raise ValueError
        knockout = Knockout(tournament, players)
        for tie, (first, second) in zip(knockout.ties, kept["ties"]):
            bouts = [bout for bout in map(tournament.bout_of, (first, second)) if bout]
            if [bout.players for bout in bouts] != [
                b.players for b in knockout.unplayed_games(tie)
            ]:
                raise ValueError
            tie.take([first, second], bouts)
        number, step = kept["place"]
        if not (
            is_whole(number, 0, len(kept["ties"]))
            and is_whole(step, 0, len(knockout.ties[number].steps) - 1)
        ):
            raise ValueError
    except (TypeError, LookupError, AttributeError):
        raise ValueError from None
    knockout.place = (number, step)
    return knockout
