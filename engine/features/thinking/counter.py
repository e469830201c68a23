"""Keeps the searches, and runs their counts on the page without holding it up."""

from engine.app.slices import in_slices
from engine.features.thinking.minimax import Minimax, Node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.rules.match import Match

    # Whether it prunes, orders the moves, and skips mirror images.
    Switches = tuple[bool, bool, bool]

_searches: "dict[tuple[str, Switches], Minimax]" = {}


async def counted(app: "App", match: "Match", switches: "Switches") -> "tuple[Minimax, Node]":
    """A search, and the root of its tree."""
    key = (match.game.key, switches)
    if key not in _searches:
        _searches[key] = Minimax(match.game, *switches)
    root: Node = await in_slices(app.device.clock, _searches[key].root(match.position))
    return _searches[key], root
