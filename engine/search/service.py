"""The search worker's operations."""

from collections.abc import Generator
from typing import TYPE_CHECKING

from engine.chance import Chance
from engine.messages import Analysis, Choice, SearchRequest
from engine.rules import Game, game_from_key, replay
from engine.search.analysis import analyse_moves
from engine.search.choice import choose_move
from engine.search.plain import analyse_plainly
from engine.search.root import Clock, Timer, search_for

if TYPE_CHECKING:
    from engine.rules.game import Position

USUAL_SECONDS = 1.0
MAX_SECONDS = 3600


def choose(request: SearchRequest, clock: Clock) -> Generator[None, None, Choice]:
    """The top level's move."""
    game, position, timer = _read(request, clock)
    seed = request.get("seed", 0)
    if type(seed) is not int:
        raise ValueError("the seed must be a whole number")
    if game.outcome(position) is not None:
        raise ValueError("the game is over")
    chance = Chance(seed)
    if game.search_tree:
        return {"cell": (yield from choose_move(game, position, search_for(game), timer, chance))}
    verdicts = yield from analyse_plainly(game, position, timer)
    worths = [(verdict["score"], verdict["plies"]) for verdict in verdicts]
    return {"cell": verdicts[chance.below(worths.count(worths[0]))]["cell"]}


def analyse(request: SearchRequest, clock: Clock) -> Generator[None, None, Analysis]:
    """A verdict on each legal move. A finished game has none."""
    game, position, timer = _read(request, clock)
    if game.search_tree:
        return {"moves": (yield from analyse_moves(game, position, search_for(game), timer))}
    return {"moves": (yield from analyse_plainly(game, position, timer))}


def _read(request: SearchRequest, clock: Clock) -> tuple[Game, "Position", Timer]:
    key, moves = request.get("game"), request.get("moves")
    seconds = request.get("seconds", USUAL_SECONDS)
    if not isinstance(key, str):
        raise ValueError("the request names no game")
    if not isinstance(moves, list | tuple) or any(type(cell) is not int for cell in moves):
        raise ValueError("the moves must be a list of cell numbers")
    if type(seconds) not in (int, float) or not 0 <= seconds <= MAX_SECONDS:
        raise ValueError(f"the time limit must be from 0 to {MAX_SECONDS} seconds")
    timer = Timer(clock, seconds)
    game = game_from_key(key)
    return game, replay(game, moves), timer


OPERATIONS = {"choose": choose, "analyse": analyse}
