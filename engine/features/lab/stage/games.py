"""The games on the stage: one that beats the learner, or one that used to."""

from engine.players.perfect import best_moves, value
from engine.rules.game import other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.text import _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.chance import Chance
    from engine.features.lab.panels import StageSquare
    from engine.learning.audit import Audit, SeatAudit


class Exhibition:
    """A finished match, in which the learner has `seat`. It ends lit for the move `key`."""

    def __init__(self, match: Match, seat: str, key: int, is_held: bool = False) -> None:
        self.match, self.seat, self.key, self.is_held = match, seat, key, is_held
        self.played = 0  # moves on the board

    @property
    def is_lost(self) -> bool:
        return self.match.result == other_side(self.seat)

    @property
    def is_over(self) -> bool:
        return self.played == len(self.match.moves)

    @property
    def lit(self) -> int:
        """The number of the learner's move that its picture shows, from 0."""
        first = "XO".index(self.seat)
        return self.key if self.is_over else first + max(self.played - 1 - first, 0) // 2 * 2

    def squares(self) -> "list[StageSquare]":
        match = self.match.first(self.played)
        line = match.game.winning_cells(match.position)
        return [
            {
                "mark": mark or None,
                "order": match.moves.index(cell) + 1 if mark else "",
                "is_lit": bool(mark) and cell == self.match.moves[self.lit],
                "is_in_line": cell in line,
            }
            for cell, mark in enumerate(match.marks())
        ]

    def caption(self) -> str:
        if not self.is_over:
            return _("It plays {side}", side=self.seat)
        if self.is_lost:
            return _("It loses as {side}", side=self.seat)
        if self.is_held:
            return _("Now it holds")
        if self.match.result == self.seat:
            return _("It wins as {side}", side=self.seat)
        return _("It draws as {side}", side=self.seat)

    def words(self) -> str:
        names = [cell_name(self.match.game, cell) for cell in self.match.moves[: self.played]]
        return self.caption() + ": " + listed(names)


def next_game(audit: "Audit", earlier: "Exhibition | None") -> Exhibition:
    """The line that was last lost, until the learner holds it. Then another that it loses."""
    if earlier and (earlier.is_lost or not audit.losing_lines):
        return _replayed(audit.seats[earlier.seat], earlier)
    seat = "X" if audit.losing_lines and not audit.seats["O"].losing_lines else "O"
    return _ended(audit.seats[seat], Match(audit.game), None)


def any_loss(audit: "Audit", chance: "Chance") -> Exhibition:
    """From an opening picked at random, for a learner that has a losing line."""
    seat = chance.choice([audit.seats[side] for side in "XO" if audit.seats[side].losing_lines])
    match = Match(audit.game)
    while len(match.moves) < 3:
        ahead = [match.played(cell) for cell in seat.moves(match)]
        match = chance.choice([each for each in ahead if seat.lines_from(each)])
    return _ended(seat, match, None)


def _replayed(audit: "SeatAudit", earlier: Exhibition) -> Exhibition:
    """The opponent repeats its moves for as long as the learner does."""
    match = Match(earlier.match.game)
    for cell in earlier.match.moves:
        if cell not in audit.moves(match):
            turn = len(match.moves)
            game = _ended(audit, match.played(audit.moves(match)[0]), turn)
            game.is_held = not game.is_lost and (earlier.is_lost or earlier.is_held)
            return game
        match = match.played(cell)
    return Exhibition(match, earlier.seat, earlier.key, earlier.is_held)


def _ended(audit: "SeatAudit", match: Match, key: "int | None") -> Exhibition:
    """By the shortest loss if there is one, and otherwise against perfect play."""
    loss = audit.shortest_loss(match)
    if loss:
        return Exhibition(loss, audit.seat, _mistake(loss, audit.seat))
    while not match.result:
        is_own = match.turn == audit.seat
        match = match.played(
            (audit.moves(match) if is_own else best_moves(match.game, match.position))[0]
        )
    return Exhibition(match, audit.seat, "XO".index(audit.seat) + 2 if key is None else key)


def _mistake(loss: Match, seat: str) -> int:
    """Its last move from a position that it could still hold."""
    turn = len(loss.moves) - 1
    while loss.first(turn).turn != seat or value(loss.game, loss.first(turn).position) < 0:
        turn -= 1
    return turn
