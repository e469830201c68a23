"""The benchmarks' own contestants, and their scores in the arena."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import engine
from engine.bots.arena import Bout, Hangs, play_match
from engine.bots.player import Player
from engine.bots.standings import Score
from engine.chance import Chance
from engine.rules import Game
from engine.rules.match import Match
from engine.search.service import level_move
from tictactoe.players.entrants import wait

Contestant = Callable[[Match, int], int]  # from a match and a seed to a cell


class _Seated(Player):
    def __init__(self, contestant: Contestant) -> None:
        self._contestant = contestant

    async def move(self, match: Match, seed: int) -> int:
        return self._contestant(match, seed)


def score_of(
    game: Game,
    ours: Contestant,
    theirs: Contestant,
    numbers: range,
    log: Callable[[Bout], None] = lambda bout: None,
) -> Score:
    """A game's number is its seed, and we are X in the even ones."""
    score = Score()
    for number in numbers:
        bout = Bout(game, number % 2, 1 - number % 2, number)
        wait(play_match([bout], [_Seated(ours), _Seated(theirs)], Hangs(), log))
        score.add(bout.score_of(0))
    return score


def worded(score: Score) -> str:
    return f"{score.share:6.1%}  won {score.won}, drew {score.drawn}, lost {score.lost}"


def level(name: str, seconds: float = 0) -> Contestant:
    """A level as the page plays it, but searching in this interpreter on a clock of CPU time."""

    def move(match: Match, seed: int) -> int:
        return level_move(name, match, seconds, Chance(seed), time.process_time)

    return move


@contextmanager
def expert_in_pyodide(seconds: float, times: list[float]) -> Iterator[Contestant]:
    """The top level under Node. The CPU time of each move is added to `times`."""
    command = ["node", str(Path(__file__).with_name("worker.mjs")), *engine.__path__]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:

        def move(match: Match, seed: int) -> int:
            assert node.stdin and node.stdout
            request = {
                "game": match.game.key,
                "moves": match.moves,
                "seconds": seconds,
                "seed": seed,
            }
            print(json.dumps(request), file=node.stdin, flush=True)
            line = node.stdout.readline()
            if not line:
                raise RuntimeError("Pyodide stopped without a reply")
            reply = json.loads(line)
            times.append(reply["seconds"])
            return int(reply["cell"])

        yield move
