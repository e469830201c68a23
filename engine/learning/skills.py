"""What a player has to learn, and the positions that test each skill."""

from engine.learning.positions import CHILDREN, MOVES, OPEN, POSITIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Game

    Tests = dict[str, dict[int, list[int]]]  # by skill, and then by position: the right moves

# In Reverse there is no win to take. To block is to keep from making a line, and a fork is a trap.
SKILLS = ("win", "block", "fork")
_WIN = 100
_tests: "dict[str, Tests]" = {}
_worths: "dict[str, list[list[int]]]" = {}


def tests_of(game: "Game") -> "Tests":
    if game.key not in _tests:
        _tests[game.key] = _find_tests(game)
    return _tests[game.key]


def worths_of(game: "Game") -> "list[list[int]]":
    """Of each position's `MOVES`. As in players/perfect.py, a win in n moves is worth _WIN - n."""
    if game.key not in _worths:
        values = [0] * OPEN + [_WIN * (game.outcome(ending) or 0) for ending in POSITIONS[OPEN:]]
        rows = []
        for number in range(OPEN - 1, -1, -1):
            replies = [values[child] for child in CHILDREN[number] if child >= 0]
            rows.append([-reply + (reply > 0) - (reply < 0) for reply in replies])
            values[number] = max(rows[-1])
        _worths[game.key] = rows[::-1]
    return _worths[game.key]


def _find_tests(game: "Game") -> "Tests":
    tests: "Tests" = {skill: {} for skill in SKILLS}
    soon = (1 if game.misere else 2) - _WIN
    for number, worths in enumerate(worths_of(game)):
        cells, best, worst = MOVES[number], max(worths), min(worths)
        for skill, least in (("win", _WIN - 1), ("block", soon + 1), ("fork", 0)):
            if worst < least <= best:
                tests[skill][number] = [c for c, worth in zip(cells, worths) if worth >= least]
                break
    return tests
