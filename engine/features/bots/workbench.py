"""Where a bot is written: its editor, its files, and its audit."""

from engine.app.address import query_of
from engine.app.effects import Confirm, Download, Focus, ScrollTo
from engine.app.screen import Screen
from engine.app.tasks import Job
from engine.app.workers import IDLE_SECONDS, Worker, WorkerError
from engine.bots.coding import declaring_utf8
from engine.bots.forfeit import MAX_SOURCE
from engine.features.bots.auditing import Auditing, fault_panel
from engine.features.bots.mending import Mending
from engine.features.bots.on_board import BotGame, Loss
from engine.features.bots.source_file import read_source
from engine.features.bots.store import MAX_NAME, STARTERS, starter
from engine.features.lab import file_name
from engine.names import clean_name, shortening
from engine.players import LEARNT_GAMES
from engine.rules.catalog import all_games, game_from_key, make_game
from engine.rules.match import Match
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.features.bots.feature import Bots
    from engine.features.bots.store import SavedBot


class Workbench(Screen):
    section, view = "lab", "bots"

    def __init__(self, bots: "Bots") -> None:
        super().__init__(bots.app)
        self.title, self.key, self.game = _("Your bots"), "", make_game("classic")
        self._bots, self._store = bots, bots.store
        self._seen = self._store.get("")  # the open bot, as it last was in the saves
        self._is_told = False  # that another tab has deleted it
        self.auditing = Job(bots.app.start)  # which goes on while the player is elsewhere
        self._reader = Worker(bots.app.emit, "", IDLE_SECONDS)
        self._opening: "list[str]" = []  # words for each file that waits for the reader
        self._mending = Mending(bots.app, self, self.on_edit)
        self._audits: "dict[str, Auditing]" = {}  # the last of each bot that came to an end
        self._running: "Auditing | None" = None

    @property
    def bot(self) -> "SavedBot":
        return self._seen if self._is_deleted else self._store.get(self.key)

    @property
    def _is_deleted(self) -> bool:
        """By another tab. It stays open here, since the player may be typing in it."""
        is_open = self._seen.exists and self._seen.key == self.key
        return is_open and not self._store.get(self.key).exists

    def open(self, key: str = "") -> None:
        if not self._store.keys():
            self._store.add(_("My bot"), starter(STARTERS[0][0]))
        self.key = key or ("" if self._is_deleted else self.key)
        self.app.show(self)

    def address(self) -> str:
        pairs = self.place() + [("bot", self.key)]
        if self.game.key != "classic":
            pairs.append(("of", self.game.key))
        return query_of(pairs)

    def follow(self) -> None:
        keys, is_deleted = self._store.keys(), self._is_deleted
        if is_deleted and not self._is_told:
            self.app.notify(
                _("Another tab has deleted {name}. Change it here to keep it.", name=self.bot.name),
                holds=lambda: self.app.screen is self and self._is_deleted,
                lasts=True,
            )
        elif not is_deleted and self.key not in keys:
            self.key = keys[-1] if keys else ""
        self._seen, self._is_told = self.bot, is_deleted
        self._mending.follow()

    def fill(self, view: "View") -> None:
        bot, audit = (
            self.bot,
            self._running if self.auditing.is_running else self._audits.get(self.key),
        )
        is_stale = bool(audit and audit.bot.source != bot.source)
        fault = audit.fault if audit else None
        bots = self._store.all() + ([bot] if self._is_deleted else [])
        is_unsaved = bot.is_unsaved or self._is_deleted
        view.panels["workbench"] = {
            "bots": [{"value": each.key, "label": each.name} for each in bots],
            "key": bot.key,
            "name": bot.typed_name,
            "shortening": shortening(bot.typed_name, MAX_NAME),
            "source": bot.source,
            "is_saved": not is_unsaved,
            "is_unsaved": is_unsaved,
            "limit": MAX_SOURCE,
            "has_bot": bot.exists,
            "line": fault[0].line if fault and not is_stale else self._bots.blamed_line(bot),
            "games": [{"value": game.key, "label": game.title()} for game in all_games()],
            "game": self.game.key,
            "starters": [{"value": name, "label": _(label)} for name, label in STARTERS],
            "audit": _("Stop") if self.auditing.is_running else _("Audit it"),
            "output": audit.printout.shown() if audit else "",
        }
        if self._opening:
            view.panels["bot-opening"] = {"words": self._opening[0], "share": self._reader.started}
        view.panels["strays"] = self._mending.panel()
        if audit:
            view.panels["findings"] = audit.panel(is_stale)
        if fault:
            view.panels["audit-fault"] = fault_panel(self.game, *fault)

    def on_pick(self, name: str, value: str) -> None:
        if name == "bot":
            self.auditing.cancel()
            self.key = value
        else:
            self.game = game_from_key(value)

    def on_edit(self, source: str) -> None:
        was_safe = not self._store.is_at_risk()
        self._change(source=source)
        if was_safe and self._store.is_at_risk():
            self.app.say(_("This bot is not saved."))

    def on_paste(self, source: str, span: str) -> None:
        """`span` is where the pasted text now lies, in bytes, such as `4-20`."""
        self.on_edit(source)
        self._mending.mend(*map(int, span.split("-")))

    def on_mend(self) -> None:
        self._mending.mend()

    def on_overflow(self) -> None:
        self.app.notify(_("A bot can be {n} characters long at most.", n=MAX_SOURCE))

    def on_rename(self, name: str) -> None:
        if not shortening(self.bot.typed_name, MAX_NAME):
            self.app.say(shortening(name, MAX_NAME))
        self._change(name=name[: 4 * MAX_NAME])

    def on_add(self, name: str) -> None:
        label = _(dict(STARTERS)[name])
        key = self._add(label, starter(name))
        if key:
            self._open_new(key, label)

    async def on_import(self, file: object) -> None:
        """The worker may take seconds. A player who has turned to other work is left at that."""
        before, words = self._work_in_hand(), ""

        def waits(name: str) -> None:
            nonlocal words
            words = _("Opening {name}…", name=clean_name(name, 2 * MAX_NAME))
            self._opening.append(words)
            self.app.say(words)
            self.app.emit(ScrollTo("bot-opening"))

        try:
            name, source = await read_source(file, self._reader, waits)
        except (ValueError, WorkerError) as error:
            self.app.notify(_("That file was not opened: {cause}.", cause=error))
            return
        finally:
            if words:
                self._opening.remove(words)
        name = name.rpartition(".")[0] or name
        is_waited_for = self._work_in_hand() == before
        key = self._add(name, source)
        if key and is_waited_for:
            self._open_new(key, name, focus_from="new-bots" if words else "")
            self._mending.mend()
        elif key:
            self.app.acknowledge(
                _("{name} is now among your bots.", name=self._store.get(key).name)
            )

    def on_export(self) -> None:
        name = file_name(self.bot.name, "py")
        self.app.emit(Download(name, [declaring_utf8(self.bot.source)], "text/x-python"))
        self._store.note_copied(self.key)
        self.app.acknowledge(_("Saved as {name}.", name=name))

    async def on_delete(self) -> None:
        bot, text = (
            self.bot,
            _("Its code cannot be brought back, unless you have saved it as a file."),
        )
        if await Confirm(_("Delete {name}?", name=bot.name), text, _("Delete")):
            self.auditing.cancel()
            self._store.delete(bot.key)
            self.key = ""
            self.app.acknowledge(_("{name} was deleted.", name=bot.name))

    def on_audit(self) -> None:
        if self.auditing.is_running:
            self.auditing.cancel()
            self.app.say(_("Stopped."))
            return
        game = self.game if self.game.key in LEARNT_GAMES else make_game("classic")
        if game is not self.game:
            text = N_("{game} cannot be audited, so the bot is audited on Classic instead.")
            self.app.acknowledge(_(text, game=self.game.title()))
        audit = self._running = Auditing(self.bot, game)
        self.auditing.follow(audit, lambda: self._run(audit))

    def on_watch(self, seat: str) -> None:
        audit = self._audits.get(self.key)
        if audit and audit.findings:
            Loss(self, audit.findings.lines[seat][0], seat).open()

    def on_play(self) -> None:
        left, game = self._bots.game, BotGame(self._bots, Match(self.game), "X")
        game.open()
        game.on_run()
        if left and left.is_under_way and self._store.get(left.bot.key).exists:
            game.offer_undo(lambda: left.take_over_from(game))

    def _change(self, **changes: str) -> None:
        bot = self.bot
        if self._is_deleted:
            self._store.bring_back(bot)
            self.app.notify(
                _("Another tab had deleted {name}. Your change has kept it.", name=bot.name),
                holds=lambda: self.app.screen is self and self.key == bot.key,
                lasts=True,
            )
        self._store.change(bot.key, **changes)

    async def _run(self, audit: Auditing) -> None:
        self.app.say(_("Auditing…"))
        self.app.emit(ScrollTo("findings"))
        await audit.run(self.app, self._bots.sandboxes)
        self._audits[audit.bot.key] = audit
        if self.app.screen is self:
            self.app.emit(ScrollTo("findings"))

    def _work_in_hand(self) -> object:
        return self.app.screen, self.app.navigation.top, self.key, self.bot.source, self._running

    def _add(self, name: str, source: str) -> str:
        """Its key, if there was room."""
        try:
            return self._store.add(name, source)
        except ValueError as error:
            self.app.notify(_("There is no room for another bot: {cause}.", cause=error))
            return ""

    def _open_new(self, key: str, name: str, focus_from: str = "") -> None:
        self.key = key
        self.auditing.cancel()
        tell = self.app.acknowledge if focus_from else self.app.say  # the editor may be out of view
        tell(_("{name} is open. It has not been run.", name=self.bot.name))
        if not self.bot.name.startswith(clean_name(name, 2 * MAX_NAME)):
            self.app.acknowledge(
                shortening(name, MAX_NAME) or _("It is named “{name}”.", name=self.bot.name)
            )
        self.app.emit(Focus("bot-list", within=focus_from))
