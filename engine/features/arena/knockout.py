"""The knockout of a tournament's top eight: its ties, who wins each, and how far it has been shown.

A tie is a game on each side. Good bots draw those, so a level tie has a play-off: two more games
from one opening, drawn by lot. If it is still level the quicker win goes through, and failing that
the higher seed. In a game that favours X, the first two games have an opening as well.
"""

from engine.bots.arena import SEEDS, Bout, Hangs, play_match
from engine.chance import Chance
from engine.documents import is_whole
from engine.rules.match import Match
from engine.rules.openings import random_opening

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable
    from typing import Any

    from engine.bots.player import Player
    from engine.features.arena.tournament import Tournament
    from engine.rules.game import Game

SIZE = 8
USUAL_GAMES, OPENING_MOVES = 2, 2
_DRAWS_A_TIE = 4 + OPENING_MOVES  # of chance: a seed for each game, and the opening
# The seeds down the first round, from 0. The best two can meet only in the final.
_LINE_UPS = {2: (0, 1), 4: (0, 3, 1, 2), 8: (0, 7, 3, 4, 1, 6, 2, 5)}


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

    def points(self, games: int) -> "list[float]":
        return _points(self.bouts[:games])

    def moves_to_win(self) -> "list[int]":
        """Of the higher seed and the lower, in all the games that each has won."""
        players = [self.bouts[0].players[side] for side in "XO"]
        return [
            sum([len(b.match.moves) for b in self.bouts if b.score_of(p) == 1]) for p in players
        ]

    def verdict(self) -> "tuple[int, str]":
        """0 if the higher seed goes through and 1 if not, and whether by points, speed or seed."""
        high, low = _points(self.bouts)
        if high != low:
            return int(low > high), "points"
        high, low = self.moves_to_win()
        return (int(low < high), "speed") if high != low else (0, "seed")

    def take(self, records: "list[str]", bouts: "list[Bout]") -> None:
        self.records, self.bouts, self.steps = records, bouts, []
        for game, bout in enumerate(bouts):
            first = bout.match.set_up or (0 if game < USUAL_GAMES else OPENING_MOVES)
            last = len(bout.match.moves)
            # A forfeit comes in place of a move, so it is a step of its own.
            going = last + 1 if bout.forfeit else last
            self.steps += [Step(game, moves, game) for moves in range(first, going)]
            self.steps.append(Step(game, last, game + 1))
        self.steps.append(Step(game, last, len(bouts), is_verdict=True))


def _games_needed(bouts: "list[Bout]") -> int:
    """By a tie whose usual games have been played."""
    high, low = _points(bouts[:USUAL_GAMES])
    return 2 * USUAL_GAMES if high == low else USUAL_GAMES


def _points(bouts: "list[Bout]") -> "list[float]":
    """Of the higher seed, which is X in the first game, and of the lower."""
    return [sum([bout.score_of(bouts[0].players[side]) for bout in bouts]) for side in "XO"]


class Knockout:
    """`players` are the tournament's, in the order of their seeds."""

    def __init__(self, tournament: "Tournament", players: "list[int]") -> None:
        self.tournament, self.players = tournament, players
        size = min([size for size in _LINE_UPS if size >= len(players)])
        sides: "list[Tie | int | None]" = [n if n < len(players) else None for n in _LINE_UPS[size]]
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
        """With those of a play-off."""
        schedule = self.tournament.schedule
        chance = Chance(schedule.seed)
        chance.skip(schedule.total + _DRAWS_A_TIE * tie.number)  # past the round robin's seeds
        high, low = [self.players[seed] for seed in tie.seeds()]
        seats = [(high, low), (low, high)] * 2
        bouts = [Bout(schedule.game, x, o, chance.below(SEEDS)) for x, o in seats]
        if schedule.is_balanced:
            for one, other in (bouts[:USUAL_GAMES], bouts[USUAL_GAMES:]):
                one.match = other.match = random_opening(schedule.game, Chance(one.seed + SEEDS))
        else:
            bouts[-2].match = bouts[-1].match = _opening(schedule.game, chance)
        return bouts

    async def play(
        self, tie: Tie, players: "dict[int, Player]", rest: "Callable[[], Awaitable[None]]"
    ) -> None:
        unplayed = self.unplayed_games(tie)
        bouts: "list[Bout]" = []
        await play_match(unplayed[:USUAL_GAMES], players, Hangs(), bouts.append, rest)
        if _games_needed(bouts) > USUAL_GAMES:
            await play_match(unplayed[USUAL_GAMES:], players, Hangs(), bouts.append, rest)
        tie.take([self.tournament.record_of(bout) for bout in bouts], bouts)

    def keep(self) -> None:
        """In the tournament, to be saved with it."""
        ties = [tie.records for tie in self.ties if tie.records]
        self.tournament.knockout = {
            "players": self.players,
            "ties": ties,
            "place": list(self.place),
        }


def _opening(game: "Game", chance: Chance) -> Match:
    if game.openings:
        return Match(game, random_opening(game, chance).moves)
    opening = Match(game)
    for _move in range(OPENING_MOVES):
        opening = opening.played(chance.choice(opening.legal_moves()))
    return opening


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
        for tie, records in zip(knockout.ties, kept["ties"]):
            bouts = [bout for bout in map(tournament.bout_of, records) if bout]
            planned = knockout.unplayed_games(tie)[: _games_needed(bouts)]
            if [bout.players for bout in bouts] != [bout.players for bout in planned]:
                raise ValueError
            tie.take(list(records), bouts)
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
