"""A game tree that grows as it is opened, and two searches of it counted.

Scores are from X's side, as in the textbooks.
"""

from engine.app.board.values import solved_values
from engine.features.coach import Practice
from engine.features.thinking.counter import visits
from engine.rules.game import DRAW, other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name, format_moves
from engine.text import N_, _, number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.settings import Settings
    from engine.app.view import View
    from engine.features.thinking import panels

_SCORES = {"X": "+1", DRAW: "0", "O": "−1"}


class Tree(Practice):
    """The player moves for both sides, and the tree follows."""

    section, view, kind, shows_result_card = "learn", "tree", N_("Game tree"), False

    def __init__(self, app: "App", settings: "Settings", match: Match) -> None:
        super().__init__(app, settings.changed(opponent="friend", side="X"), match)

    def badge(self) -> str:
        return ""

    def follow(self) -> None:
        self._refusal = self.advice_refusal()
        self.job.follow(None if self._refusal else self.match.key, self._count)

    def fill(self, view: "View") -> None:
        super().fill(view)
        if self._refusal:
            view.panels["no-tree"] = {"cause": self._refusal}
        else:
            view.panels["tree"] = self._panel()

    def on_branch(self, moves: str) -> None:
        self._opened.add(moves)
        self._rows = branches(self.match, self.pieces(), self._opened)

    def _panel(self) -> "panels.Tree":
        pruned, plain = self._pruned, self._plain
        pieces, is_counted = self.pieces(), bool(plain)
        key = _(
            "+1 means that {x} wins, 0 a draw and −1 that {o} wins. {x} picks the highest score "
            "and {o} the lowest: that is minimax. Open a move to see the answers to it.",
            x=pieces["X"],
            o=pieces["O"],
        )
        return {
            "minimax": number(plain) if plain else "…",
            "alphabeta": number(pruned) if pruned else "…",
            "is_counted": is_counted,
            "comparison": _comparison(plain, pruned) if is_counted else _("Counting…"),
            "key": key if self._rows else _("The game is over, so the tree has no more branches."),
            "branches": self._rows,
        }

    async def _count(self) -> None:
        self._opened: "set[str]" = set()
        self._pruned = self._plain = 0  # the positions that each search visits, once counted
        self.on_branch("")
        self._pruned = await visits(self.app, self.match, prunes=True)
        self._plain = await visits(self.app, self.match, prunes=False)


def branches(match: Match, pieces: "dict[str, str]", opened: "set[str]") -> "list[panels.Branch]":
    """Best first, each with its own branches if its move list has been `opened`."""
    values, mover, rows = solved_values(match), match.turn, []
    for value in values:
        after, is_best = match.played(value.cell), value.equals(values[0])
        result = {"win": mover, "draw": DRAW, "loss": other_side(mover)}[value.result]
        if result == DRAW:
            outcome = _("draw")
        elif value.plies == 1:
            outcome = _("{piece} wins", piece=pieces[result])
        else:
            outcome = _("{piece} wins in {n}", piece=pieces[result], n=value.plies)
        text = f"{pieces[mover]} {cell_name(match.game, value.cell)}: {outcome}"
        moves, marks = format_moves(match.game, after.moves), enumerate(after.marks())
        row: "panels.Branch" = {
            "moves": moves,
            "text": _("{move}, best", move=text) if is_best else text,
            "result": result,
            "score": _SCORES[result],
            "is_best": is_best,
            "is_end": bool(after.result),
            "goes_on": not after.result,
            "is_open": moves in opened,
            "squares": [{"mark": mark, "is_newest": cell == value.cell} for cell, mark in marks],
            "branches": branches(after, pieces, opened) if moves in opened else [],
        }
        rows.append(row)
    return rows


def _comparison(plain: int, pruned: int) -> str:
    if plain == pruned:
        return _("Here there is nothing for alpha-beta to skip.")
    return _(
        "Alpha-beta finds the same answer and skips {share}% of the work: once a move is shown to "
        "be no better than one it has, it looks no further there.",
        share=(plain - pruned) * 100 // plain,
    )
