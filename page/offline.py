"""Registers the service worker, and says when the game works offline or has an update."""

import js

from page.dom import attempt, by_id, on, options, root, set_attribute, set_text, show, spawn
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.dom import Event

_STATES = {
    "saving": "Saving the game for offline play…",
    "ready": "Ready to play offline.",
    "partial": "Ready offline, except that search and training are saved when first used.",
    "failed": "Not fully saved for offline play yet. It tries again when you are back online.",
    "unavailable": "Offline play is not available in this browser or at this address.",
}


class Offline:
    def __init__(self, page: Page) -> None:
        page.actions["reload"] = lambda button: js.location.reload()
        try:
            # Reading the property throws where storage is blocked, and it is absent without HTTPS.
            self._container = attempt(js.Reflect, "get", js.navigator, "serviceWorker")
        except OSError:
            self._container = None
        if not self._container:
            self._show("unavailable")
            return
        self._show("saving")
        on(self._container, "message", self._heard)
        on(self._container, "controllerchange", lambda event: self._ask())
        on(js.window, "online", lambda event: spawn(self._register()))
        spawn(self._register())

    async def _register(self) -> None:
        try:
            registration = await self._container.register("sw.js", options(updateViaCache="none"))
        except Exception:
            registration = None
        if self._container.controller:
            self._ask()
        elif not registration:
            self._show("unavailable")
        elif registration.active:  # a forced reload starts the page outside the worker's control
            registration.active.postMessage(options(claim=True))
        elif registration.installing:
            on(registration.installing, "statechange", self._install_changed)

    def _install_changed(self, event: "Event") -> None:
        if event.target.state == "redundant" and not self._container.controller:
            self._show("failed")

    def _ask(self) -> None:
        connection = getattr(js.navigator, "connection", None)
        saving_data = bool(connection and getattr(connection, "saveData", False))
        self._container.controller.postMessage(
            options(app=root.dataset.app, everything=not saving_data)
        )

    def _heard(self, event: "Event") -> None:
        self._show(event.data.state)
        show(by_id("update"), event.data.app != root.dataset.app)

    def _show(self, state: str) -> None:
        set_attribute(root, "data-offline", state)
        set_text(by_id("offline-state"), _STATES[state])
