"""Replays, a move at a time, a game that a network loses."""

from engine.app.effects import Sleep
from engine.app.mode import Mode
from engine.app.settings import query_of
from engine.app.speech import place_name
from engine.app.view import Note, View
from engine.features.training import name_of
from engine.rules.game import other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.players.audited import AuditedChampion

_MOVE_SECONDS = 0.9


class Lesson(Mode):
    """A win for the player's side if the champion allows one, or else for the other."""

    screen, view = "lab", "beat"

    def __init__(self, app: "App", champion: "AuditedChampion", aside: str = "") -> None:
        super().__init__(
            app, app.home.settings.with_game(champion.game).changed(opponent="evolving")
        )
        self.champion = champion
        pieces = self.pieces()
        side, lines = self.settings.side, champion.losing_line
        self.winner = side if lines[other_side(side)] else other_side(side)
        self._moves = lines[other_side(self.winner)] or []
        self.title = _("How to beat it")
        squares = [cell_name(self.match.game, c) for c in self._moves["XO".index(self.winner) :: 2]]
        self.steps = _(
            "Play {squares} and then {last}.", squares=", ".join(squares[:-1]), last=squares[-1]
        )
        self.recipe = paragraph(
            _("It cannot lose while you are {side}.", side=pieces[side]) * (self.winner != side),
            _(
                "To beat {network} as {side}, play {squares} and then {last}.",
                network=name_of(champion),
                side=pieces[self.winner],
                squares=", ".join(squares[:-1]),
                last=squares[-1],
            ),
            aside,
        )

    def address(self) -> str:
        return query_of([("screen", self.screen), ("view", self.view)])

    def status(self) -> str:
        if self.is_over:
            return _("You would win!")
        played = len(self.match.moves)
        return (
            _("Move {n} of {total}", n=played, total=len(self._moves))
            if played
            else _("Watch closely")
        )

    def badge(self) -> str:
        return _("Replay")

    def fill(self, view: View) -> None:
        view.locked, view.outcome = self.is_over, self.outcome
        view.panels["lesson"] = {"recipe": self.recipe}
        for order, cell in enumerate(self.match.moves, 1):
            view.notes[cell] = Note(str(order), _("move {n}", n=order), {"data-order": ""})

    def follow(self) -> None:
        self.job.follow(None if self.is_over else self.match, self._advance_soon)

    def on_place(self, cell: int) -> None:
        """Any square hurries the replay along."""
        if not self.is_over:
            is_yours, cell = self.match.turn == self.winner, self._moves[len(self.match.moves)]
            self.match, square = self.match.played(cell), place_name(self.match.game, cell)
            text = (
                _("You play {square}.", square=square)
                if is_yours
                else _("It replies {square}.", square=square)
            )
            self.app.say(text, self.status() * self.is_over)

    def on_replay(self) -> None:
        self.match = Match(self.match.game)

    async def _advance_soon(self) -> None:
        await Sleep(_MOVE_SECONDS)
        self.on_place(0)
