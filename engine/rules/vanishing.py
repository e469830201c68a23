"""Vanishing: each side has at most three marks, and a fourth takes the place of its oldest."""

from engine.rules.game import Game, Mind, bits_of
from engine.rules.grid import lines_on
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.rules.game import Line, Position

MARKS_EACH = 3
LINES = {bits_of(line): line for line in lines_on(3, 3)}


class Vanishing(Game):
    """A position is (mover's cells, other's cells, moves made), then every mark's cell, oldest
    first."""

    name, label, size, start = "vanishing", N_("Vanishing"), 3, (0, 0, 0)
    move_limit, marks_each, horizon = 100, MARKS_EACH, 6
    example = "a3 b2 a1 a2 c2 b3"
    symmetry, is_small, unbeatable = "square", True, {"vanishing": "X"}
    lesson = ("vanishing", N_("Learn Vanishing in a minute"))
    tablebase = "engine.players.tablebases.vanishing"
    reasons = "engine.rules.reasons.vanishing"
    playout = "engine.bots.playouts.vanishing"
    minds = tuple([Mind(sight) for sight in (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 17)])

    def rule_card(self) -> "tuple[str, str]":
        aim = _("Get three in a row, with only three marks.")
        return aim, _("A fourth replaces your oldest, which is shown fading.")

    def why_over(self, position: "Position", last_mover: str) -> str:
        if self.outcome(position) == 0:
            return _("Nobody made a line in {n} moves.", n=self.move_limit)
        return _("{player} made {run}.", player=last_mover, run=_("three in a row"))

    def moves_made(self, position: "Position") -> int:
        return position[2]

    def lifetimes(self, position: "Position") -> "dict[int, int]":
        return {cell: MARKS_EACH - age // 2 for age, cell in enumerate(reversed(position[3:]))}

    def why_illegal(self, position: "Position", cell: int) -> str:
        if len(position[3:]) == 2 * MARKS_EACH and cell == position[3]:
            return _("that mark vanishes only after you have played somewhere else")
        return super().why_illegal(position, cell)

    def after(self, position: "Position", cell: int) -> "Position":
        mine, cells = position[0] | 1 << cell, position[3:] + (cell,)
        if len(cells) > 2 * MARKS_EACH:
            mine, cells = mine ^ 1 << cells[0], cells[1:]
        return (position[1], mine, position[2] + 1) + cells

    def outcome(self, position: "Position") -> "int | None":
        return -1 if position[1] in LINES else 0 if position[2] == self.move_limit else None

    def winning_lines(self, position: "Position") -> "list[Line]":
        return [LINES[position[1]]] if position[1] in LINES else []
