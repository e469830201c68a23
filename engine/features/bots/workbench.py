"""Where a bot is written. Its parts check it, teach, add others and hand it in."""

from engine.app.address import query_of
from engine.app.effects import Confirm
from engine.app.screen import Screen
from engine.bots.checks import checks_of
from engine.bots.forfeit import MAX_SOURCE
from engine.features.bots.checker import Checker
from engine.features.bots.hand_in import HandIn
from engine.features.bots.mending import Mending
from engine.features.bots.new_bots import NewBots
from engine.features.bots.on_board import BotGame
from engine.features.bots.steps import STEPS
from engine.features.bots.store import MAX_NAME, STARTERS, starter
from engine.features.bots.tutorial import Tutorial
from engine.features.chooser import choose_game, game_button
from engine.names import shortening
from engine.rules.catalog import DEFAULT_GAME, game_from_key, make_game
from engine.rules.match import Match
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.features.bots.feature import Bots
    from engine.features.bots.store import SavedBot
    from engine.rules.game import Game


class Workbench(Screen):
    section, view = "lab", "bots"
    parts: "tuple[Checker, NewBots, HandIn, Tutorial]"

    def __init__(self, bots: "Bots") -> None:
        super().__init__(bots.app)
        self.title, self.key, self.chosen_game = _("Your bots"), "", make_game(DEFAULT_GAME)
        self._bots, self._store = bots, bots.store
        self._seen = self._store.get("")  # the open bot, as it last was in the saves
        self._is_told = False  # that another tab has deleted it
        self._mending = Mending(bots.app, self, self.on_edit)
        self.checker, self.hand_in = Checker(self, bots.sandboxes), HandIn(self, bots.store)
        self._new_bots, self.tutorial = NewBots(self, bots.store), Tutorial(self)
        self.parts = (self.checker, self._new_bots, self.hand_in, self.tutorial)

    @property
    def bot(self) -> "SavedBot":
        return self._seen if self._is_deleted else self._store.get(self.key)

    @property
    def game(self) -> "Game":
        assignment = self.bot.assignment
        return assignment.game if assignment else self.chosen_game

    @property
    def counted(self) -> "list[str]":
        """The keys of the checks that count."""
        assignment = self.bot.assignment
        return assignment.counted if assignment else checks_of(self.chosen_game)

    @property
    def _is_deleted(self) -> bool:
        """By another tab. It stays open here, since the player may be typing in it."""
        is_open = self._seen.exists and self._seen.key == self.key
        return is_open and not self._store.get(self.key).exists

    def open(self, key: str = "", parent: "Screen | None" = None) -> None:
        if not self._store.keys():
            self._store.add(_("My bot"), starter(STARTERS[0][0]))
        if key not in ("", self.key):
            self.checker.job.cancel()
        self.key, self.parent = key or ("" if self._is_deleted else self.key), parent
        self.app.show(self)

    def address(self) -> str:
        pairs = self.place() + [("bot", self.key)]
        if self.chosen_game.key != DEFAULT_GAME:
            pairs.append(("of", self.chosen_game.key))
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
        bot = self.bot
        bots = self._store.all() + ([bot] if self._is_deleted else [])
        is_unsaved, is_teaching = bot.is_unsaved or self._is_deleted, self.tutorial.is_open(bot)
        assignment = bot.assignment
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
            "has_guide": is_teaching or bool(assignment),
            "offers_tutorial": not is_teaching,
            "line": self.checker.blamed_line or self._bots.blamed_line(bot),
            "game": game_button(self.game),
            "is_game_set": bool(assignment),
            "audit": _("Stop") if self.checker.job.is_running else _("Check it"),
            "hand_in": _("Hand in") if assignment else _("Save or hand in"),
        }
        if assignment:
            view.panels["assignment"] = {
                "title": assignment.title,
                "instructions": assignment.instructions.strip("\n"),
                "has_changed": bot.source != assignment.starter,
            }
        view.panels["strays"] = self._mending.panel()
        for part in (self.checker, self._new_bots, self.hand_in):
            part.fill(view)
        self.tutorial.fill(view, self.checker.marks)

    def work_in_hand(self) -> object:
        """It differs once the player has turned to something else."""
        app = self.app
        return app.screen, app.navigation.top, self.key, self.bot.source, self.checker.latest

    def sign(self, source: str) -> None:
        self.checker.carry_over(source)
        self.on_edit(source)

    def replace_code(self, source: str, words: str) -> None:
        """Code of the player's own is first kept as another bot, since Undo does not last."""
        app, store, bot, copy = self.app, self._store, self.bot, ""
        keys = store.keys()
        given = ["", source, starter(STARTERS[0][0])] + [step.code() for step in STEPS]
        if bot.source not in given + ([bot.assignment.starter] if bot.assignment else []):
            try:
                copy = store.keep_copy(bot)
            except ValueError as error:
                app.notify(
                    _(
                        "Your code was left, since there is no room for a copy: {cause}.",
                        cause=error,
                    )
                )
                return

        def undo() -> None:
            self.on_edit(bot.source)
            if copy and copy not in keys and store.get(copy).source == bot.source:
                store.delete(copy)

        self.on_edit(source)
        app.notify(
            words,
            _("What you had is kept as {name}.", name=store.get(copy).name) if copy else "",
            undo=undo,
            holds=lambda: app.screen is self and (self.key, self.bot.source) == (bot.key, source),
        )

    def on_pick(self, name: str, value: str) -> None:
        self.checker.job.cancel()
        self.key = value

    async def on_choose_game(self) -> None:
        await choose_game(self.app, "bot-game", self.game, self._use_game)

    def _use_game(self, key: str) -> None:
        self.checker.job.cancel()
        self.chosen_game = game_from_key(key)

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

    def on_restart(self) -> None:
        assignment = self.bot.assignment
        if assignment:
            self.replace_code(assignment.starter, _("The starter code is back."))

    async def on_delete(self) -> None:
        bot, text = (
            self.bot,
            _("Its code cannot be brought back, unless you have saved it as a file."),
        )
        if await Confirm(_("Delete {name}?", name=bot.name), text, _("Delete")):
            self.checker.job.cancel()
            self._store.delete(bot.key)
            self.key = ""
            self.app.acknowledge(_("{name} was deleted.", name=bot.name))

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
