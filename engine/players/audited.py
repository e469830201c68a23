"""A network that the player can face, together with its audit."""

from engine.chance import Chance
from engine.documents import BadDocument, is_number, is_whole
from engine.players.champion import MAX_GENERATION, Champion, champion_data, champion_from_data
from engine.players.network import CELLS, INPUTS, Network, on_grain
from engine.rules.catalog import make_game
from engine.rules.game import MoveError, other_side
from engine.rules.notation import replay
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from engine.documents import Document
    from engine.messages import ChampionReport

CLASSIC = make_game("classic")
SEATS = ("X", "O")
_ALL_GAMES = 255_168

# The first opponent is the same random network for everyone, so that it can play and be described
# before any worker has started. A test repeats this audit.
_UNTRAINED_SEED = 9
UNTRAINED_LINES = 622
_UNTRAINED_AUDIT = {
    "champion": {
        "generation": 0,
        "rating": 1151,
        "losing_lines": UNTRAINED_LINES,
        "losing_lines_as": {"X": 111, "O": 511},
        "loss_chance_as": {"X": 0.328125, "O": 0.595767},
    },
    "losing_line": {"X": [1, 8, 7, 0, 3, 4], "O": [0, 3, 1, 8, 2]},
}


class AuditedChampion:
    """Made from a worker's report of a champion. Raises BadDocument with the cause."""

    def __init__(self, report: "ChampionReport | Document", imported: bool = False) -> None:
        self.champion = champion_from_data(report.get("data"))
        self.imported = imported
        summary, lines = report.get("champion"), report.get("losing_line")
        if not (isinstance(summary, dict) and _is_audit(summary) and _are_losses(lines)):
            raise BadDocument(_("its audit is damaged"))
        self.generation: int = summary["generation"]
        self.rating: float = summary["rating"]
        self.losing_lines_as: "dict[str, int]" = summary["losing_lines_as"]
        self.losing_lines = self.losing_lines_as["X"] + self.losing_lines_as["O"]
        self.loss_chance_as: "dict[str, float]" = summary["loss_chance_as"]
        # By the network's seat: the moves of a shortest game that it loses, if there is one.
        self.losing_line: "dict[str, list[int] | None]" = report["losing_line"]
        self.report = {"champion": summary, "data": report["data"], "losing_line": lines}


def untrained(algorithm: str) -> AuditedChampion:
    chance = Chance(_UNTRAINED_SEED)
    outputs = [
        (
            name,
            0.0,
            list(range(INPUTS)),
            [on_grain(2 * chance.random() - 1) for _input in range(INPUTS)],
        )
        for name in range(INPUTS, INPUTS + CELLS)
    ]
    data = champion_data(Champion(Network("relu", outputs), algorithm, 0, 0))
    return AuditedChampion(dict(_UNTRAINED_AUDIT, data=data))


def _is_audit(summary: "Mapping[str, object]") -> bool:
    lines, chances = summary.get("losing_lines_as"), summary.get("loss_chance_as")
    return (
        is_whole(summary.get("generation"), 0, MAX_GENERATION)
        and is_number(summary.get("rating"), 0, 3000)
        and isinstance(lines, dict)
        and isinstance(chances, dict)
        and all(is_whole(lines.get(seat), 0, _ALL_GAMES) for seat in SEATS)
        and all(is_number(chances.get(seat), 0, 1) for seat in SEATS)
    )


def _are_losses(lines: "Any") -> bool:
    return isinstance(lines, dict) and all(
        seat in lines and (lines[seat] is None or _is_loss(lines[seat], seat)) for seat in SEATS
    )


def _is_loss(moves: "Any", seat: str) -> bool:
    if not (isinstance(moves, list) and all(is_whole(cell, 0, CELLS - 1) for cell in moves)):
        return False
    try:
        return CLASSIC.result(replay(CLASSIC, moves)) == other_side(seat)
    except MoveError:
        return False
