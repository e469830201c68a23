"""Swiss pairing: neighbours in the standings meet, and nobody meets twice."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    Pair = tuple[int, int]

_BYE = -1


class Swiss:
    """A tournament among players 0 to n - 1. `seeds` order those who are level on points."""

    def __init__(self, seeds: "list[float]") -> None:
        self.seeds = seeds
        self.points = [0.0] * len(seeds)
        # With an odd field the bye is one more player, last in the standings and met only once.
        self._met: "dict[int, set[int]]" = {player: set() for player in range(_BYE, len(seeds))}
        self._rounds = 0

    @property
    def max_rounds(self) -> int:
        """While everyone has half the field left to meet, a pairing exists (Dirac's theorem)."""
        return (len(self.seeds) + 1) // 2 if len(self.seeds) > 1 else 0

    def standings(self) -> "list[int]":
        keys = sorted((-self.points[i], -seed, i) for i, seed in enumerate(self.seeds))
        return [key[2] for key in keys]

    def pair_round(self) -> "tuple[list[Pair], int | None]":
        """The next round's pairs, and who sits out. A bye earns a drawn match's half point."""
        if self._rounds >= self.max_rounds:
            raise ValueError("the field is too small for another round without a rematch")
        self._rounds += 1
        waiting = self.standings()
        if len(waiting) % 2:
            waiting = [_BYE] + waiting
        pairs = self._pair(waiting)
        bye = None
        for first, second in pairs:
            self._met[first].add(second)
            self._met[second].add(first)
            if _BYE in (first, second):
                bye = max(first, second)
                self.points[bye] += 0.5
        return [pair for pair in pairs if _BYE not in pair], bye

    def record(self, pair: "Pair", score: float) -> None:
        """`score` is the first player's share of the match, from 0 to 1."""
        self.points[pair[0]] += score
        self.points[pair[1]] += 1 - score

    def _pair(self, waiting: "list[int]") -> "list[Pair]":
        pairs: "list[Pair]" = []
        while waiting:
            player = waiting.pop(0)
            for other in reversed(waiting) if player == _BYE else waiting:
                if other not in self._met[player]:
                    waiting.remove(other)
                    pairs.append((player, other))
                    break
            else:
                self._swap_in(pairs, player, waiting.pop(0))
        return pairs

    def _swap_in(self, pairs: "list[Pair]", first: int, second: int) -> None:
        """Two who have met split the lowest pair that can take one each."""
        for index in range(len(pairs) - 1, -1, -1):
            for one, other in (pairs[index], (pairs[index][1], pairs[index][0])):
                if one not in self._met[first] and other not in self._met[second]:
                    pairs[index] = (one, first)
                    pairs.append((other, second))
                    return
        raise AssertionError("max_rounds leaves room for a swap")
