"""The ways to the arena."""

from engine.app.feature import Feature
from engine.features.arena.screen import ArenaScreen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.features.bots.feature import Bots


class Arena(Feature):
    def __init__(self, app: "App", bots: "Bots") -> None:
        super().__init__(app)
        self._bots, self._screen = bots, ArenaScreen(bots)
        bots.sandboxes.keep_while(lambda: self._screen.running.is_running)

    def follow(self) -> None:
        if self.app.screen is self._screen and self._bots.game:
            self._bots.game.close()

    def on_open(self) -> None:
        workbench = self._bots.workbench
        self._screen.parent = workbench if self.app.screen is workbench else None
        self.app.show(self._screen)

    def open_link(self, address: "Address") -> None:
        self.app.navigation.views.setdefault("lab", "code")  # where its way back leads
        self.on_open()
