"""Solves Vanishing backwards from its won positions, and writes the tablebase.

python -m tools.tuning.tablebase
"""

from collections import defaultdict
from pathlib import Path

from engine.players.tablebases.vanishing import DATA_FILE, NO_END, OVER, place_of
from engine.rules import make_game

Cells = tuple[int, ...]  # of the marks, oldest first

GAME = make_game("vanishing")


def all_positions() -> dict[Cells, list[Cells]]:
    """Each that play can reach, with those that its moves lead to. The move limit is left aside."""
    children: dict[Cells, list[Cells]] = {}
    waiting = [GAME.start]
    for position in waiting:  # by the shortest way, so far from the limit
        if position[3:] not in children:
            after = [GAME.after(position, cell) for cell in GAME.legal_moves(position)]
            children[position[3:]] = [each[3:] for each in after]
            waiting += after
    return children


def solve(children: dict[Cells, list[Cells]]) -> dict[Cells, int]:
    """The moves to the end, of every position that one side can win."""
    parents = defaultdict(list)
    for cells, options in children.items():
        for child in options:
            parents[child].append(cells)
    untried = {cells: len(options) for cells, options in children.items()}
    solved = [cells for cells, count in untried.items() if not count]
    distances = dict.fromkeys(solved, 0)
    for cells in solved:  # nearest the end first, so a win is the quickest and a loss the slowest
        for parent in parents[cells]:
            untried[parent] -= 1
            if parent not in distances and (distances[cells] % 2 == 0 or not untried[parent]):
                distances[parent] = distances[cells] + 1
                solved.append(parent)
    return distances


def table(distances: dict[Cells, int]) -> bytes:
    letters: dict[int, dict[int, int]] = defaultdict(dict)
    for cells, distance in distances.items():
        line, column = place_of(cells)
        letters[line][column] = OVER + distance
    rows = [letters[line] for line in range(max(letters) + 1)]
    return b"".join(
        bytes(row.get(column, NO_END) for column in range(max(row, default=0) + 1)) + b"\n"
        for row in rows
    )


if __name__ == "__main__":
    Path(DATA_FILE).write_bytes(table(solve(all_positions())))
