"""A feature is a part of the product that is not needed for a first move."""

from engine.app.effects import LoadFeature, Sleep
from engine.app.manifest import FEATURES
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.events import Event
    from engine.app.tasks import Task
    from engine.app.view import View


class Feature:
    """Its methods named on_NAME answer actions and signals. Any of them may be a coroutine."""

    parts: "tuple[object, ...]" = ()  # of a large one, whose on_NAME methods count as its own

    def __init__(self, app: "App") -> None:
        self.app = app

    def follow(self) -> None:
        """After each event: starts or cancels its work, to suit the state that the app is in."""

    def fill(self, view: "View") -> None:
        """Adds its panels, and its marks on squares."""

    def open_link(self, address: "Address") -> None:
        """The address is one of its links, or a place in its section."""

    def reset_scores(self) -> None:
        """Clears any that it keeps for itself."""


def handler_of(target: object, name: str) -> "Any":
    """The method of a feature, a screen or the app that answers that name, if there is one."""
    for owner in (target,) + getattr(target, "parts", ()):
        if hasattr(owner, "on_" + name):
            return getattr(owner, "on_" + name)
    return None


class Features:
    """Those that are loaded, and the loading of the rest, and of the games' own modules."""

    def __init__(self, app: "App") -> None:
        self.loaded: "dict[str, Feature]" = {}
        self.in_order: "list[Feature]" = []  # by name, whichever came first
        self.failed_action: "Event | None" = None  # that needed a download, which failed
        self._app = app
        self._modules = {""}  # of games, that have been downloaded; a game may name none
        self._downloads: "dict[str, Task]" = {}
        self._reported: "OSError | None" = None

    @property
    def is_downloading(self) -> bool:
        return any(not download.is_done for download in self._downloads.values())

    async def load(self, name: str, quietly: bool = False) -> "Any":
        """The feature, or None if it could not be downloaded."""
        action = self._app.last_action
        error = await self._fetch(name)
        if error and not quietly and error is not self._reported:
            self.failed_action, self._reported = action, error
            self._app.notify(
                _("That part of the game could not be downloaded: {cause}.", cause=error)
            )
        return self.loaded.get(name)

    def has_module(self, name: str) -> bool:
        return name in self._modules

    async def finish_starting(self) -> None:
        await Sleep(0)  # the board does not wait for the rest to be imported
        self.add_built_in()
        for name in sorted(FEATURES):
            if any(self._app.saves.text(item) for item in FEATURES[name].starts_with):
                await self.load(name)

    def add_built_in(self) -> None:
        if not self.loaded:
            for name in sorted(FEATURES):
                if FEATURES[name].is_built_in:
                    self._add(name)

    async def _fetch(self, name: str) -> "OSError | None":
        """Gives the cause of a failure. All who wait for a feature share one download."""
        if name in self.loaded or name in self._modules:
            return None
        if name not in self._downloads or self._downloads[name].is_done:
            self._downloads[name] = self._app.start(self._download(name))
        error: "OSError | None" = await self._downloads[name]
        return error

    async def _download(self, name: str) -> "OSError | None":
        for needed in FEATURES[name].loads_first if name in FEATURES else []:
            failure = None if FEATURES[needed].is_built_in else await self._fetch(needed)
            if failure:
                return failure
        try:
            await LoadFeature(name)
        except OSError as error:
            return error
        if name in FEATURES:
            self.add_built_in()
            self._add(name)
        else:
            self._modules.add(name)
        return None

    def _add(self, name: str) -> None:
        entry = FEATURES[name]
        kind = getattr(__import__(entry.module, None, None, [entry.class_name]), entry.class_name)
        self.loaded[name] = kind(self._app, **{each: self.loaded[each] for each in entry.needs})
        self.in_order = [self.loaded[each] for each in sorted(self.loaded)]
