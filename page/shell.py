"""The hub that panels and features plug into: it performs effects, then has everything paint."""

import js

from engine.app.saves import Saves
from engine.app.session import Session
from engine.app.settings import Settings
from engine.app.table import Table, View
from engine.chance import Chance
from page.dom import attempt, random_seed
from page.messages import Messages
from page.workers import Worker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.app import Effects
    from engine.app.match import Match
    from page.dom import Element

    Mover = Callable[[Settings, Match], int | None]


class Page:
    def __init__(self, settings: Settings, saves: Saves) -> None:
        self.saves = saves
        self.session = Session(settings, saves)
        self.chance = Chance(random_seed())
        self.messages = Messages()
        self.search = Worker()  # starts with its first request

        # A table that has borrowed the board, such as a review, and what to call it.
        self.guest: "Table | None" = None
        self.guest_title = ""
        # By opponent: a table that stands in for the session, and a machine's way to move.
        # A mover that is not ready returns None, and is asked again at the next paint.
        self.home_tables: "dict[str, Table]" = {}
        self.movers: "dict[str, Mover]" = {}
        # By data-action name: what a button does when pressed, or a <details> when opened.
        self.actions: "dict[str, Callable[[Element], object]]" = {}
        # Decorators add to each view, and then painters show it.
        self.decorators: "list[Callable[[View], object]]" = []
        self.painters: "list[Callable[[View], object]]" = []
        self.waiting_for = 0  # downloads that the board must not take input without

        self._handlers: "dict[str, list[Callable[..., object]]]" = {}
        self.handle("say", self.messages.say)
        self.handle("notice", self.messages.notice)
        self.handle("settings", self.write_address)

    @property
    def table(self) -> Table:
        """Whatever has the board now."""
        return self.guest or self.home_tables.get(self.session.settings.opponent) or self.session

    def handle(self, effect: str, handler: "Callable[..., object]") -> None:
        self._handlers.setdefault(effect, []).append(handler)

    def emit(self, effect: str, *arguments: "Any") -> None:
        for handler in self._handlers.get(effect, ()):
            handler(*arguments)

    def perform(self, effects: "Effects") -> None:
        for effect in effects:
            self.emit(*effect)
        self.paint()

    def paint(self) -> None:
        view = self.table.view()
        for step in self.decorators + self.painters:
            step(view)

    def place(self, cell: int) -> None:
        if not self.waiting_for:
            self.messages.clear_notice()
            self.perform(self.table.place(cell))

    def new_game(self) -> None:
        self.messages.clear_notice()
        effects = self.table.new_game()
        if effects is None:
            self._dismiss_guest()
            # Leaving a guest never costs a game in progress: that is resumed instead.
            match = self.table.view().match
            resumed = match.moves and not match.result
            effects = [("notice", "Back at your game.")] if resumed else self.table.new_game()
        self.perform(effects or [])

    def change(self, settings: Settings) -> None:
        self.messages.clear_notice()
        self._dismiss_guest()
        self.perform(self.session.change(settings))

    def lend_board(self, table: Table, title: str) -> None:
        """Shows another table, and keeps the game in progress as it is."""
        self.messages.clear_notice()
        self.guest, self.guest_title = table, title
        self.paint()

    def return_board(self) -> None:
        self.messages.clear_notice()
        self._dismiss_guest()
        self.perform([("say", "Back at your game.")])

    def write_address(self) -> None:
        """Records the settings in the address, in place of any link that was opened."""
        address = js.location.pathname + self.session.settings.query()
        try:
            attempt(js.history, "replaceState", None, "", address)
        except OSError:
            pass  # Safari limits how often; the next change puts it right

    def _dismiss_guest(self) -> None:
        if self.guest:
            self.guest = None
            self.write_address()
            self.emit("returned")
