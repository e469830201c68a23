"""The arena verb: a round robin, its progress, its table and its CSV."""

from pathlib import Path

from tqdm import tqdm

from engine.rules.openings import openings_of

from .. import files
from ..round_robin import RoundRobin
from ..terminal import tell

_GAMES = files.csv_kind("an arena's games", ("x", "o", "result", "moves"))


def arena(contest: RoundRobin, csv: Path | None) -> int:
    """Interrupted, it still gives the games so far, and keeps any file that was there."""
    if csv:
        files.check(csv, _GAMES)
    first = contest.bouts[0].match
    start = " from balanced openings" if first.set_up else ""
    tell(f"{len(contest.bouts)} games of {first.game.key}{start}, with seed {contest.seed}")
    games_a_pair = contest.bouts[-1].number + 1
    if first.set_up and games_a_pair == 2 * len(openings_of(first.game)):
        tell("Each pair plays the whole set from both sides. For fewer games, add --games N.")
    if first.game.favours_x and not first.set_up:
        tell("X has a large advantage in this game. For a fair start, add --openings balanced.")
    is_partial = False
    try:
        with tqdm(total=len(contest.bouts), unit="game", mininterval=0.5) as bar:
            contest.play(bar.update)
    except KeyboardInterrupt:
        is_partial = True
    with files.uninterrupted():
        table = contest.table()
        if csv and table.played:
            objection = (lambda old: "these games are partial") if is_partial else None
            tell("Wrote the games to " + files.save(csv, _GAMES, table.csv(), objection))
    print(table)
    if is_partial:
        return 130
    return 0 if table.rows else 1
