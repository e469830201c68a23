"""The whole product without its page: `handle` takes an event, and `view` says what to show."""

from engine.app.address import MAX_LENGTH, Address
from engine.app.board.ending import ending_of
from engine.app.board.help import HasHelp
from engine.app.board.layout import is_large
from engine.app.board.screen import BoardScreen
from engine.app.board.speech import countdown
from engine.app.effects import Focus, Reload, Say, ScrollTo, Sleep
from engine.app.events import Action, Answer, Event, Open, Place, Signal, Touch
from engine.app.feature import Features, handler_of
from engine.app.manifest import IMPORTING, LINKS, SECTIONS, VIEWS
from engine.app.navigation import Navigation
from engine.app.notices import BRIEF_SECONDS, Notice, Notices
from engine.app.saves.database import RecordStore
from engine.app.saves.items import Saves
from engine.app.saves.scores import Scores
from engine.app.settings import SETTING_NAMES, Settings, no_matched
from engine.app.tasks import Effect, Job, Task
from engine.app.view import View
from engine.app.workers import Worker, WorkerProgress
from engine.chance import Chance
from engine.players.levels import MATCHED
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from engine.app.device import Device
    from engine.app.screen import Screen
    from engine.app.tasks import Work
    from engine.rules.match import Match


class App:
    def __init__(self, device: "Device") -> None:
        self.device = device
        self.chance = Chance(device.seed)
        self.saves = Saves(device.store)
        self.scores = Scores(self.saves)
        self.records = RecordStore()
        self.search = Worker(self.emit)
        self.home = BoardScreen(self, Settings())  # the player's own game
        self.screen: "Screen" = self.home  # on show, or behind the top of a section
        self.navigation = Navigation(self)
        self.is_ready = False
        self.last_action: "Event | None" = None  # the player's latest action, or address
        self._notices = Notices()
        self._undo: "Callable[[], object] | None" = None  # as the last action found it
        self.features = Features(self)
        self._workers: "set[Worker]" = set()
        self._choosing, self._opening = Job(self.start), Job(self.start)
        self._effects: "list[Effect]" = []

    def handle(self, event: Event) -> "list[Effect]":
        self.saves.refresh()
        if self.screen is not self.home:
            self.home.refresh()
        has_changed = self.screen is self.board and self.board.refresh()
        if has_changed:
            self.board.job.cancel()
        if isinstance(event, Signal) and event.name == "try_again":
            event = self.features.failed_action or event
        if isinstance(event, Touch) and is_large(self.board.match.game):
            event = self._meaning_of(event)
        if isinstance(event, (Action, Open)):
            self._notices.drop_stale()  # another tab may have overtaken an offer of Undo
            self._undo, self.last_action = self._notices.undo, event
            self.features.failed_action = None
            self._notices.keep(lambda notice: notice.lasts)
        is_risky = isinstance(event, Place) or (isinstance(event, Action) and self.board.at_stake)
        if has_changed and is_risky:  # the player acted on a board that was out of date
            self.notify(_("This game has moved on in another tab."))
        else:
            self._dispatch(event)
        self._follow()
        effects, self._effects = self._effects, []
        return effects

    def view(self) -> View:
        board, has_help = self.board, isinstance(self.board, HasHelp)
        view = View(board)
        self.screen.fill(view)
        for feature in self.features.in_order:
            feature.fill(view)
        awaits_search = has_help and not board.match.game.is_small and self.search.started < 1
        badges = (board.badge(), countdown(board.match))
        view.panels["navigation"] = self.navigation.panel()
        view.panels["play"] = {
            "badge": " · ".join([text for text in badges if text]),
            "notice": self._notices.text,
            "can_undo": self._notices.undo is not None,
            "can_try_again": self.features.failed_action is not None,
            "is_loading": self.features.is_downloading,
            "has_new_game": self.navigation.section == "play" or bool(ending_of(board)),
            "has_tools": board.has_tools,
            "has_no_help": not has_help,
            "search_started": self.search.started if awaits_search else 0,
            "storage_problem": _(self.saves.problem),  # last, since reading may find one
        }
        return view

    # What screens and features work with.

    @property
    def board(self) -> BoardScreen:
        """The screen on show if it has a board, and otherwise the player's own game."""
        return self.screen if isinstance(self.screen, BoardScreen) else self.home

    @property
    def is_downloading(self) -> bool:
        """Something that the player may be waiting for."""
        is_starting = any(0 < worker.started < 1 for worker in self._workers)
        return is_starting or self.features.is_downloading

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
        """Takes away the notice with that text, if it is on show."""
        self._notices.keep(lambda notice: notice.text != text)

    async def load(self, name: str, quietly: bool = False) -> "Any":
        """A feature that is only sometimes needed, or None. The player has then been told why,
        unless it was loaded `quietly`."""
        return await self.features.load(name, quietly)

    async def load_module(self, name: str, quietly: bool = False) -> bool:
        """The same for a game's `tablebase` or `search_tree`. True if it can now be imported."""
        await self.features.load(name, quietly)
        return self.has_module(name)

    def has_module(self, name: str) -> bool:
        return self.features.has_module(name)

    def use(self, settings: Settings) -> None:
        """Goes to the player's own game under these settings. The one before is set aside."""
        self.saves.put("settings", dict(settings.pairs()))
        self._choosing.follow(settings, lambda: self._open_own_game(settings))

    async def opponent_loaded(self) -> None:
        """Waits until the opponent that was last chosen has been downloaded."""
        await self._choosing.wait()

    def opening_for(self, board: BoardScreen) -> "Match":
        """For the player's own game, under settings that have one."""
        openings: "Any" = self.features.loaded["openings"]
        match: "Match" = openings.next_for(board)
        return match

    def show(self, screen: "Screen") -> None:
        self.navigation.show(screen)

    @property
    def is_opening(self) -> bool:
        """An address, whose screen may still be downloading."""
        return self._opening.is_running

    async def open_place(self, address: Address) -> bool:
        """Hands an address to the feature that it belongs to. False if that could not be loaded."""
        section = address.word("screen")
        owners = [VIEWS.get(section + "/" + address.word("view"), "")]
        owners += [LINKS[name] for name in sorted(address.fragment) if name in LINKS]
        owners.append(SECTIONS.get(section, SECTIONS["play"])[1])
        for owner in [owner for owner in owners if owner][:1]:
            feature = await self.load(owner)
            if not feature:
                return False
            feature.open_link(address)
        return True

    def go_to_board(self, control: str = "") -> None:
        """With the focus on a control, or else on a square that can be played."""
        moves = self.board.match.legal_moves() or [0]
        self.emit(
            Focus(control or moves[len(moves) // 2 if is_large(self.board.match.game) else 0])
        )

    async def on_visit(self, section: str) -> None:
        self.navigation.visit(section)
        await self._load_section()

    async def on_back(self) -> None:
        self.navigation.back()
        await self._load_section()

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

    def _meaning_of(self, touch: Touch) -> Event:
        """Until the part that aims has come, a touch can only ask for it."""
        feature: "Any" = self.features.loaded.get("large_board")
        return feature.meaning_of(touch) if feature else Action("large_board.tap", touch.cell)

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
        target: object = self.screen if owner == "screen" else self
        if owner not in ("", "screen"):
            self.features.add_built_in()
            is_wanted = isinstance(signal, Action) or owner in self.features.loaded
            target = await self.load(owner) if is_wanted else None
        handler = handler_of(target, name)
        if not target or (owner == "screen" and not handler):
            return  # such as from a field of the screen before, as it loses the focus
        work = handler(*signal.values)
        if work is not None:
            await work

    def _follow(self) -> None:
        self.screen.follow()
        for feature in self.features.in_order:
            feature.follow()
        if not self.is_opening:
            self.navigation.follow()
        self._notices.drop_stale()

    async def _open(self, text: str) -> None:
        address = Address(text if len(text) <= MAX_LENGTH else "", self.device.pairs)
        if address.text != text:
            self.notify(_("That link is too long: the limit is {n} characters.", n=MAX_LENGTH))
        section = address.word("screen") if address.word("screen") in SECTIONS else "play"
        if self.navigation.arrive(text, section):
            return
        # The query of a link, or of a view, describes its own game and not the player's.
        is_link = any(name in LINKS for name in address.fragment)
        is_own = not is_link and section + "/" + address.word("view") not in VIEWS
        is_asked_for = is_own and any(name in address.query for name in SETTING_NAMES)
        if not self.is_ready:
            self.start(self.features.finish_starting())
            if self.device.language != self.device.wanted_language:
                self.notify(_("Your language could not be downloaded, so this is in English."))
        if is_asked_for or not self.is_ready:
            self.use(Settings(address.query if is_asked_for else self.saves.get("settings")))
            if address.word("level") == MATCHED and Settings(address.query).level != MATCHED:
                self.notify(no_matched())
        if self.home.settings.feature:
            await self.load(self.home.settings.feature)
        is_opened = await self.open_place(address)
        if not is_opened:
            self.navigation.leave_address()
        self.is_ready = True
        if is_link or is_opened:  # a bad link leaves the player in the section that it named
            self.start(self._load_section())

    async def _open_own_game(self, settings: Settings) -> None:
        name = settings.feature
        if name and name not in self.features.loaded:
            self._go_home(BoardScreen(self, settings))
            if not await self.load(name):
                opponent = "" if settings.opponent.feature else settings.opponent.name
                settings = settings.changed(opponent=opponent, opening="")
        self._go_home(settings.opponent.own_game(self, settings))
        settings.opponent.prepare(self, settings)

    def _go_home(self, game: BoardScreen) -> None:
        """Where no board is on show, the player stays where they are."""
        has_board = self.navigation.has_board
        if game is not self.home:
            self.home.job.cancel()
        if self.screen is self.home:
            self.screen = game
        self.home = game
        if has_board:
            self.show(game)

    async def _load_section(self) -> None:
        name = SECTIONS[self.navigation.section][1]
        if name:
            await self.load(name)


async def _pause(seconds: float) -> None:
    await Sleep(seconds)
