"""A game played on this device, against a machine or a friend: taking turns."""

from engine.app.board.ending import HasEnding
from engine.app.board.speech import describe_move
from engine.app.effects import Sleep
from engine.app.view import View
from engine.app.workers import WorkerError
from engine.rules.game import DRAW, IllegalMove, other_side
from engine.rules.match import Match
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PAUSE_SECONDS = 0.33


class LocalGame(HasEnding):
    head_start = 0.0  # in seconds, for another tab that may be making the same move
    _failed_at: "Match | None" = None

    @property
    def machine_to_move(self) -> bool:
        return bool(self.side) and not self.is_over and self.match.turn != self.side

    @property
    def is_locked(self) -> bool:
        return self.is_over or self.machine_to_move

    def names(self) -> "dict[str, str]":
        if not self.rival:
            return super().names()
        return {self.side: self.pieces()[self.side], other_side(self.side): self.rival}

    def status(self) -> str:
        match = self.match
        if not self.side or match.result == DRAW:
            return self.turn_or_result()
        if self._failed_at is match:
            return _("Computer cannot move")
        if self.machine_to_move:
            return _("{name} is thinking…", name=self.rival or _("Computer"))
        if not match.result:
            return _("Your turn")
        if match.game.misere and not self.rival:
            won = self.outcome == "win"
            return _("You win: it made a line") if won else _("You lose: you made a line")
        return self.verdict()

    def verdict(self) -> str:
        if not self.side or self.result == DRAW:
            return self.turn_or_result()
        if self.outcome == "win":
            return _("You win!")
        return _("{name} wins", name=self.rival or _("Computer"))

    def badge(self) -> str:
        return _("Practice") if self.is_practice else ""

    def fill(self, view: View) -> None:
        view.status_names_piece = (
            not self.side and self.result != DRAW and self.names() == view.pieces
        )
        if self._failed_at is self.match:
            view.panels["search-failed"] = {}

    def follow(self) -> None:
        self.job.follow(self.match if self.machine_to_move else None, self._machine_turn)

    def on_place(self, cell: int) -> None:
        if self._failed_at is self.match:
            self.on_retry()
        elif self.machine_to_move:
            self.app.say(_("Wait for the computer's move."))
        elif self.is_over:
            self.app.notify(_("The game is over."), holds=lambda: self.is_over)
        else:
            try:
                self._play(cell)
            except IllegalMove as error:
                self.app.notify(sentence(str(error)))

    def on_retry(self) -> None:
        self._failed_at = None
        self.job.cancel()

    def on_online(self) -> None:
        if self._failed_at is self.match:
            self.on_retry()

    def offer_undo(
        self,
        resume: "Callable[[], object]",
        cost: str = "",
        holds: "Callable[[], object]" = lambda: True,
    ) -> None:
        """Of leaving a game for this one, until the player moves in it or goes elsewhere."""
        app = self.app

        def is_fresh() -> object:
            is_on_show = app.screen is self and app.navigation.has_board
            return is_on_show and not self.match.has_moved(self.side) and holds()

        text = cost or _("You left that game unfinished.")
        app.notify(text, undo=resume, holds=is_fresh, lasts=True)

    def say_resumed(self) -> None:
        self.app.say(_("Resuming your game."), sentence(self.status()))

    def _play(self, cell: int) -> None:
        self.go_to(self.match.played(cell))
        then = "" if self.machine_to_move else sentence(self.status())
        standing = sentence(self.standing()) if self.is_over and self.standing() else ""
        self.app.say(describe_move(self.match, self.names()), self.why_over(), then, standing)

    async def _machine_move(self) -> int:
        return await self.settings.opponent.move(self)

    async def _machine_turn(self) -> None:
        device, match = self.app.device, self.match
        await Sleep(self.head_start)  # even with none, the player's own mark is drawn first
        began = device.clock()
        try:
            cell = await self._machine_move()
        except (WorkerError, ValueError) as error:
            self._failed_at = match
            self.app.notify(
                _("The computer's search could not run: {cause}.", cause=error),
                holds=lambda: self._failed_at is self.match,
            )
            return
        if not device.prefers_reduced_motion():
            await Sleep(max(0, began + PAUSE_SECONDS - device.clock()))
        self._play(cell)
