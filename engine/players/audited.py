"""A network that the player can face, together with its audit."""

from engine.chance import Chance
from engine.documents import BadDocument, is_number, is_whole
from engine.players import CLASSIC, REVERSE
from engine.players.champion import MAX_GENERATION, Champion, champion_data, champion_from_data
from engine.players.network import CELLS, INPUTS, Network, on_grain
from engine.rules.catalog import game_from_key
from engine.rules.game import Game, MoveError, other_side
from engine.rules.notation import replay
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    from engine.documents import Document
    from engine.messages import ChampionReport

    Openings = dict[str, list[list[int]]]

SEATS = ("X", "O")
_ALL_GAMES = 255_168

# The first opponent is the same random network for everyone, so that it can play and be described
# before any worker has started. A test repeats this audit.
_UNTRAINED_SEED = 9
_UNTRAINED_AUDITS = {
    CLASSIC: {
        "champion": {
            "generation": 0,
            "rating": 1151,
            "losing_lines_as": {"X": 111, "O": 511},
            "loss_chance_as": {"X": 0.328125, "O": 0.595767},
        },
        "losing_line": {"X": [1, 8, 7, 0, 3, 4], "O": [0, 3, 1, 8, 2]},
    },
    REVERSE: {
        "champion": {
            "generation": 0,
            "rating": 1349,
            "losing_lines_as": {"X": 122, "O": 258},
            "loss_chance_as": {"X": 0.619792, "O": 0.355556},
        },
        "losing_line": {"X": [1, 3, 4, 2, 7], "O": [0, 3, 7, 5, 8, 4]},
    },
}
UNTRAINED_LINES = {CLASSIC: 622, REVERSE: 380}


class AuditedChampion:
    """Made from a worker's report of a champion. Raises BadDocument with the cause."""

    def __init__(
        self, report: "ChampionReport | Document", imported: bool = False, experiment: str = ""
    ) -> None:
        self.champion = champion_from_data(report.get("data"))
        self.game = game_from_key(self.champion.network.game)
        self.imported = imported
        self.experiment = experiment  # the name of the one that it came from
        summary, lines = report.get("champion"), report.get("losing_line")
        if not (isinstance(summary, dict) and _is_audit(summary) and _are_losses(self.game, lines)):
            raise BadDocument(_("its audit is damaged"))
        self.generation: int = summary["generation"]
        self.rating: float = summary["rating"]
        self.losing_lines_as: "dict[str, int]" = summary["losing_lines_as"]
        self.losing_lines = self.losing_lines_as["X"] + self.losing_lines_as["O"]
        self.loss_chance_as: "dict[str, float]" = summary["loss_chance_as"]
        # By the network's seat: the moves of a shortest game that it loses, if there is one.
        self.losing_line: "dict[str, list[int] | None]" = report["losing_line"]
        # Optional: older saves lack these, and so does the first opponent's audit.
        openings = report.get("losing_openings")
        self.losing_openings: "Openings | None" = openings if _are_openings(openings) else None
        self.report = {
            "champion": summary,
            "data": report["data"],
            "losing_line": lines,
            "losing_openings": self.losing_openings,
        }

    def is_same_as(self, other: "AuditedChampion") -> bool:
        mine, theirs = self.champion.network, other.champion.network
        is_alike = (self.imported, self.game) == (other.imported, other.game)
        is_alike = is_alike and self.experiment == other.experiment
        return is_alike and (mine.activation, mine.neurons) == (theirs.activation, theirs.neurons)


def first_network(game: str) -> Network:
    chance, inputs = Chance(_UNTRAINED_SEED), list(range(INPUTS))
    outputs = [
        (name, 0.0, inputs, [on_grain(2 * chance.random() - 1) for _input in inputs])
        for name in range(INPUTS, INPUTS + CELLS)
    ]
    return Network("relu", outputs, game)


def untrained(algorithm: str, game: str = CLASSIC) -> AuditedChampion:
    data = champion_data(Champion(first_network(game), algorithm, 0, 0))
    return AuditedChampion(dict(_UNTRAINED_AUDITS[game], data=data))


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


def _are_openings(openings: "Any") -> bool:
    def is_board(squares: "Any") -> bool:
        return isinstance(squares, list) and len(squares) == CELLS

    return isinstance(openings, dict) and all(
        is_board(openings.get(seat))
        and all(is_board(row) for row in openings[seat])
        and all(is_whole(count, 0, _ALL_GAMES) for row in openings[seat] for count in row)
        for seat in SEATS
    )


def _are_losses(game: Game, lines: "Any") -> bool:
    return isinstance(lines, dict) and all(
        seat in lines and (lines[seat] is None or _is_loss(game, lines[seat], seat))
        for seat in SEATS
    )


def _is_loss(game: Game, moves: "Any", seat: str) -> bool:
    if not (isinstance(moves, list) and all(is_whole(cell, 0, CELLS - 1) for cell in moves)):
        return False
    try:
        return game.result(replay(game, moves)) == other_side(seat)
    except MoveError:
        return False
