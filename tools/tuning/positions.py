"""Numbers the positions of 3×3 up to symmetry, for engine/learning/positions.py."""

import json
from pathlib import Path

from engine.rules import make_game
from engine.rules.symmetry import canonical, symmetries

Position = tuple[int, ...]
DATA_FILE = Path(__file__).parents[2] / "engine" / "learning" / "positions.txt"


def table() -> str:
    """In the order in which they are first reached, with the endings last."""
    game = make_game("classic")
    unfinished, endings = [game.start], list[Position]()
    children: list[dict[int, Position]] = []
    seen = {game.start}
    for position in unfinished:  # which grows meanwhile
        moves = game.legal_moves(position)
        children.append(
            {cell: canonical(symmetries(3), game.after(position, cell))[0] for cell in moves}
        )
        for child in children[-1].values():
            if child not in seen:
                seen.add(child)
                (unfinished if game.outcome(child) is None else endings).append(child)
    numbers = {position: number for number, position in enumerate(unfinished + endings)}
    rows = [[numbers[row[c]] if c in row else -1 for c in range(9)] for row in children]
    lists = (list(numbers), rows, [list(row) for row in children])
    return "".join(json.dumps(each, separators=(",", ":")) + "\n" for each in lists)


if __name__ == "__main__":
    DATA_FILE.write_text(table(), encoding="utf-8", newline="\n")
