"""What the player has been shown of how to beat the networks. A win that uses it is practice.

A network always answers in the same way, so this is saved: it holds for later games, other tabs
and after a reload.
"""

from engine.app.saves.items import Saves
from engine.features.training.plan import ITEM
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.rules.symmetry import symmetries_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.players.audited import AuditedChampion

_KEPT = {"networks": 100, "lines": 30}  # the latest, for each game


class Shown:
    """A line is kept apart from its network, since it may beat later ones too."""

    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def has_network(self, champion: "AuditedChampion") -> bool:
        return _network_key(champion) in self._keys("networks", champion.game.key)

    def add_network(self, champion: "AuditedChampion") -> None:
        if champion.losing_lines:
            self._add("networks", champion.game.key, _network_key(champion))

    def has_line(self, match: Match, side: str) -> bool:
        """Whether `side` has played the squares of one, or of its mirror image."""
        return _line_key(match, side) in self._keys("lines", match.game.key)

    def add_line(self, match: Match, side: str) -> None:
        """Does nothing unless `side` has won, or can with this move."""
        if is_all_but_won(match, side):
            self._add("lines", match.game.key, _line_key(match, side))

    def _keys(self, kind: str, game: str) -> "list[str]":
        return self._saves.read(ITEM).words(f"shown-{kind}/{game}")

    def _add(self, kind: str, game: str, key: str) -> None:
        keys = self._keys(kind, game)
        if key not in keys:
            latest = " ".join((keys + [key])[-_KEPT[kind] :])
            self._saves.update(ITEM, {f"shown-{kind}/{game}": latest})


def is_all_but_won(match: Match, side: str) -> bool:
    if match.result or match.turn != side:
        return match.result == side
    game, position = match.game, match.position
    return any(game.result(game.after(position, cell)) == side for cell in match.legal_moves())


def _network_key(champion: "AuditedChampion") -> str:
    """From its audit, so that it is the same under any name, or exported and imported again."""
    lines = champion.losing_lines_as
    return f"{lines['X']}/{lines['O']}/{round(champion.rating)}"


def _line_key(match: Match, side: str) -> str:
    """The side and its squares, short of the one that wins, in their least mirror image."""
    moves = match.moves[:-1] if match.result and match.turn != side else match.moves
    own = [moves[n] for n in range("XO".index(side), len(moves), 2)]
    least = min([[turn[cell] for cell in own] for turn in symmetries_of(match.game)])
    return side + "".join([cell_name(match.game, cell) for cell in least])
