"""A round robin: its games, and the playing of each. Players are known by their numbers."""

from engine.bots.forfeit import Forfeit
from engine.chance import Chance
from engine.rules.game import DRAW, Game, other_side
from engine.rules.match import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_SEEDS = 1 << 30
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
            yield chance.below(_SEEDS)

    def score_of(self, player: int) -> float:
        return 0.5 if self.result == DRAW else float(self.players[self.result or ""] == player)


def schedule(game: Game, players: int, games_a_pair: int, seed: int) -> "list[Bout]":
    """Pair by pair, with the seats alternating."""
    chance, bouts = Chance(seed), []
    for first in range(players):
        for second in range(first + 1, players):
            for number in range(games_a_pair):
                # With an odd number of games, each player is first in about half of its pairs.
                x, o = (first, second) if (number + first + second) % 2 else (second, first)
                bouts.append(Bout(game, x, o, chance.below(_SEEDS), number))
    return bouts


class Hangs:
    """Spares the wait for a player that runs out of time at its first move, game after game."""

    def __init__(self) -> None:
        self._counts: "dict[tuple[int, str], int]" = {}

    def check(self, bout: Bout) -> None:
        """Before a move. Raises Forfeit."""
        if self._counts.get((bout.mover, bout.match.turn), 0) >= _HANGS_TO_GIVE_UP:
            raise Forfeit("hopeless")

    def note(self, bout: Bout) -> None:
        """After a game."""
        match, kind = bout.match, bout.forfeit.kind if bout.forfeit else ""
        for side, player in bout.players.items():
            if match.has_moved(side):
                self._counts[player, side] = -_SEEDS  # it has shown that it can
            elif kind == "time" and side == match.turn:
                self._counts[player, side] = self._counts.get((player, side), 0) + 1


def distinct(names: "list[str]") -> "list[str]":
    """A name that is repeated gets a number."""
    found: "list[str]" = []
    for name in names:
        tries = [name] + [f"{name} ({n + 2})" for n in range(len(names))]
        found.append([each for each in tries if each not in found][0])
    return found
