"""The audit verb: every line against one player of 3×3."""

from .. import library
from ..terminal import tell

_OUTPUT_SHOWN = 2000  # characters
_STATUSES = {"proven": 0, "beaten": 1, "broken": 1, "not proven": 3}


def audit(game: str, player: str, seconds: float, seed: int, trusted: bool) -> int:
    output = ""

    def printed(text: str) -> None:
        nonlocal output
        output = (output + text)[:_OUTPUT_SHOWN]

    found = library.audit(
        player, game, seed=seed, seconds=seconds, trusted=trusted, printed=printed
    )
    if output:
        tell(output.removesuffix("\n"))
    print(found)
    return _STATUSES[found.verdict]
