"""Contestants, and matches between them with the seats alternating."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import engine
from engine.chance import Chance
from engine.rules import DRAW, Game, format_moves
from engine.rules.match import Match
from engine.search.service import level_move

# Given a game, the moves so far and a seed, returns a cell.
Contestant = Callable[[Game, Sequence[int], int], int]

_SEEDS = 1 << 30


@dataclass
class Tally:
    won: int = 0
    drawn: int = 0
    lost: int = 0

    def __str__(self) -> str:
        score = (self.won + self.drawn / 2) / (self.won + self.drawn + self.lost)
        return f"{score:6.1%}  won {self.won}, drew {self.drawn}, lost {self.lost}"


def play_match(
    game: Game,
    ours: Contestant,
    theirs: Contestant,
    numbers: range,
    log: Callable[[str], None] | None = None,
) -> Tally:
    """A game's number is its seed, and we are X in the even ones."""
    tally = Tally()
    for number in numbers:
        chance, our_side = Chance(number), "XO"[number % 2]
        moves: list[int] = []
        position = game.start
        while (result := game.result(position)) is None:
            mover = ours if game.turn(position) == our_side else theirs
            moves.append(mover(game, moves, chance.below(_SEEDS)))
            position = game.play(position, moves[-1])
        tally.won += result == our_side
        tally.drawn += result == DRAW
        tally.lost += result not in (our_side, DRAW)
        if log:
            log(
                f"{game.key} {number} as {our_side}: {result}; {tally}; {format_moves(game, moves)}"
            )
    return tally


def level(name: str, seconds: float = 0) -> Contestant:
    """A level as the page plays it, but searching in this interpreter on a clock of CPU time."""

    def move(game: Game, moves: Sequence[int], seed: int) -> int:
        return level_move(name, Match(game, moves), seconds, Chance(seed), time.process_time)

    return move


@contextmanager
def expert_in_pyodide(seconds: float, times: list[float]) -> Iterator[Contestant]:
    """The top level under Node. The CPU time of each move is added to `times`."""
    command = ["node", str(Path(__file__).with_name("worker.mjs")), *engine.__path__]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as node:

        def move(game: Game, moves: Sequence[int], seed: int) -> int:
            assert node.stdin and node.stdout
            request = {"game": game.key, "moves": moves, "seconds": seconds, "seed": seed}
            print(json.dumps(request), file=node.stdin, flush=True)
            line = node.stdout.readline()
            if not line:
                raise RuntimeError("Pyodide stopped without a reply")
            reply = json.loads(line)
            times.append(reply["seconds"])
            return int(reply["cell"])

        yield move
