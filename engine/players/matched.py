"""Matched: a player of any rating, who errs as people do, by seeing less and misjudging.

Each game has a row of minds, weakest first. A skill of 2.3 gives a move to mind 3 three times in
ten, and otherwise to mind 2, just as a person's attention comes and goes.
"""

from engine.chance import Chance
from engine.players.foresight import by_instinct, forced_wins, look_ahead
from engine.players.perfect import WIN, move_values
from engine.rules.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position

_BLIND = 1000  # as a blur: every move looks as good as any other


class Mind:
    def __init__(self, sight: int = 0, work: int = 0, blur: float = 0) -> None:
        self.sight = sight  # moves of both sides that it looks ahead, if it does not search
        self.work = work  # positions that it searches
        self.blur = blur  # how far it may overrate a move: in hunches, or in the search's scale


# After any change here, run tools/tuning/scale.py.
MINDS = {
    "vanishing": [Mind(sight) for sight in (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 17)],
    "5x5": [
        Mind(sight=0, blur=_BLIND),
        Mind(sight=1, blur=_BLIND),
        Mind(sight=2, blur=_BLIND),
        Mind(sight=2, blur=1),
        Mind(sight=3, blur=1),
        Mind(sight=4, blur=1),
        Mind(work=30, blur=0.3),
        Mind(work=300),
        Mind(work=6000),
    ],
    "ultimate": [
        Mind(sight=0, blur=_BLIND),
        Mind(sight=1, blur=20),
        Mind(sight=2, blur=8),
        Mind(sight=2, blur=1),
        Mind(work=1, blur=1),
        Mind(work=3, blur=0.6),
        Mind(work=10, blur=0.4),
        Mind(work=30, blur=0.25),
        Mind(work=100, blur=0.12),
        Mind(work=300, blur=0.05),
        Mind(work=1000),
        Mind(work=3000),
        Mind(work=8000),
        Mind(work=20000),
    ],
}


def mind_at(game: Game, skill: float, chance: Chance) -> Mind:
    """The one that makes this move."""
    return MINDS[game.key][int(skill + chance.random())]


def move_by_sight(mind: Mind, game: Game, position: "Position", chance: Chance) -> int:
    """The quickest win that it sees, or else what it likes best of those with no loss in sight."""
    if game.is_small:  # the same, but looked up, since it may see a long way
        values = move_values(game, position)
        liked = chance.shuffled(game.legal_moves(position))
        return max(liked, key=lambda at: values[at] if WIN - abs(values[at]) <= mind.sight else 0)
    liked = by_instinct(game, position, chance, mind.blur)
    if mind.sight < 2:
        return (forced_wins(game, position, mind.sight) + liked)[0]
    return look_ahead(game, position, liked, mind.sight)
