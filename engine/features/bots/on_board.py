"""A bot on the board: a game against it, and the replay of one that it loses."""

from engine.app.board.help import HasHelp
from engine.app.board.links import link_to
from engine.app.board.local_game import LocalGame
from engine.app.board.replay import Replay
from engine.app.board.screen import outcome_of
from engine.app.board.speech import describe_move
from engine.app.effects import Focus
from engine.app.settings import game_pairs
from engine.bots.forfeit import Forfeit
from engine.features.bots.blame import cause_of, code_of
from engine.features.bots.printout import Printout
from engine.features.bots.rival import Rival
from engine.players.perfect import value
from engine.rules.game import other_side
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.text import _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.screen import Screen
    from engine.app.view import View
    from engine.features.bots.feature import Bots
    from engine.features.bots.workbench import Workbench

_SEEDS = 10**8  # as many as an address can hold


class BotGame(LocalGame, HasHelp):
    """Practice. Opened by its address, it waits for Run."""

    section, view, is_practice = "lab", "bot", True

    def __init__(self, bots: "Bots", match: Match, side: str, seed: int = -1) -> None:
        settings = bots.app.home.settings.changed(opponent="computer", side=side)
        super().__init__(bots.app, settings.with_game(match.game), match)
        self.parent, self.side, self.bot = bots.workbench, side, bots.workbench.bot
        self.rival = self.bot.name
        self.title = self.rival + " · " + match.game.title()
        self.forfeit: "Forfeit | None" = None
        self._bots, self._printout = bots, Printout()
        self._player: "Rival | None" = None
        self._seed = self.app.chance.below(_SEEDS) if seed < 0 else seed

    @property
    def result(self) -> "str | None":
        return self.side if self.forfeit else self.match.result

    @property
    def outcome(self) -> str:
        """A fault in the player's own bot is nothing to celebrate."""
        return "loss" if self.forfeit else outcome_of(self.result, self.side)

    @property
    def machine_to_move(self) -> bool:
        return bool(self._player) and not self.is_over and self.match.turn != self.side

    @property
    def is_locked(self) -> bool:
        return self.is_over or self.machine_to_move or not self._player

    @property
    def is_under_way(self) -> bool:
        return self.match.has_moved(self.side) and not self.is_over

    def open(self) -> None:
        self.app.show(self)
        self.app.emit(Focus("run-bot"))

    def take_over_from(self, other: "BotGame") -> None:
        other.close()
        self._bots.workbench.key, self._bots.workbench.chosen_game = self.bot.key, self.match.game
        self.app.show(self)
        self.say_resumed()
        self.app.go_to_board()

    def close(self) -> None:
        if self._player:
            self._player.close()

    def address(self) -> str:
        place = self.place() + [("bot", self.bot.key)]
        own = [("side", self.side), ("seed", str(self._seed))]
        return link_to(self.match, place + game_pairs(self.match.game) + own)

    def status(self) -> str:
        if self.forfeit:
            return self.verdict()
        return super().status() if self._player or self.is_over else _("Not running")

    def verdict(self) -> str:
        return _("{name} forfeits", name=self.rival) if self.forfeit else super().verdict()

    def why_over(self) -> str:
        if not self.forfeit:
            return super().why_over()
        has_strayed = self._player and self._player.has_strayed(self.match, self._seed)
        doubt = _("Asked again, it chose other moves than those on the board.")
        return paragraph(sentence(cause_of(self.forfeit)), doubt if has_strayed else "")

    def badge(self) -> str:
        return ""

    def again(self) -> str:
        return _("Change sides") if self._player else _("Run")

    def play_again(self) -> None:
        self._start_game(other_side(self.side) if self._player else self.side)
        self.on_run()

    def onward(self) -> str:
        return _("Edit it")

    def go_onward(self) -> None:
        self.app.navigation.back()

    def go_to(self, match: Match) -> None:
        self.match, self.forfeit = match, None
        if match.result and self._player:
            self._player.tell(match, other_side(self.side), self._seed)

    def fill(self, view: "View") -> None:
        super().fill(view)
        view.panels["bot-game"] = {
            "is_waiting": not (self._player or self.is_over),
            "can_swap": bool(self._player)
            and not self.match.has_moved(self.side)
            and not self.is_over,
            "swap": _("Let it start") if self.side == "X" else _("Go first"),
            "code": code_of(self.forfeit),
            "output": self._printout.shown(),
        }

    def on_run(self) -> None:
        self.job.cancel()
        saved = self._bots.store.get(self.bot.key)
        if not self._player or (saved.exists and saved.source != self.bot.source):
            self.close()  # otherwise one that learns goes on from the last game
            self.bot = saved if saved.exists else self.bot
            self._player = Rival(self._bots, self.bot, self.match.game, self._print)
        self.app.say(sentence(self.title), sentence(self.status()))
        self.app.go_to_board()

    def on_swap(self) -> None:
        self.play_again()

    def on_new_game(self) -> None:
        left, side, seed, printout = self.match, self.side, self._seed, self._printout
        is_under_way = self.is_under_way

        def resume() -> None:
            self.side, self.settings = side, self.settings.changed(side=side)
            self._seed, self._printout = seed, printout
            self.go_to(left)

        self._start_game(side)
        self.app.say(_("New game."), sentence(self.status()))
        if is_under_way:
            self.offer_undo(resume)

    def on_place(self, cell: int) -> None:
        if self._player or self.is_over:
            super().on_place(cell)
        else:
            self.app.notify(_("Press Run to start the bot."))

    def _print(self, text: str) -> None:
        self._printout.add(text)

    def _start_game(self, side: str) -> None:
        if self._player:
            self._player.leave(self.match, other_side(self.side), self._seed)
        self.side, self.settings = side, self.settings.changed(side=side)
        self._seed, self._printout = self.app.chance.below(_SEEDS), Printout()
        self.go_to(Match(self.match.game))

    async def _machine_move(self) -> int:
        assert self._player
        return await self._player.move(self.match, other_side(self.side), self._seed)

    async def _machine_turn(self) -> None:
        try:
            await super()._machine_turn()
        except Forfeit as forfeit:
            self.forfeit = forfeit
            self.app.say(sentence(self.status()), self.why_over())


