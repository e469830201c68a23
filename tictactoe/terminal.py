"""Text for a terminal. Names and errors come from strangers' files, so none may control it."""

import sys
import unicodedata
from collections.abc import Sequence


def one_line(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)


def printable(text: str) -> str:
    return "\n".join(one_line(line.expandtabs()) for line in text.split("\n"))


def tell(message: str, end: str = "\n") -> None:
    """What is not a result goes to standard error."""
    print(printable(message), end=end, file=sys.stderr, flush=True)


def columns(rows: Sequence[Sequence[str]], left: int) -> list[str]:
    """Aligned to the right, except for the column numbered `left`."""
    widths = [max(map(_width, column)) for column in zip(*rows)]

    def padded(number: int, cell: str) -> str:
        padding = " " * (widths[number] - _width(cell))
        return cell + padding if number == left else padding + cell

    return ["  ".join(padded(number, cell) for number, cell in enumerate(row)) for row in rows]


def _width(text: str) -> int:
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
