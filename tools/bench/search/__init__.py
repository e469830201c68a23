"""The big games' opponents against OpenSpiel's MCTS, and each level against the one below."""

from concurrent.futures import ProcessPoolExecutor
from statistics import mean

from engine.bots.arena import Bout
from engine.players.levels import SEARCH_SECONDS
from engine.rules import format_moves, game_from_key
from engine.rules.catalog import all_games
from engine.search.root import is_solved_outright
from tictactoe.terminal import tell

from . import fours
from .matches import expert_in_pyodide, level, score_of, worded
from .open_spiel import MonteCarlo

SIMULATIONS = 10_000
# For each match: the game, OpenSpiel's simulations (0 for the same time as ours), and the number
# of games in the short run and in the long one.
MATCHES = (
    ("ultimate", 0, 2, 40),
    ("gomoku", 0, 2, 40),
    ("4x4", SIMULATIONS, 4, 100),
    ("5x5", SIMULATIONS, 4, 100),
    ("5x5-misere", SIMULATIONS, 2, 100),
)
RUNS_OF_FOURS = (1, 15)  # of each length
LADDER = ("easy", "medium", "hard", "best")
LADDER_SECONDS = 0.005
RATED_LADDER_SECONDS = 0.1  # where Hard goes by no clock, and takes longer than the above
LADDER_GAMES = (20, 60)
SOLVED_GAMES_FACTOR = 15  # solved games are quick to play, and their margins are narrow


def run(long: bool) -> None:
    """Every clock counts CPU time, so matches run side by side, one to a core."""
    with ProcessPoolExecutor() as pool:
        matches = [
            pool.submit(against_open_spiel, key, simulations, many if long else few)
            for key, simulations, few, many in MATCHES
        ]
        matches.append(pool.submit(fours.run, RUNS_OF_FOURS[long]))
        ladders = [pool.submit(ladder, game.key, LADDER_GAMES[long]) for game in all_games()]
        print(f"The top level under Pyodide, {SEARCH_SECONDS:g} s a move, against OpenSpiel's MCTS")
        for match in matches:
            print(match.result(), flush=True)
        print("Each level against the one below, with a short search")
        for each in ladders:
            print(each.result(), flush=True)


def against_open_spiel(key: str, simulations: int, games: int) -> str:
    rival = MonteCarlo(simulations, 0 if simulations else SEARCH_SECONDS)
    times: list[float] = []
    with expert_in_pyodide(SEARCH_SECONDS, times) as ours:
        score = score_of(game_from_key(key), ours, rival, range(games), _log)
    counts, seconds = zip(*rival.full_searches)
    return (
        f"{key:9} {worded(score)}\n"
        f"  ours       {mean(times):.2f} s a move, {max(times):.2f} s at most\n"
        f"  OpenSpiel  {mean(seconds):.2f} s and {mean(counts):,.0f} simulations a full search"
    )


def ladder(key: str, games: int) -> str:
    game, lines = game_from_key(key), []
    is_solved = game.is_small or is_solved_outright(game)
    numbers = range(games * (SOLVED_GAMES_FACTOR if is_solved else 1))
    seconds = RATED_LADDER_SECONDS if game.level_ratings else LADDER_SECONDS
    for lower, higher in zip(LADDER, LADDER[1:]):
        ours, theirs = level(higher, seconds), level(lower, seconds)
        score = score_of(game, ours, theirs, numbers)
        lines.append(f"{key:17} {higher:6} against {lower:6} {worded(score)}")
    return "\n".join(lines)


def _log(bout: Bout) -> None:
    game, side = bout.match.game, "XO"[bout.players["X"]]
    tell(f"{game.key} {bout.seed} as {side}: {bout.result}; {format_moves(game, bout.match.moves)}")
