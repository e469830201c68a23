"""A feature is a part of the product that is not needed for a first move."""

from engine.app.effects import LoadFeature, Sleep
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.events import Event
    from engine.app.tasks import Task
    from engine.app.view import View

# Those that download on demand: the class in engine/features/NAME/feature.py, and what it needs.
FEATURES = {
    "coach": ("Coach", ""),
    "learn": ("Learn", "coach"),
    "analysis": ("Analyser", "coach"),
    "thinking": ("Thinking", "coach"),
    "lessons": ("Lessons", "coach"),
    "puzzles": ("Puzzles", "coach"),
    "ladder": ("Ladder", "puzzles"),
    "search": ("Searcher", ""),
    "training": ("Training", ""),
    "lab": ("Lab", "training"),
    "experiments": ("Experiments", "lab"),
    "bots": ("Bots", "lab"),
    "friends": ("Friends", ""),
    "preferences": ("Preferences", ""),
    "backup": ("Backup", "preferences"),
}
# Which of them opens a link, by the name in its fragment.
LINKS = {
    "moves": "coach",
    "play": "friends",
    "join": "friends",
    "invite": "friends",
    "reply": "friends",
    "restored": "backup",
    "language": "preferences",
}
# Which of them opens a view of a screen, where that is not the link's or the screen's own.
VIEWS = {
    "learn/analysis": "analysis",
    "learn/setup": "analysis",
    "learn/tree": "thinking",
    "learn/search": "thinking",
    "learn/lesson": "lessons",
    "lab/bots": "bots",
    "lab/bot": "bots",
    "lab/loss": "bots",
    "lab/arena": "bots",
}
IMPORTING = "importing"  # an item that stands while a backup is being restored
# Which of them has something to show from the start, by the item of the saves that says so.
_WANTED_BY = {"remote-games": "friends", IMPORTING: "backup"}


class Feature:
    """Its methods named on_NAME answer actions and signals. Any of them may be a coroutine."""

    parts: "tuple[object, ...]" = ()  # of a large one, whose on_NAME methods count as its own

    def __init__(self, app: "App") -> None:
        self.app = app

    def follow(self) -> None:
        """After each event: starts or cancels its work, to suit the state that the app is in."""

    def fill(self, view: "View") -> None:
        """Adds its panels, and its marks on squares. It only reads."""

    def open_link(self, address: "Address") -> None:
        """The address is one of its links, or a place on its screen."""


def handler_of(target: object, name: str) -> "Any":
    """The method of a feature, a mode or the app that answers that name, if there is one."""
    for owner in (target,) + getattr(target, "parts", ()):
        if hasattr(owner, "on_" + name):
            return getattr(owner, "on_" + name)
    return None


class Features:
    """Those that are loaded, and the loading of the rest."""

    def __init__(self, app: "App") -> None:
        self.loaded: "dict[str, Feature]" = {}
        self.in_order: "list[Feature]" = []  # by name, whichever came first
        self.thwarted: "Event | None" = None  # what the player asked for, if its download failed
        self._app = app
        self._downloads: "dict[str, Task]" = {}

    @property
    def is_downloading(self) -> bool:
        return any(not download.is_done for download in self._downloads.values())

    async def load(self, name: str) -> bool:
        """Whether the feature is ready. If it is not, the player has been told why."""
        if name not in self.loaded and name not in self._downloads:
            self._downloads[name] = self._app.start(self._download(name))
        if name not in self.loaded:
            await self._downloads[name]
            self._downloads.pop(name, None)
        return name in self.loaded

    async def finish_starting(self) -> None:
        await Sleep(0)  # the board does not wait for the rest to be imported
        self.add_built_in()
        for item, name in _WANTED_BY.items():
            if self._app.saves.text(item):
                await self.load(name)

    def add_built_in(self) -> None:
        if not self.loaded:
            from engine.app.ending import Ending
            from engine.app.feel import Feel
            from engine.app.keeping import Keeping
            from engine.app.keys import Keys
            from engine.app.lesson_offer import LessonOffer
            from engine.app.matchup import Matchup
            from engine.app.offline import Offline
            from engine.app.scoreboard import Scoreboard
            from engine.app.sharing import Sharing

            self._add(
                ending=Ending,
                feel=Feel,
                keeping=Keeping,
                keys=Keys,
                matchup=Matchup,
                offer=LessonOffer,
                offline=Offline,
                scores=Scoreboard,
                sharing=Sharing,
            )

    async def _download(self, name: str) -> None:
        (class_name, needed), wish = FEATURES[name], self._app.last_wish
        if needed and not await self.load(needed):
            return
        try:
            await LoadFeature(name)
        except OSError as error:
            self.thwarted = wish
            self._app.notify(
                _("That part of the game could not be downloaded: {cause}.", cause=error)
            )
            return
        self.add_built_in()
        module = __import__(f"engine.features.{name}.feature", None, None, [class_name])
        self._add(**{name: getattr(module, class_name)})

    def _add(self, **kinds: "type[Feature]") -> None:
        self.loaded.update({name: kind(self._app) for name, kind in kinds.items()})
        self.in_order = [self.loaded[name] for name in sorted(self.loaded)]
