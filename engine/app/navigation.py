"""Where the player is: the section, the screen in it, and the address that leads back there."""

from engine.app.effects import Focus, Reload, ScrollTo, SetAddress
from engine.app.manifest import SECTIONS
from engine.app.view import Memo
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import panels
    from engine.app.app import App
    from engine.app.screen import Screen


class Navigation:
    """A screen belongs to one section, and waits there while the player visits the others. A
    section with no screen open shows its top, which for Play is the player's own game."""

    def __init__(self, app: "App") -> None:
        self.section = "play"
        self.views: "dict[str, str]" = {}  # the part that is open, of a section that has several
        self.language = app.device.address_language  # which every address then carries
        self._app = app
        self._address = ""
        self._home_address = ""  # that the player's own game had when it was last on show
        self._waiting: "dict[str, Screen]" = {}
        self._origin = "play"  # the section that the screen on show leads back to
        self._place: "tuple[object, ...]" = ()  # of the newest entry in the browser's history
        self._panel = Memo()

    @property
    def has_board(self) -> bool:
        app = self._app
        return self.section == "play" or app.board is not app.home

    @property
    def top(self) -> str:
        """The section, unless a screen is open in it."""
        return self.section if self._app.screen is self._app.home else ""

    @property
    def here(self) -> "tuple[object, ...]":
        """Differs from one place to another."""
        return self.section, self.views.get(self.top), None if self.top else self._app.screen

    def show(self, screen: "Screen") -> None:
        if screen.section == "play":
            # Playing on from the review of a challenge leads back to that challenge.
            goes_on = self.section == "learn" and not self.top and screen is not self._app.home
            self._origin = "challenges" if goes_on and self._origin == "challenges" else "play"
        elif screen.section != self.section:
            self._origin = self.section
        self._waiting.pop(screen.section, None)
        if screen is not self._app.home:
            self._waiting[screen.section] = screen
        self._go(screen.section)

    def visit(self, section: str) -> None:
        """As it was left. The section that is already on show goes back to its top."""
        if section == self.section:
            self._waiting.pop(section, None)
        self._origin = section
        self._go(section)

    def back(self) -> None:
        left = self._waiting.pop(self.section, None)
        if left and left.parent:
            left.parent.resume()
        else:
            self.visit(self._origin)

    def arrive(self, address: str, section: str) -> bool:
        """By the browser's own doing. Says whether the place is as the player left it, in which
        case its address must not undo what they have changed since, in the lab for one."""
        self._address, self._place = address, ()
        if section != self.section:
            self._origin = section
            self._waiting.pop(self.section, None)  # its own address leads back to it
        is_waiting = (
            section in self._waiting
            and self._with_language(self._waiting[section].address()) == address
        )
        if not is_waiting:
            self._waiting.pop(section, None)
        self._go(section)
        return is_waiting or address == self._home_address != ""

    def follow(self) -> None:
        """Another place gets an entry in the history. A move or a setting only updates it."""
        place, address = self.here, self._address_here()
        if address != self._address:
            self._app.emit(SetAddress(address, is_new_entry=self._place not in ((), place)))
        self._address, self._place = address, place
        if self.top == "play":
            self._home_address = address

    def stay(self) -> None:
        """The screen on show is what the address led to, late, so it gets no entry of its own."""
        self._place = ()

    def reload_at(self, address: str) -> None:
        self.follow()  # now, or it would overwrite that address
        self._app.emit(SetAddress(self._with_language(address)))
        self._app.emit(Reload())

    def leave_address(self) -> None:
        """It could not be opened for now, and stays as it is for a reload."""
        self._address = self._address_here()

    def panel(self) -> "panels.Navigation":
        screen = self._app.screen
        inputs = (self.section, self._origin, self.top, screen, screen.title)
        return self._panel.get(inputs, self._describe)

    def _describe(self) -> "panels.Navigation":
        section, screen = self.section, self._app.screen
        title = screen.title or _(SECTIONS[section][0])
        way_back = screen.parent.title if screen.parent else _(SECTIONS[self._origin][0])
        current = {name: "page" if name == section else None for name in SECTIONS}
        return {
            "screen": section,
            "heading": title,
            "title": _("Tic-tac-toe") if self.top == "play" else title + " · " + _("Tic-tac-toe"),
            "has_board": self.has_board,
            "has_way_back": bool(screen.title),
            "way_back": _("Back to your game")
            if self._origin == "play" and not screen.parent
            else _("Back to {screen}", screen=way_back),
            "is_play": current["play"],
            "is_challenges": current["challenges"],
            "is_learn": current["learn"],
            "is_lab": current["lab"],
            "is_settings": current["settings"],
            "shows_challenges": self.top == "challenges",
            "shows_learn": self.top == "learn",
            "shows_lab": self.top == "lab",
            "shows_settings": self.top == "settings",
        }

    def _address_here(self) -> str:
        app, view = self._app, self.views.get(self.top)
        if not self.top:
            address = app.screen.address()
        elif self.top == "play":
            address = app.home.settings.query()
        else:
            address = "?screen=" + self.top + ("&view=" + view if view else "")
        return self._with_language(address)

    def _with_language(self, address: str) -> str:
        if not self.language:
            return address
        query, sign, fragment = address.partition("#")
        return query + ("&" if query else "?") + "lang=" + self.language + sign + fragment

    def _go(self, section: str) -> None:
        app = self._app
        screen = self._waiting.get(section, app.home)
        has_moved = section != self.section or screen is not app.screen
        if screen is not app.screen:
            app.screen.job.cancel()
        self.section, app.screen = section, screen
        if has_moved and app.is_ready:
            app.emit(Focus("heading"))
            app.emit(ScrollTo())
