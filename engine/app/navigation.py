"""Where the player is: the screen, what has the board, and the address that leads back there."""

from engine.app.effects import Focus, Reload, ScrollTo, SetAddress
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.mode import Mode
    from engine.app.view import Panel

# By the name in its address: its title, and the feature that fills it.
SCREENS = {
    "play": (N_("Play"), ""),
    "challenges": (N_("Challenges"), "ladder"),
    "learn": (N_("Learn"), "learn"),
    "lab": (N_("Lab"), "lab"),
    "settings": (N_("Settings"), "backup"),
}


class Navigation:
    """A mode that has borrowed the board belongs to one screen, and waits there while the player
    visits the others. Only Play shows the board without one."""

    def __init__(self, app: "App") -> None:
        self.screen = "play"
        self.views: "dict[str, str]" = {}  # the part that is open, of a screen that has several
        self.language = app.device.address_language  # which every address then carries
        self._app = app
        self._address = ""
        self._home_address = ""  # that the player's own game had when it was last on show
        self._waiting: "dict[str, Mode]" = {}
        self._origin = "play"  # the screen that the mode on show leads back to
        self._place: "tuple[object, ...]" = ()  # of the newest entry in the browser's history
        self._described: "tuple[object, Panel]" = (None, {})

    @property
    def has_board(self) -> bool:
        app = self._app
        return self.screen == "play" or (app.mode is not app.home and app.mode.shows_board)

    @property
    def top(self) -> str:
        """The screen, unless a mode has borrowed the board there."""
        return self.screen if self._app.mode is self._app.home else ""

    def show(self, mode: "Mode") -> None:
        if mode.screen == "play":
            # Playing on from the review of a challenge leads back to that challenge.
            goes_on = self.screen == "learn" and not self.top and mode is not self._app.home
            self._origin = "challenges" if goes_on and self._origin == "challenges" else "play"
        elif mode.screen != self.screen:
            self._origin = self.screen
        self._waiting.pop(mode.screen, None)
        if mode is not self._app.home:
            self._waiting[mode.screen] = mode
        self._go(mode.screen)

    def visit(self, screen: str) -> None:
        """As it was left. The screen that is already on show goes back to its top."""
        if screen == self.screen:
            self._waiting.pop(screen, None)
        self._origin = screen
        self._go(screen)

    def back(self) -> None:
        left = self._waiting.pop(self.screen, None)
        if left and left.parent:
            left.parent.resume()
        else:
            self.visit(self._origin)

    def arrive(self, address: str, screen: str) -> bool:
        """By the browser's own doing. Says whether the place is as the player left it, in which
        case its address must not undo what they have changed since, in the lab for one."""
        self._address, self._place = address, ()
        if screen != self.screen:
            self._origin = screen
            self._waiting.pop(self.screen, None)  # its own address leads back to it
        is_waiting = (
            screen in self._waiting
            and self._with_language(self._waiting[screen].address()) == address
        )
        if not is_waiting:
            self._waiting.pop(screen, None)
        self._go(screen)
        return is_waiting or address == self._home_address != ""

    def follow(self) -> None:
        """Another place gets an entry in the history. A move or a setting only updates it."""
        place = (self.screen, self.views.get(self.top), None if self.top else self._app.mode)
        address = self._address_here()
        if address != self._address:
            self._app.emit(SetAddress(address, is_new_entry=self._place not in ((), place)))
        self._address, self._place = address, place
        if self.top == "play":
            self._home_address = address

    def reload_at(self, address: str) -> None:
        self.follow()  # now, or it would overwrite that address
        self._app.emit(SetAddress(self._with_language(address)))
        self._app.emit(Reload())

    def leave_address(self) -> None:
        """It could not be opened for now, and stays as it is for a reload."""
        self._address = self._address_here()

    def panel(self) -> "Panel":
        subject = (self.screen, self._origin, self.top, self._app.mode)
        if subject != self._described[0]:  # most events change none of it
            self._described = (subject, self._describe())
        return self._described[1]

    def _describe(self) -> "Panel":
        screen, mode = self.screen, self._app.mode
        title = mode.title or _(SCREENS[screen][0])
        way_back = mode.parent.title if mode.parent else _(SCREENS[self._origin][0])
        panel: "Panel" = {
            "screen": screen,
            "heading": title,
            "title": (title + " · ") * (self.top != "play") + _("Tic-tac-toe"),
            "has_board": self.has_board,
            "is_borrowed": bool(mode.title),
            "way_back": _("Back to your game")
            if self._origin == "play" and not mode.parent
            else _("Back to {screen}", screen=way_back),
        }
        for name in SCREENS:
            panel["is_" + name] = "page" if name == screen else None
            panel["shows_" + name] = name == self.top
        return panel

    def _address_here(self) -> str:
        app, view = self._app, self.views.get(self.top, "")
        if self.screen == "play":
            usual = app.home.settings.query()
        else:
            usual = "?screen=" + self.screen + "&view=" * bool(view) + view
        return self._with_language(app.mode.address() or usual)

    def _with_language(self, address: str) -> str:
        if not self.language:
            return address
        query, sign, fragment = address.partition("#")
        return query + ("&" if query else "?") + "lang=" + self.language + sign + fragment

    def _go(self, screen: str) -> None:
        app = self._app
        mode = self._waiting.get(screen, app.home)
        has_moved = screen != self.screen or mode is not app.mode
        if mode is not app.mode:
            app.mode.job.cancel()
        self.screen, app.mode = screen, mode
        if has_moved and app.is_ready:
            app.emit(Focus("heading"))
            app.emit(ScrollTo())
