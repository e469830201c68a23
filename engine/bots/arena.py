"""A round robin: its games, and the playing of each. Players are known by their numbers."""

from engine.bots.forfeit import Forfeit, read_forfeit
from engine.chance import Chance
from engine.rules.game import DRAW, Game, other_side
from engine.rules.match import Match
from engine.rules.openings import openings_of, turned

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence

    from engine.bots.player import Player

SEEDS = 1 << 30
_HANGS_TO_GIVE_UP = 3


class Bout:
    """One game. `number` is its round: how many its two players have had before it."""

    def __init__(self, game: Game, x: int, o: int, seed: int, number: int = 0) -> None:
        self.players, self.seed, self.number = {"X": x, "O": o}, seed, number
        self.match = Match(game)
        self.forfeit: "Forfeit | None" = None  # of the side to move

    @property
    def result(self) -> "str | None":
        return other_side(self.match.turn) if self.forfeit else self.match.result

    @property
    def mover(self) -> int:
        return self.players[self.match.turn]

    def seeds(self) -> "Iterator[int]":
        """One for each move, for as long as the game goes on."""
        chance = Chance(self.seed)
        while not self.result:
            yield chance.below(SEEDS)

    def score_of(self, player: int) -> float:
        return 0.5 if self.result == DRAW else float(self.players[self.result or ""] == player)


class Schedule:
    """Pair by pair, with the seats alternating. A game's seed comes from its place in that order,
    so the games are the same in whatever order they are played.

    If it `is_balanced`, every pair has the same openings, and plays each from both sides.
    """

    def __init__(
        self, game: Game, players: int, games_a_pair: int, seed: int, is_balanced: bool = False
    ) -> None:
        self.game, self.players, self.games_a_pair, self.seed = game, players, games_a_pair, seed
        self.is_balanced = is_balanced
        self._openings: "list[Match]" = []
        self.total = players * (players - 1) // 2 * games_a_pair

    def place_of(self, first: int, second: int) -> int:
        """Of a pair's first game. `first` has the lower number."""
        pairs_before = first * (2 * self.players - first - 1) // 2 + second - first - 1
        return pairs_before * self.games_a_pair

    def match_of(self, first: int, second: int) -> "list[Bout]":
        chance, bouts = Chance(self.seed), []
        chance.skip(self.place_of(first, second))
        for number in range(self.games_a_pair):
            # With an odd number of games, each player is first in about half of its pairs.
            x, o = (first, second) if (number + first + second) % 2 else (second, first)
            bouts.append(Bout(self.game, x, o, chance.below(SEEDS), number))
            if self.is_balanced:
                bouts[-1].match = self._opening(number // 2)
        return bouts

    def _opening(self, number: int) -> Match:
        """None comes again until the whole set has been played."""
        if not self._openings:
            chance = Chance(self.seed + SEEDS)
            order = chance.shuffled(openings_of(self.game))
            for index in range((self.games_a_pair + 1) // 2):
                self._openings.append(turned(self.game, order[index % len(order)], chance))
        return self._openings[number]


def schedule(
    game: Game, players: int, games_a_pair: int, seed: int, is_balanced: bool = False
) -> "list[Bout]":
    plan = Schedule(game, players, games_a_pair, seed, is_balanced)
    pairs = [(first, second) for first in range(players) for second in range(first + 1, players)]
    return [bout for pair in pairs for bout in plan.match_of(*pair)]


def matches_in(bouts: "list[Bout]") -> "list[list[Bout]]":
    """The games of each pair."""
    matches: "list[list[Bout]]" = []
    for bout in bouts:
        if bout.number == 0:
            matches.append([])
        matches[-1].append(bout)
    return matches


class Hangs:
    """Spares the wait for a player that hangs or crashes at its first move, game after game."""

    def __init__(self) -> None:
        self._forfeits: "dict[tuple[int, str], list[tuple[tuple[int, ...], Forfeit]]]" = {}
        self._has_moved: "set[tuple[int, str]]" = set()

    def check(self, bout: Bout) -> None:
        """Before a move. Raises Forfeit where it has hung before, or if it hangs in both seats."""
        own = self._hangs(bout.mover, bout.match.turn)
        if min([len(self._hangs(bout.mover, side)) for side in "XO"]) < _HANGS_TO_GIVE_UP:
            own = [hang for hang in own if hang[0] == bout.match.moves]
        if len(own) >= _HANGS_TO_GIVE_UP:
            raise read_forfeit(own[-1][1].data())

    def note(self, bout: Bout) -> None:
        """After a game."""
        match = bout.match
        for side, player in bout.players.items():
            if match.has_moved(side):
                self._has_moved.add((player, side))
        if bout.forfeit and bout.forfeit.is_grave:
            self._forfeits.setdefault((bout.mover, match.turn), []).append(
                (match.moves, bout.forfeit)
            )

    def _hangs(self, player: int, side: str) -> "list[tuple[tuple[int, ...], Forfeit]]":
        return [] if (player, side) in self._has_moved else self._forfeits.get((player, side), [])


async def play_match(
    bouts: "Iterable[Bout]",
    players: "Sequence[Player] | Mapping[int, Player]",
    hangs: Hangs,
    played: "Callable[[Bout], object]",
    rest: "Callable[[], Awaitable[None]] | None" = None,
) -> None:
    """Plays games of one pair, in order. `rest` is awaited before each move."""
    pair: "list[int]" = []
    try:
        for bout in bouts:
            pair = [bout.players[side] for side in "XO"]
            try:
                for seed in bout.seeds():
                    if rest:
                        await rest()
                    hangs.check(bout)
                    bout.match = bout.match.played(await players[bout.mover].move(bout.match, seed))
            except Forfeit as forfeit:
                bout.forfeit = forfeit
            hangs.note(bout)
            for side in "XO":
                await players[bout.players[side]].game_over(bout.match, side)
            played(bout)
    finally:
        for number in pair:
            players[number].close()


def distinct(names: "list[str]") -> "list[str]":
    """A name that is repeated gets a number."""
    found: "list[str]" = []
    for name in names:
        numbered, number = name, 1
        while numbered in found:
            number += 1
            numbered = f"{name} ({number})"
        found.append(numbered)
    return found
