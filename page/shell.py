"""The loop between the browser and the app: an event goes in, effects are performed, and the
view is painted. Nothing else on the page talks to the app."""

from pyscript import document

from engine.app.app import App
from engine.app.board.layout import is_large
from engine.app.events import Answer, Event
from engine.app.tasks import Cancel, Effect, Request
from page.board.paint import Board
from page.browser import focus
from page.browser.dom import root, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from page.bindings import Screens
    from page.browser.dom import Element

# The function that performs each effect. Its module is imported when it is first needed.
PERFORMERS = {
    "SetAddress": "router.set_address",
    "Reload": "router.reload",
    "Say": "browser.dialogs.say",
    "Confirm": "browser.dialogs.confirm",
    "Focus": "browser.focus.focus",
    "ScrollTo": "browser.focus.scroll_to",
    "Sound": "browser.sound.play",
    "Celebrate": "browser.confetti.throw",
    "Sleep": "browser.timers.sleep",
    "Compute": "browser.timers.compute",
    "LoadFeature": "browser.features.load",
    "LoadLanguage": "browser.features.load_language",
    "Download": "browser.files.download",
    "ReadFile": "browser.files.read_file",
    "ReadText": "browser.files.read_text",
    "Mentions": "browser.files.mentions",
    "ToBase64": "browser.files.to_base64",
    "Copy": "browser.sharing.copy",
    "Share": "browser.sharing.share",
    "StartWorker": "browser.workers.start",
    "AskWorker": "browser.workers.ask",
    "StopWorker": "browser.workers.stop",
    "StartSandbox": "browser.sandbox.start",
    "AskSandbox": "browser.sandbox.ask",
    "StopSandbox": "browser.sandbox.stop",
    "LoadEditor": "browser.features.load_editor",
    "Deflate": "browser.compression.compress",
    "Inflate": "browser.compression.expand",
    "WatchDrops": "browser.drops.watch",
    "ToBuffers": "browser.drops.to_buffers",
    "FromBuffer": "browser.drops.from_buffer",
    "ReadRecords": "browser.database.read",
    "WriteRecords": "browser.database.write",
    "KeepStorage": "browser.persistence.keep",
    "Install": "browser.persistence.install",
    "StartOffline": "browser.offline.start",
    "SaveMore": "browser.offline.save",
    "CheckForUpdate": "browser.offline.check",
    "TakeLock": "browser.lock.take",
    "ReleaseLock": "browser.lock.release",
    "Gather": "browser.peer.gather",
    "Accept": "browser.peer.accept",
    "AddCandidates": "browser.peer.add_candidates",
    "Send": "browser.peer.send",
    "Disconnect": "browser.peer.disconnect",
    "Broadcast": "browser.peer.broadcast",
    "OpenRooms": "browser.rooms.open_frame",
    "EnterRooms": "browser.rooms.enter",
    "SendTo": "browser.rooms.send",
    "ReachesRelay": "browser.rooms.reaches_relay",
    "CloseRooms": "browser.rooms.close",
}
_AFTER_PAINTING = ("Focus", "ScrollTo", "Sound", "Celebrate")
_MARKS_AT_ONCE = 40  # more take as long to paint as a new board


class Shell:
    def __init__(self, app: App) -> None:
        self.board = Board()
        self.focused: "Element" = None  # as it was before the last paint
        self._app = app
        self._screens: "Screens | None" = None
        self._events: "list[tuple[Event, Element]]" = []
        self._is_busy = False
        self._moves = 0  # on the board, as it was last painted
        self._postponed: "list[Callable[[], None]]" = []
        self._cancellers: "dict[Effect, Callable[[], object]]" = {}

    @property
    def screens(self) -> "Screens":
        """All but the board. They are left until it takes input."""
        if self._screens is None:
            from page.bindings import Screens
            from page.double_tap import DoubleTapGuard

            self._screens = Screens()
            DoubleTapGuard()
        return self._screens

    def send(self, event: Event, form: "Element" = None) -> None:
        """`form` has a control that the player has changed, which the app may not agree to."""
        self._events.append((event, form))
        if self._is_busy:  # an effect, or a paint, has set off another event
            return
        self._is_busy = True
        try:
            while self._events:
                self._handle(*self._events.pop(0))
        finally:
            self._is_busy = False

    def answer(
        self, request: Request, value: object = None, error: "Exception | None" = None
    ) -> None:
        self._cancellers.pop(request, None)
        self.send(Answer(request, value, error))

    def answer_with(self, request: Request, promise: "Any", error: Exception) -> None:
        promise.then(
            lambda value=None: self.answer(request, value),
            lambda reason: self.answer(request, None, error),
        )

    def _handle(self, event: Event, form: "Element") -> None:
        was_ready, effects = self._app.is_ready, self._app.handle(event)
        later = [effect for effect in effects if type(effect).__name__ in _AFTER_PAINTING]
        for effect in effects:
            if effect not in later:
                self._perform(effect)
        self.focused, view = document.activeElement, self._app.view()
        refuge = focus.refuge_of(self.focused)
        game, before, self._moves = view.match.game, self._moves, len(view.match.moves)
        has_leapt = abs(self._moves - before) > _MARKS_AT_ONCE
        is_new_board = is_large(game) and (game.size != self.board.size or has_leapt)
        self._soon(lambda: self.board.paint(view), is_new_board and was_ready)
        has_changed = "matchup" in view.panels and self.screens.paint(view.panels, form)
        if has_changed:
            root.toggleAttribute("data-painted", True)
        if self._app.is_ready and not was_ready:
            root.setAttribute("data-ready", "")
        focused = self.focused

        def finish() -> None:
            self.focused = focused
            for effect in later:
                self._perform(effect)
            if has_changed:
                focus.rescue(focused, refuge)

        self._soon(finish, is_new_board)  # which makes the browser lay the page out

    def _soon(self, step: "Callable[[], None]", is_slow: bool) -> None:
        """At once, or if it is slow in a task of its own. The steps keep their order."""
        if is_slow or self._postponed:
            self._postponed.append(step)
            window.setTimeout(lambda: self._postponed.pop(0)(), 0)
        else:
            step()

    def _perform(self, effect: Effect) -> None:
        """A performer may return a function that cancels its request."""
        if isinstance(effect, Cancel):
            self._cancellers.pop(effect.request, lambda: None)()
            return
        module, _, name = PERFORMERS[type(effect).__name__].rpartition(".")
        cancel = getattr(__import__("page." + module, None, None, [name]), name)(effect, self)
        if cancel:
            self._cancellers[effect] = cancel
