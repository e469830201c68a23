"""The habits of Gomoku's characters. Each always has a move, by a rule of thumb, so that its
strength does not depend on the search."""

from engine.rules.game import count_bits
from engine.rules.gomoku import cells_of, fives, neighbours
from engine.rules.gomoku_threats import windows

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from engine.rules.game import Game, Position

    Worths = tuple[int, int]  # of a window with two marks, and of one with three

BUILDING, SPOILING, IGNORING = (4, 5), (3, 3), (0, 0)
DEFENDING_MOVES = 25  # as Mossy's hint says


def sleeps_through_threes(game: "Game", position: "Position") -> "list[int]":
    mine, theirs = position
    return (
        _urgent(position) or open_fours(mine, theirs) or _liked(game, position, BUILDING, IGNORING)
    )


def makes_every_four(game: "Game", position: "Position") -> "list[int]":
    mine, theirs = position
    fours = [gap for _marks, gaps in windows(mine, theirs, 3) for gap in gaps]
    forcing = _urgent(position) or open_fours(mine, theirs) or fours
    return forcing or _liked(game, position, BUILDING, IGNORING, open_fours(theirs, mine))


def defends_at_first(game: "Game", position: "Position") -> "list[int]":
    """Against a careful player, defence alone would fill the board."""
    mine, theirs = position
    blocks = open_fours(theirs, mine)
    if count_bits(mine) < DEFENDING_MOVES:
        return _urgent(position) or _liked(game, position, IGNORING, SPOILING, blocks)
    forcing = _urgent(position) or open_fours(mine, theirs)
    return forcing or _liked(game, position, BUILDING, IGNORING, blocks)


def open_fours(mine: int, theirs: int) -> "list[int]":
    """The moves that would leave two ways to five."""
    ways = {
        pair for _marks, gaps in windows(mine, theirs, 3) for pair in (gaps, (gaps[1], gaps[0]))
    }
    moves = [move for move, _five in ways]
    return sorted({move for move in moves if moves.count(move) > 1})


def appeals(position: "Position", own: "Worths", other: "Worths") -> "dict[int, int]":
    """Of each square, by the windows that it lies in."""
    mine, theirs = position
    found: "dict[int, int]" = {}
    for marks, blocks, worths in ((mine, theirs, own), (theirs, mine, other)):
        for count, worth in enumerate(worths, 2):
            for _marks, gaps in windows(marks, blocks, count) if worth else ():
                for gap in gaps:
                    found[gap] = found.get(gap, 0) + worth
    return found


def _urgent(position: "Position") -> "list[int]":
    return fives(position[0], position[1]) or fives(position[1], position[0])


def _liked(
    game: "Game", position: "Position", own: "Worths", other: "Worths", among: "Sequence[int]" = ()
) -> "list[int]":
    """One that builds nothing is less choosy, or hardly a game against it would be won."""
    appeal, builds = appeals(position, own, other), own != IGNORING
    # With nothing to go on, it plays beside a mark of the side that it cares about.
    beside = neighbours(position[0] if builds and position[0] else position[1])
    cells = among or sorted(appeal) or cells_of(beside & ~(position[0] | position[1]))
    cells = cells or game.natural_moves(position)
    most = max([appeal.get(cell, 0) for cell in cells])
    enough = most if builds else 0.7 * most
    return [cell for cell in cells if appeal.get(cell, 0) >= enough]
