"""Registers the service worker, and says when the game works offline or has an update."""

from engine.text import N_, _
from page.browser.dom import attempt, by_id, on, options, root, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from page.browser.dom import Event

_STATES = {
    "saving": N_("Saving the game for offline play…"),
    "ready": N_("Ready to play offline."),
    "partial": N_("Ready offline, except that search and training are saved when first used."),
    "failed": N_("Not fully saved for offline play yet. It tries again when you are back online."),
    "unavailable": N_("Offline play is not available in this browser or at this address."),
}


def start() -> None:
    def register(event: object = None) -> None:
        registering = container.register("sw.js", options(updateViaCache="none"))
        registering.then(registered, lambda error: registered())

    def registered(registration: "Any" = None) -> None:
        if container.controller:
            ask()
        elif not registration:
            _show("unavailable")
        elif registration.active:  # a forced reload starts the page outside the worker's control
            registration.active.postMessage(options(claim=True))
        elif registration.installing:
            on(registration.installing, "statechange", install_changed)

    def install_changed(event: "Event") -> None:
        if event.target.state == "redundant" and not container.controller:
            _show("failed")

    def ask(event: object = None) -> None:
        connection = getattr(window.navigator, "connection", None)
        saving_data = bool(connection and getattr(connection, "saveData", False))
        container.controller.postMessage(options(app=root.dataset.app, everything=not saving_data))

    def heard(event: "Event") -> None:
        _show(event.data.state)
        by_id("update").hidden = event.data.app == root.dataset.app

    try:
        # Reading the property throws where storage is blocked, and it is absent without HTTPS.
        container = attempt(window.Reflect, "get", window.navigator, "serviceWorker")
    except OSError:
        container = None
    _show("saving" if container else "unavailable")
    if container:
        on(container, "message", heard)
        on(container, "controllerchange", ask)
        on(window, "online", register)
        register()


def _show(state: str) -> None:
    root.setAttribute("data-offline", state)
    by_id("offline-state").textContent = _(_STATES[state])
