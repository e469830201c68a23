"""Whether Gomoku's top level finds wins by continuous fours, and whether its claims are true."""

import time
from collections import Counter
from collections.abc import Iterator

from engine.chance import Chance
from engine.messages import SearchRequest
from engine.players.levels import SEARCH_SECONDS
from engine.rules import make_game
from engine.rules.game import bits_of
from engine.rules.gomoku import SIZE, fives
from engine.rules.grid import lines_on
from engine.rules.match import Match
from engine.search.service import analyse
from engine.work import finish

from .matches import expert_in_pyodide
from .referee import Adviser, is_won, shortest_run

GAME = make_game("gomoku")
LONGEST = 10  # own moves, the five included
FIRST_SEED = 7001  # never used in tuning
_TRIES = 150
_MIDDLE = [SIZE * row + column for row in range(4, 11) for column in range(4, 11)]
_FIVES = lines_on(SIZE, 5)


def runs_of_fours(each: int, longest: int, seed: int) -> Iterator[tuple[list[int], int]]:
    """Moves after which X's quickest win by fours has some length, so many of each length.

    Marks are scattered until X has such a win. Then, again and again, one of X's is replaced by a
    three that can put it back with a four. The referee says which changes make the win longer.
    """
    wanted = Counter(dict.fromkeys(range(3, longest + 1), each))
    chance = Chance(seed)
    while wanted:
        moves = chance.shuffled(_MIDDLE)[: 2 * (5 + chance.below(10))]
        length = _length(moves, 4)
        for _ in range(_TRIES if length else 0):
            longer = _put_off(moves, chance)
            if longer and length < max(wanted, default=0) and _length(longer, length + 1) > length:
                moves, length = longer, length + 1
                if wanted[length]:
                    wanted -= Counter([length])
                    yield moves, length


def _length(moves: list[int], most: int) -> int:
    crosses, noughts = bits_of(moves[::2]), bits_of(moves[1::2])
    is_over = any(GAME.outcome((0, marks)) for marks in (crosses, noughts))
    return 0 if is_over or fives(noughts, crosses) else shortest_run(moves, most)


def _put_off(moves: list[int], chance: Chance) -> list[int] | None:
    """O gets two marks to match, in the same line, where they keep the three from being open."""
    crosses, noughts = moves[::2], moves[1::2]
    mark = chance.choice(crosses)
    rows = [row for row in _FIVES if mark in row and set(row) & set(moves) == {mark}]
    if not rows:
        return None
    row = chance.choice(rows)
    ends = [2 * row[0] - row[1], 2 * row[-1] - row[-2], *chance.shuffled(_MIDDLE)]
    noughts += [at for at in dict.fromkeys(ends) if 0 <= at < SIZE**2 and at not in {*moves, *row}][
        :2
    ]
    crosses += chance.shuffled([cell for cell in row if cell != mark])[:3]
    crosses.remove(mark)
    return [cell for pair in zip(crosses, noughts) for cell in pair]


def adviser(seconds: float) -> Adviser:
    def best(moves: list[int]) -> int:
        return claims_in(moves, seconds)[0][0]

    return best


def claims_in(moves: list[int], seconds: float) -> list[tuple[int, bool]]:
    """Each move, best first, and whether the search says that it is proven to win."""
    request: SearchRequest = {"game": GAME.key, "moves": moves, "seconds": seconds, "seed": 0}
    verdicts = finish(analyse(request, time.process_time))["moves"]
    return [(each["cell"], each["exact"] and each["value"] == "win") for each in verdicts]


def run(each: int) -> str:
    found, claimed, confirmed = Counter[int](), 0, 0
    times: list[float] = []
    with expert_in_pyodide(SEARCH_SECONDS, times) as expert:
        for moves, length in runs_of_fours(each, LONGEST, FIRST_SEED):
            cell = expert(Match(GAME, moves), len(times))
            found[length] += times[-1] <= SEARCH_SECONDS and is_won([*moves, cell], adviser(0.1))
            for cell in [cell for cell, is_claimed in claims_in(moves, 0.1) if is_claimed]:
                claimed += 1
                confirmed += is_won([*moves, cell], adviser(0.1))
    by_length = ", ".join(f"{found[length]} in {length}" for length in sorted(found))
    return (
        f"Wins by continuous fours, {each} of each length: found {found.total()} of {len(times)}\n"
        f"  {by_length}; {sum(times) / len(times):.2f} s a move, {max(times):.2f} s at most\n"
        f"  Of {claimed} moves that it called proven wins, the referee confirmed {confirmed}"
    )
