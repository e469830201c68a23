"""The whole product without its page: `handle` takes an event, and `view` says what to show."""

from engine.app.address import MAX_LENGTH, Address
from engine.app.effects import Focus, Reload, Say, ScrollTo, Sleep
from engine.app.events import Action, Answer, Event, Open, Place, Signal
from engine.app.feature import IMPORTING, LINKS, VIEWS, Features, handler_of
from engine.app.mode import Mode
from engine.app.navigation import SCREENS, Navigation
from engine.app.notices import BRIEF_SECONDS, Notice, Notices
from engine.app.saves import Saves
from engine.app.scores import Scores
from engine.app.settings import SETTING_NAMES, Settings
from engine.app.speech import countdown
from engine.app.tasks import Effect, Job, Task
from engine.app.view import View
from engine.app.workers import Worker, WorkerProgress
from engine.chance import Chance
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.app.device import Device
    from engine.app.tasks import Work


class App:
    def __init__(self, device: "Device") -> None:
        self.device = device
        self.chance = Chance(device.seed)
        self.saves = Saves(device.store)
        self.scores = Scores(self.saves)
        self.unsaved_records: "dict[str, Any]" = {}  # that the database refused; None is a deletion
        self.search = Worker(self.emit)
        self.home = Mode(self, Settings())  # the player's own game
        self.mode = self.home  # on the board: that, or one that has borrowed the board
        self.navigation = Navigation(self)
        self.is_ready = False
        self.last_wish: "Event | None" = None  # the player's latest action, or address
        self._notices = Notices()
        self._undo: "Callable[[], object] | None" = None  # as the last action found it
        self._features = Features(self)
        self._workers: "set[Worker]" = set()
        self._seating, self._opening = Job(self.start), Job(self.start)
        self._effects: "list[Effect]" = []

    def handle(self, event: Event) -> "list[Effect]":
        self.saves.refresh()
        has_changed = self.home.refresh()
        if self.mode is not self.home:
            has_changed = self.mode.refresh()
        if has_changed:
            self.mode.job.cancel()
        if isinstance(event, Signal) and event.name == "try_again":
            event = self._features.thwarted or event
        if isinstance(event, (Action, Open)):
            self._notices.drop_stale()  # another tab may have overtaken an offer of Undo
            self._undo, self._features.thwarted, self.last_wish = self._notices.undo, None, event
            self._notices.keep(lambda notice: notice.lasts)
        is_risky = isinstance(event, Place) or (isinstance(event, Action) and self.mode.at_stake)
        if has_changed and is_risky:  # the player acted on a board that was out of date
            self.notify(_("This game has moved on in another tab."))
        else:
            self._dispatch(event)
        self._follow()
        effects, self._effects = self._effects, []
        return effects

    def view(self) -> View:
        mode = self.mode
        view = View(mode.match, mode.status(), self.pieces())
        mode.fill(view)
        for feature in self._features.in_order:
            feature.fill(view)
        awaits_search = self.search.started < 1 and not (mode.match.game.is_small or mode.no_help)
        view.panels["navigation"] = self.navigation.panel()
        view.panels["play"] = {
            "badge": " · ".join([text for text in (mode.badge(), countdown(mode.match)) if text]),
            "notice": self._notices.text,
            "can_undo": self._notices.undo is not None,
            "can_try_again": self._features.thwarted is not None,
            "is_loading": self._features.is_downloading,
            "outcome": view.panels.get("result", {}).get("outcome"),
            "has_new_game": self.navigation.screen == "play" or mode.has_result_card,
            "has_tools": mode.has_tools,
            "has_no_help": bool(mode.no_help),
            "search_started": self.search.started if awaits_search else 0,
            "storage_problem": _(self.saves.problem),  # last, since reading may find one
        }
        return view

    # What modes and features work with.

    @property
    def is_downloading(self) -> bool:
        """Something that the player may be waiting for."""
        is_starting = any(0 < worker.started < 1 for worker in self._workers)
        return is_starting or self._features.is_downloading

    @property
    def has_notice(self) -> bool:
        return bool(self._notices.text)

    def emit(self, effect: Effect) -> None:
        self._effects.append(effect)

    def start(self, work: "Work") -> Task:
        return Task(work, self.emit)

    def say(self, *sentences: str) -> None:
        if any(sentences):
            self.emit(Say(paragraph(*sentences)))

    def notify(
        self,
        *sentences: str,
        spoken: str = "",
        undo: "Callable[[], object] | None" = None,
        holds: "Callable[[], object] | None" = None,
        lasts: bool = False,
    ) -> None:
        """Shows and speaks them, with an Undo button if there is an `undo`. They go as soon as
        `holds` is false, and at the player's next action unless the notice `lasts`."""
        text = paragraph(*sentences)
        if text:
            self._notices.add(Notice(text, undo, holds, lasts))
            self.emit(ScrollTo("notice"))
            self.say(spoken or text)

    def acknowledge(self, *sentences: str) -> None:
        """A notice that only says that something was done, and so goes by itself."""
        timer = self.start(_pause(BRIEF_SECONDS))
        self.notify(*sentences, holds=lambda: not timer.is_done)

    def take_undo(self) -> bool:
        """Whether the notice offered Undo when the player acted. If so, that has now been done."""
        undo, self._undo = self._undo, None
        if undo:
            self._notices.clear()
            undo()
        return undo is not None

    def withdraw(self, text: str) -> None:
        """It is no longer true."""
        self._notices.keep(lambda notice: notice.text != text)

    def pieces(self) -> "dict[str, str]":
        return self.mode.pieces()

    def feature(self, name: str) -> "Any":
        """One that is loaded."""
        return self._features.loaded[name]

    async def load(self, name: str) -> bool:
        """Whether that feature is ready. If it is not, the player has been told why."""
        return await self._features.load(name)

    def use(self, settings: Settings) -> None:
        """Goes to the player's own game under these settings. The one before is set aside."""
        self.saves.put("settings", dict(settings.pairs()))
        self._seating.follow(settings, lambda: self._seat(settings))

    async def seated(self) -> None:
        """Waits until the opponent that was last chosen has been downloaded."""
        await self._seating.wait()

    def show(self, mode: Mode) -> None:
        """Goes to its screen, and gives it the board."""
        self.navigation.show(mode)

    async def open_place(self, address: Address) -> bool:
        """Hands an address to the feature that it belongs to. False if that could not be loaded."""
        screen = address.word("screen")
        owners = [VIEWS.get(screen + "/" + address.word("view"), "")]
        owners += [LINKS[name] for name in sorted(address.fragment) if name in LINKS]
        owners.append(SCREENS.get(screen, SCREENS["play"])[1])
        for owner in [owner for owner in owners if owner][:1]:
            if not await self._features.load(owner):
                return False
            self.feature(owner).open_link(address)
        return True

    def go_to_board(self, control: str = "") -> None:
        """With the focus on a control, or else on a square that can be played."""
        self.emit(Focus(control or (self.mode.match.legal_moves() + [0])[0]))

    async def on_visit(self, screen: str) -> None:
        self.navigation.visit(screen)
        await self._load_screen()

    async def on_back(self) -> None:
        self.navigation.back()
        await self._load_screen()

    def on_dismiss(self) -> None:
        self._notices.clear()

    def on_undo(self) -> None:
        self.take_undo()

    def on_try_again(self) -> None:
        """With a download that has failed, `handle` repeats what asked for it instead."""

    def on_reload(self) -> None:
        self.emit(Reload())

    async def on_saves_changed(self) -> None:
        """In another tab. Every event starts from the saves, so there is little to do."""
        self.scores.check_visit()
        if self.saves.text(IMPORTING):
            await self.load("backup")  # in case that tab is killed half-way

    def _dispatch(self, event: Event) -> None:
        if isinstance(event, Signal):
            self.start(self._deliver(event))
        elif isinstance(event, Answer):
            event.request.settle(event.value, event.error)
        elif isinstance(event, WorkerProgress):
            event.worker.started = event.started
            self._workers.add(event.worker)
        elif isinstance(event, Open):
            self._opening.cancel()
            self._opening.follow(event, lambda: self._open(event.address))
        else:
            raise TypeError(event)

    async def _deliver(self, signal: Signal) -> None:
        owner, _dot, name = signal.name.rpartition(".")
        if owner not in ("", "mode"):
            self._features.add_built_in()
            is_wanted = isinstance(signal, Action) or owner in self._features.loaded
            if not (is_wanted and await self._features.load(owner)):
                return
        target = self.mode if owner == "mode" else self.feature(owner) if owner else self
        handler = handler_of(target, name)
        if owner == "mode" and not handler:
            return  # from a control of the mode before, such as a field that lost the focus
        work = handler(*signal.values)
        if work is not None:
            await work

    def _follow(self) -> None:
        self.mode.follow()
        for feature in self._features.in_order:
            feature.follow()
        if not self._opening.is_running:
            self.navigation.follow()
        self._notices.drop_stale()

    async def _open(self, text: str) -> None:
        address = Address(text if len(text) <= MAX_LENGTH else "", self.device.pairs)
        if address.text != text:
            self.notify(_("That link is too long: the limit is {n} characters.", n=MAX_LENGTH))
        screen = address.word("screen") if address.word("screen") in SCREENS else "play"
        if self.navigation.arrive(text, screen):
            return
        # The query of a link, or of a view, describes its own game and not the player's.
        is_link = any(name in LINKS for name in address.fragment)
        is_own = not is_link and screen + "/" + address.word("view") not in VIEWS
        is_asked_for = is_own and any(name in address.query for name in SETTING_NAMES)
        if not self.is_ready:
            self.start(self._features.finish_starting())
            if self.device.language != self.device.wanted_language:
                self.notify(_("Your language could not be downloaded, so this is in English."))
        if is_asked_for or not self.is_ready:
            self.use(Settings(address.query if is_asked_for else self.saves.get("settings")))
        if self.home.settings.opponent.feature:
            await self._features.load(self.home.settings.opponent.feature)
        is_opened = await self.open_place(address)
        if not is_opened:
            self.navigation.leave_address()
        self.is_ready = True
        if is_link or is_opened:  # a bad link leaves the player on the screen that it named
            self.start(self._load_screen())

    async def _seat(self, settings: Settings) -> None:
        name = settings.opponent.feature
        if name and name not in self._features.loaded:
            self._go_home(Mode(self, settings))
            if not await self._features.load(name):
                settings = settings.changed(opponent="")
        self._go_home(settings.opponent.mode(self, settings))
        settings.opponent.prepare(self, settings)

    def _go_home(self, mode: Mode) -> None:
        """On a screen with no board, the player stays where they are."""
        has_board, was_on_show = self.navigation.has_board, self.mode is self.home
        if mode is not self.home:
            self.home.job.cancel()
        self.home, self.mode = mode, mode if was_on_show else self.mode
        if has_board:
            self.show(mode)

    async def _load_screen(self) -> None:
        name = SCREENS[self.navigation.screen][1]
        if name:
            await self._features.load(name)


async def _pause(seconds: float) -> None:
    await Sleep(seconds)
