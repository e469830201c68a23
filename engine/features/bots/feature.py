"""The ways to the bots, and the sandboxes that they share."""

from engine.app.board.reader import read_link
from engine.app.feature import Feature
from engine.app.tasks import Job
from engine.documents import BadDocument
from engine.features.bots.assignment_form import AssignmentForm
from engine.features.bots.assignment_link import NAME, SIGN
from engine.features.bots.assignment_link import read_link as read_assignment
from engine.features.bots.effects import LoadEditor
from engine.features.bots.on_board import BotGame, Loss
from engine.features.bots.sandboxes import Frames
from engine.features.bots.store import SavedBot, Store
from engine.features.bots.workbench import Workbench
from engine.rules.catalog import all_games
from engine.rules.game import MoveError, other_side
from engine.text import N_, _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.screen import Screen
    from engine.app.view import View
    from engine.features.offline.feature import Offline
    from engine.features.play.sharing import Sharing
    from engine.features.training.feature import Training

_DOWNLOADED = 0.9  # the share of a start that the download is counted as


class Bots(Feature):
    """Nothing here runs a bot. Only Check it, Play it and Run do."""

    def __init__(
        self, app: "App", training: "Training", offline: "Offline", sharing: "Sharing"
    ) -> None:
        super().__init__(app)
        self.shown, self._offline = training.shown, offline
        self.store, self.sandboxes = Store(app), Frames(app)
        self.workbench, self._form = Workbench(self), AssignmentForm(self, sharing)
        self.game: "BotGame | None" = None  # the latest
        self._editor = Job(app.start)
        self._editor_state, self._started = "", 0.0

    def follow(self) -> None:
        app, screen = self.app, self.app.screen
        for key, copy in self.store.copy_conflicts().items():
            if self.workbench.key == key:
                self.workbench.key = copy
            text = N_("Another tab has changed that bot, so yours is now {name}.")
            app.notify(_(text, name=self.store.get(copy).name))
        if screen is not self.workbench:
            self.workbench.hand_in.on_close_hand_in()
        if screen is self.workbench and not self._editor.subject:
            self._editor.follow(True, self._load_editor)
        # A look at another screen leaves a bot its memory. The editor and the arena end its match.
        is_replaced = isinstance(screen, BotGame) and screen is not self.game
        if self.game and (is_replaced or screen is self.workbench):
            self.game.close()
        if isinstance(screen, BotGame):
            self.game = screen
        is_in_use = app.navigation.section == "lab" and not app.navigation.top
        self.sandboxes.follow(is_in_use)

    def fill(self, view: "View") -> None:
        is_waiting = self.workbench.checker.job.is_running or self.sandboxes.is_kept
        is_waiting = is_waiting or (self.app.board is self.game and self.app.board.machine_to_move)
        is_starting = is_waiting and 0 < self._started < _DOWNLOADED
        starting = _("Downloading Python… {n}%", n=int(100 * self._started / _DOWNLOADED))
        view.panels["bots"] = {
            "editor": self._editor_state,
            "is_at_risk": self.store.is_at_risk(),
            "starting": starting if is_starting else "",
        }

    def blamed_line(self, bot: SavedBot) -> int:
        """Where it forfeited its last game against the player, if it has not changed since."""
        game = self.game
        is_same = game and (game.bot.key, game.bot.source) == (bot.key, bot.source)
        return game.forfeit.line if game and game.forfeit and is_same else 0

    def on_write(self) -> None:
        self.workbench.open()

    def on_teach(self) -> None:
        self._form.open()

    def on_starting(self, share: float) -> None:
        self._started = share

    def open_link(self, address: "Address") -> None:
        view = address.word("view")
        self.app.navigation.views.setdefault("lab", "code")  # where its way back leads
        if SIGN in address.query or NAME in address.fragment:
            self.app.start(self.open_assignment(address.fragment.get(NAME, "")))
        elif view == AssignmentForm.view:
            self._form.open(address.word("id"))
        else:
            self._open_bot(address)

    async def open_assignment(self, code: str, parent: "Screen | None" = None) -> None:
        """From the code in its link."""
        try:
            assignment = await read_assignment(code)
        except BadDocument as error:
            self.app.notify(_("That link could not be opened: {cause}.", cause=error))
            return
        before = self.store.work_on(assignment)
        try:
            self.store.take_up(assignment)
        except ValueError as error:
            self.workbench.open()
            text = _("There is no room for another assignment: {cause}.", cause=error)
            self.app.notify(text, lasts=True)
            return
        self.workbench.open(before.key, parent)
        if before.assignment and before.assignment.document() != assignment.document():
            self.app.notify(
                _("This link has another version of the assignment. Your work is kept.")
            )
        elif before.exists and before.source != assignment.starter:
            self.app.acknowledge(_("This is the work that was left on this device."))

    def _open_bot(self, address: "Address") -> None:
        view, key, workbench = address.word("view"), address.word("bot"), self.workbench
        is_known = self.store.get(key).exists
        if key and not is_known:
            self.app.notify(_("That bot is not on this device. A link does not carry its code."))
        games = [game for game in all_games() if game.key == address.word("of")]
        workbench.chosen_game = games[0] if games else workbench.chosen_game
        workbench.open(key if is_known else "")
        if view == Workbench.view or not is_known or "moves" not in address.fragment:
            return
        try:
            match, side = read_link(address), "O" if address.word("side") == "o" else "X"
        except MoveError as error:
            self.app.notify(_("That link could not be opened."), sentence(str(error)))
            return
        workbench.chosen_game = match.game
        if view == Loss.view:
            Loss(workbench, match, other_side(side)).open()
        else:
            BotGame(self, match, side, address.number("seed", -1)).open()

    async def _load_editor(self) -> None:
        self._editor_state = _("Loading the editor…")
        try:
            await LoadEditor()
        except OSError as error:
            self._editor_state = _(
                "The editor could not be loaded: {cause}. Reload to try again.", cause=error
            )
            self.app.say(self._editor_state)
            return
        self._editor_state = ""
        # A check that has begun has its sandbox, and starting a second would slow it.
        if self._offline.wants_everything() and not self.workbench.checker.job.is_running:
            self.sandboxes.warm_up()
