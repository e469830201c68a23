"""Matched: a player of any rating, who errs as people do, by seeing less and misjudging.

Each rated game has a row of minds, weakest first. A skill of 2.3 gives a move to mind 3 three
times in ten, and otherwise to mind 2, just as a person's attention comes and goes.
"""

from engine.chance import Chance
from engine.players.foresight import by_instinct, forced_wins, look_ahead
from engine.players.perfect import WIN, move_values
from engine.rules.game import Game, Mind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Position


def mind_at(game: Game, skill: float, chance: Chance) -> Mind:
    """The one that makes this move."""
    return game.minds[int(skill + chance.random())]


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