class LostGame(Replay):
    """A game that the bot of that name loses from `seat`."""

    section = "lab"

    def __init__(self, parent: "Screen", name: str, line: Match, seat: str) -> None:
        settings = parent.app.home.settings.changed(opponent="computer")
        super().__init__(parent.app, settings.with_game(line.game), line.moves)
        self.parent, self.side = parent, other_side(seat)
        self.title = _("How {name} loses", name=name)
        self.words = _("It is {piece}.", piece=self.pieces()[seat])
        self.app.start(self._add_mistake(line, seat))

    async def _add_mistake(self, line: Match, seat: str) -> None:
        if await self.app.load_module(line.game.tablebase, quietly=True):
            self.words = paragraph(self.words, _mistake(line, seat))

    def ending(self) -> str:
        return _("The bot loses")

    def last_move_aloud(self) -> str:
        return describe_move(self.match, self.pieces())


class Loss(LostGame):
    """Of one of the player's own bots."""

    view = "loss"

    def __init__(self, workbench: "Workbench", line: Match, seat: str) -> None:
        super().__init__(workbench, workbench.bot.name, line, seat)
        self._line, self._bot = line, workbench.bot

    def open(self) -> None:
        self.app.show(self)
        self.app.say(self.words)
        self.app.emit(Focus("replay-loss"))

    def address(self) -> str:
        place = self.place() + [("bot", self._bot.key)]
        return link_to(self._line, place + game_pairs(self._line.game) + [("side", self.side)])

    def fill(self, view: "View") -> None:
        super().fill(view)
        view.panels["bot-loss"] = {"words": self.words}


def _mistake(line: Match, seat: str) -> str:
    """Its first move after which the other side could force a win."""
    game = line.game
    for count in range("XO".index(seat), len(line.moves), 2) if game.is_small else []:
        if value(game, line.first(count + 1).position) > 0:
            square = cell_name(game, line.moves[count])
            return _("It goes wrong at move {n}, {square}.", n=count + 1, square=square)
    return ""
