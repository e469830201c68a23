"""A game played on this device, against a machine or a friend: taking turns."""

from engine.app.effects import Confirm, Sleep
from engine.app.mode import Mode
from engine.app.speech import describe_move
from engine.app.view import View
from engine.app.workers import WorkerError
from engine.rules.game import DRAW, IllegalMove
from engine.rules.match import Match
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PAUSE_SECONDS = 0.33
HEAD_START_SECONDS = 2


class LocalGame(Mode):
    no_help, has_result_card = "", True
    head_start = 0.0  # in seconds, for another tab that may be making the same move
    rival = ""  # the machine's name, if it has one
    _failed_at: "Match | None" = None

    @property
    def machine_to_move(self) -> bool:
        return bool(self.side) and not self.is_over and self.match.turn != self.side

    @property
    def _is_fresh(self) -> bool:
        """On show, with no move of the player's yet."""
        is_on_show = self.app.mode is self and self.app.navigation.has_board
        return is_on_show and not self.match.has_moved(self.side or "X")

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
        view.locked = self.is_over or self.machine_to_move
        view.outcome = self.outcome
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

    def remember(self, rung: str = "", rival: str = "") -> None:
        """Adds the game that has just ended to the player's own, in no language of its own."""
        from engine.app import history  # which the start does without

        names = ["", rival]
        if self.pair:
            names = [
                typed and name for typed, name in zip(self.pair.typed_names(), self.pair.names())
            ]
        more = {"names": names if any(names) else [], "rung": rung, "practice": self.is_practice}
        history.record(
            self.app, self.settings.slot, self.match, self.own_side, self.result or "", **more
        )

    async def _leave_if_agreed(self, title: str, text: str, leave: "Callable[[], object]") -> None:
        game_id = self.game_id
        is_agreed = await Confirm(title, text, _("New game"))
        # The game may have ended, here or in another tab, while the question was open.
        if is_agreed and self.app.mode is self and self.game_id == game_id and not self.is_over:
            leave()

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
