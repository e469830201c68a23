"""The arena verb: a round robin on every core. The benchmarks play their games here too."""

import math
import os
import secrets
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from threading import Event

from tqdm import tqdm

from engine.bots.arena import Bout, Hangs, distinct, schedule
from engine.bots.forfeit import Forfeit
from engine.bots.standings import Score, Standings, csv_lines
from engine.rules import Game, format_moves
from engine.rules.match import Match

from ..players import Player, described, player_maker
from ..players.process import close_all
from ..terminal import tell

# Given a match and a seed, gives a cell or raises Forfeit.
Contestant = Callable[[Match, int], int]

_MOST_IN_FULL = 10  # players
_BATCHES_A_CORE = 4  # a batch shares its players' processes


def play_bout(bout: Bout, players: Mapping[int, Contestant], hangs: Hangs | None = None) -> None:
    hangs = hangs or Hangs()
    for seed in bout.seeds():
        try:
            hangs.check(bout)
            bout.match = bout.match.played(players[bout.mover](bout.match, seed))
        except Forfeit as forfeit:
            bout.forfeit = forfeit
    hangs.note(bout)


def arena(
    game: Game, players: list[str], games: int, seconds: float, seed: int | None, csv: Path | None
) -> int:
    """Interrupted, it still gives the games so far."""
    makers = [player_maker(name, game, seconds) for name in players]
    if csv and csv.suffix.lower() in (".py", ".json"):  # as from --csv *.py
        raise ValueError(f"--csv would write over {csv}, which may be a player; name a .csv file")
    if len(players) < 2:
        raise ValueError("name two players or more")
    if csv:
        csv.open("a").close()  # before any time is spent
    seed = secrets.randbits(30) if seed is None else seed
    bouts, names, status = schedule(game, len(players), games, seed), distinct(players), 0
    tell(f"{len(bouts)} games of {game.key}, with seed {seed}")
    finished: list[Bout] = []
    try:
        _play_all(bouts, makers, finished)
    except KeyboardInterrupt:
        status = 130
    done = set(finished)
    bouts = [bout for bout in bouts if bout in done]
    if csv:
        csv.write_text("".join(csv_lines(names, bouts)), "utf-8", errors="replace", newline="")
    print(_table(names, bouts), *_forfeits(names, bouts), sep="\n")
    return status


def _play_all(bouts: list[Bout], makers: list[Callable[[], Player]], finished: list[Bout]) -> None:
    cores, hangs, is_stopped = os.cpu_count() or 1, Hangs(), Event()
    size = math.ceil(len(bouts) / (cores * _BATCHES_A_CORE))
    pairs = [list(same) for _, same in groupby(bouts, lambda bout: set(bout.players.values()))]
    batches = [pair[at : at + size] for pair in pairs for at in range(0, len(pair), size)]

    def play(batch: list[Bout]) -> None:
        with ExitStack() as stack:
            players = {n: stack.enter_context(makers[n]()) for n in batch[0].players.values()}
            for bout in batch:
                for player in players.values():
                    player.new_game()
                play_bout(bout, players, hangs)
                if is_stopped.is_set():
                    return
                finished.append(bout)
                bar.update()

    with (
        tqdm(total=len(bouts), unit="game", mininterval=0.5) as bar,
        ThreadPoolExecutor(cores) as pool,
    ):
        try:
            for batch in as_completed([pool.submit(play, batch) for batch in batches]):
                batch.result()
        finally:
            is_stopped.set()
            pool.shutdown(wait=False, cancel_futures=True)
            close_all()


def _table(names: list[str], bouts: list[Bout]) -> str:
    """Each row has that player's wins, draws and losses against each other, or else its points."""

    def box(score: Score) -> str:
        return str(score) if len(names) <= _MOST_IN_FULL else f"{score.points:g}"

    standings = Standings(len(names), bouts)
    order = [row.player for row in standings.rows]
    places = [str(row.place or "-") for row in standings.rows]
    rows = [["#", "player", "rating", "+/-", "score", "W-D-L", *places]]
    for place, row in zip(places, standings.rows):
        figures = [str(row.rating), str(row.margin), f"{row.total.share:.1%}"]
        against = standings.against[row.player]
        boxes = ["." if n == row.player else box(against[n]) for n in order]
        figures = figures if row.games else ["-"] * len(figures)
        rows.append([place, names[row.player], *figures, str(row.total), *boxes])
    widths = [max(map(len, column)) for column in zip(*rows)]

    def line(row: Sequence[str]) -> str:
        cells = enumerate(zip(row, widths))
        return "  ".join(f"{cell:{'<' if n == 1 else '>'}{width}}" for n, (cell, width) in cells)

    return "\n".join(map(line, rows))


def _forfeits(names: list[str], bouts: list[Bout]) -> list[str]:
    """For each player that had any: how many, and the first."""
    counts, lines = Counter(bout.mover for bout in bouts if bout.forfeit), {}
    for bout in bouts:
        if bout.forfeit and bout.mover not in lines and bout.forfeit.kind != "hopeless":
            moves = format_moves(bout.match.game, bout.match.moves, " ") or "no moves"
            lines[bout.mover] = (
                f"{names[bout.mover]} forfeited {counts[bout.mover]} of its games. "
                f"After {moves}, {described(bout.forfeit)}"
            )
    return ["", *(lines[player] for player in sorted(lines))] if lines else []
