"""Replays, a move at a time, a game that a network loses."""

from engine.app.evolving.contender import CLASSIC, Contender
from engine.app.evolving.words import name_of
from engine.app.match import Match
from engine.app.speech import place_name, sentence
from engine.app.table import Note, Table, View
from engine.rules.game import other_side
from engine.rules.notation import cell_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects


def lesson_for(contender: Contender, side: str) -> "Lesson | None":
    """A win for the player's `side` if there is one, or else for the other. None if unbeatable."""
    for winner in (side, other_side(side)):
        moves = contender.losing_line[other_side(winner)]
        if moves:
            return Lesson(contender, moves, winner, side)
    return None


class Lesson(Table):
    def __init__(self, contender: Contender, moves: "list[int]", winner: str, side: str) -> None:
        self._moves, self._winner = moves, winner
        self.match = Match(CLASSIC)
        squares = [cell_name(CLASSIC, cell) for cell in moves["XO".index(winner) :: 2]]
        self.recipe = (
            ("" if winner == side else f"It cannot lose while you are {side}. ")
            + f"To beat {name_of(contender)} as {winner}, play {', '.join(squares[:-1])} and then "
            + f"{squares[-1]}. It always replies in the same way."
        )

    def view(self) -> View:
        played = len(self.match.moves)
        status = "You would win!" if self.match.result else f"Move {played} of {len(self._moves)}"
        view = View(self.match, status if played else "Watch closely")
        view.badge = "Replay"
        for order, cell in enumerate(self.match.moves, 1):
            view.notes[cell] = Note(str(order), f"move {order}", {"data-order": ""})
        return view

    def advance(self) -> "Effects":
        if self.match.result:
            return []
        who = "You play" if self.match.turn == self._winner else "It replies"
        cell = self._moves[len(self.match.moves)]
        self.match = self.match.played(cell)
        ending = ", and win" if self.match.result else ""
        return [("say", sentence(f"{who} {place_name(CLASSIC, cell)}{ending}"))]

    def place(self, cell: int) -> "Effects":
        """Any square hurries the replay along."""
        return self.advance()

    def rewind(self) -> None:
        self.match = Match(CLASSIC)
