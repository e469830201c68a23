"""The search worker's operations."""

from collections.abc import Generator
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from engine.chance import Chance
from engine.messages import (
    Analysis,
    Choice,
    LevelRequest,
    Nothing,
    SearchRequest,
    SearchService,
    Study,
)
from engine.players.levels import RATED, as_played, instant_move, search_plies
from engine.players.scale import skill_at
from engine.rules import Game, game_from_key, replay
from engine.rules.match import Match
from engine.search import choice
from engine.search.alphabeta import Search
from engine.search.analysis import best_line, valued_moves, verdicts_on
from engine.search.plain import analyse_plainly
from engine.search.root import Timer
from engine.search.tree import Tree
from engine.work import finish

if TYPE_CHECKING:
    from engine.rules.game import Position
    from engine.search.alphabeta import Thinking
    from engine.search.root import Clock

USUAL_SECONDS = 1.0
LINE_SECONDS = 0.2
MAX_SECONDS = 3600


@lru_cache(maxsize=2)
def search_for(game: Game) -> Search:
    """Kept between requests, so that each move builds on the work done for the last."""
    tree: Tree = import_module(game.search_tree).tree_for(game)
    return tree.search()


def tree_of(game: Game) -> Tree:
    return search_for(game).tree


def choose(request: SearchRequest, clock: "Clock") -> Generator[None, None, Choice]:
    """The top level's move."""
    game, position, timer = _read(request, clock)
    seed = request.get("seed", 0)
    if type(seed) is not int:
        raise ValueError("the seed must be a whole number")
    if game.outcome(position) is not None:
        raise ValueError("the game is over")
    return {"cell": (yield from _top_move(game, position, timer, Chance(seed)))}


def _top_move(game: Game, position: "Position", timer: Timer, chance: Chance) -> "Thinking":
    if game.search_tree:
        return (yield from choice.choose_move(game, position, search_for(game), timer, chance))
    verdicts = yield from analyse_plainly(game, position, timer)
    worths = [(verdict["score"], verdict["plies"]) for verdict in verdicts]
    return verdicts[chance.below(worths.count(worths[0]))]["cell"]


def level_move(level: str, match: Match, seconds: float, chance: Chance, clock: "Clock") -> int:
    """Any level's move, for a caller that can wait for it."""
    return finish(_level_move(level, match.game, match.position, Timer(clock, seconds), chance))


def play_level(request: LevelRequest, clock: "Clock") -> Generator[None, None, Choice]:
    game, position, timer = _read(request, clock)
    chance = Chance(request["seed"])
    return {"cell": (yield from _level_move(request["level"], game, position, timer, chance))}


def _level_move(
    level: str, game: Game, position: "Position", timer: Timer, chance: Chance
) -> "Thinking":
    level = as_played(level, game)
    if level.startswith(RATED):
        skill = skill_at(game, int(level.removeprefix(RATED)))
        return (yield from choice.matched_move(game, position, skill, tree_of, timer.clock, chance))
    cell, plies = instant_move(level, game, position, chance), search_plies(level, game)
    if cell is not None:
        return cell
    if plies:  # a table from deeper searches would let it see further
        search = tree_of(game).search()
        return (yield from choice.choose_move(game, position, search, timer, chance, plies))
    return (yield from _top_move(game, position, timer, chance))


def ponder(request: SearchRequest, clock: "Clock") -> Generator[None, None, Nothing]:
    game, position, timer = _read(request, clock)
    yield from choice.ponder(game, position, search_for(game), timer)
    return {}


def analyse(request: SearchRequest, clock: "Clock") -> Generator[None, None, Analysis]:
    """A verdict on each legal move. A finished game has none."""
    game, position, timer = _read(request, clock)
    if not game.search_tree:
        return {"moves": (yield from analyse_plainly(game, position, timer))}
    search = search_for(game)
    moves = yield from valued_moves(game, position, search, timer)
    return {"moves": verdicts_on(game, position, search.tree, moves)}


def study(request: SearchRequest, clock: "Clock") -> Generator[None, None, Study]:
    """The same of a game that is still in play, with its best line."""
    game, position, timer = _read(request, clock)
    if game.outcome(position) is not None:
        raise ValueError("the game is over")
    if not game.search_tree:
        verdicts = yield from analyse_plainly(game, position, timer)
        return {"moves": verdicts, "line": [verdicts[0]["cell"]], "depth": 0}
    search = search_for(game)
    moves = yield from valued_moves(game, position, search, timer)
    line = yield from best_line(game, position, search, Timer(clock, LINE_SECONDS), moves[0])
    verdicts = verdicts_on(game, position, search.tree, moves)
    return {"moves": verdicts, "line": line, "depth": moves[0].depth}


def _read(request: SearchRequest, clock: "Clock") -> tuple[Game, "Position", Timer]:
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


OPERATIONS = dict(
    [
        SearchService.choose.served_by(choose),
        SearchService.ponder.served_by(ponder),
        SearchService.analyse.served_by(analyse),
        SearchService.study.served_by(study),
        SearchService.level.served_by(play_level),
    ]
)
