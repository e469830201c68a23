"""The ways to the arena and to its screens for a projector."""

from engine.app.effects import Confirm, Focus, Sleep
from engine.app.feature import Feature
from engine.features.arena.director import Director
from engine.features.arena.knockout import Knockout, qualifiers
from engine.features.arena.knockout_screen import KnockoutScreen
from engine.features.arena.projector import Projector
from engine.features.arena.screen import ArenaScreen
from engine.features.arena.table import unplaced_in
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.features.bots.feature import Bots


class Arena(Feature):
    def __init__(self, app: "App", bots: "Bots") -> None:
        super().__init__(app)
        self._bots, self._director = bots, Director(bots)
        self._screen = ArenaScreen(self._director)
        self._projector = Projector(self._director, self._screen)
        bots.sandboxes.keep_while(lambda: self._director.is_running)

    def follow(self) -> None:
        self._director.follow()
        if self.app.screen is self._screen and self._bots.game:
            self._bots.game.close()

    async def on_open(self, class_key: str = "") -> None:
        app, director = self.app, self._director
        self._screen.parent = (
            app.screen if class_key or app.screen is self._bots.workbench else None
        )
        if class_key:
            await director.field.load()
        for group in director.field.classes:
            if group.key == class_key:
                self._screen.form.choose_class(group)
        app.show(self._screen)

    def on_project(self) -> None:
        self.app.show(self._projector)

    def on_go_on(self) -> None:
        self._director.go_on()

    async def on_knockout(self) -> None:
        """Goes back to the one that has begun, unless others are now the top eight."""
        director, tournament = self._director, self._director.tournament
        leaders = qualifiers(tournament) if tournament and tournament.keys else []
        if not tournament or len(leaders) < 2:
            return
        begun = tournament.knockout.get("players")
        is_new = begun != leaders or director.is_running
        warning = paragraph(
            "" if tournament.is_finished else _("The seeds will come from the games so far."),
            "" if tournament.is_finished else unplaced_in(tournament),
            _("It replaces the knockout that has begun.") if begun else "",
        )
        question = Confirm(_("Start the knockout now?"), warning, _("Start the knockout"))
        if is_new and warning and not await question:
            return
        director.stop()
        leaders = qualifiers(tournament)  # games may have ended meanwhile
        await Sleep(0)
        screen = KnockoutScreen(director, self._projector)
        self.app.show(screen)
        if is_new:
            screen.begin(Knockout(tournament, leaders))
        self.app.emit(Focus("knockout-next"))

    def open_link(self, address: "Address") -> None:
        self.app.navigation.views.setdefault("lab", "code")  # where its way back leads
        view = address.word("view")
        if view == KnockoutScreen.view:
            self.app.show(KnockoutScreen(self._director, self._projector))
        else:
            self.app.show(self._projector if view == Projector.view else self._screen)
