"""The player's own game: the one that is saved, counted, and has a streak at stake.

A streak ends only by a loss, by New game after the player has moved, or by help. Each slot keeps
one game in progress, which every tab shares and nothing else deletes. The move that ends a game
takes it out of the saves as it counts it, so no tab can finish it again.
"""

from engine.app.board.ending import record_game
from engine.app.board.saved_game import HEAD_START_SECONDS, SavedGame
from engine.app.saves import scores
from engine.app.saves.fields import Fields
from engine.rules.game import MoveError
from engine.rules.match import Match
from engine.rules.notation import format_moves, parse_cells
from engine.text import _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.settings import Settings
    from engine.documents import Document

PREFIX = "games/"
LAST_GAME = "last-game"  # so that other tabs can show how it ended
STREAK_WORTH_ASKING = 3


class Play(SavedGame):
    # For an opponent with more at stake than the streak.
    items_at_stake: "tuple[str, ...]" = ()  # of the saves, which `_forfeit` may change

    def __init__(self, app: "App", settings: "Settings") -> None:
        super().__init__(app, settings)
        self._name = PREFIX + settings.slot
        self._saved = app.saves.get(self._name)
        # A game that the player has not moved in does not hold them to its side or its opening.
        is_resumed = self._resume(self._saved)
        if not (is_resumed and (self._has_begun or self._is_as_chosen(self.match, self.side))):
            self._start()
            if self.match.set_up:  # or a reload would draw another
                self._save()
        self._joined = self.game_id  # the last game that this tab did more than watch

    @property
    def at_stake(self) -> bool:
        return bool(self.side) and self._has_begun and not (self.is_practice or self.is_over)

    @property
    def is_free_to_leave(self) -> bool:
        """Whether New game costs nothing just now, even in a game that is at stake."""
        return False

    @property
    def leaving_cost(self) -> str:
        """What New game costs besides the streak, untranslated."""
        return ""

    @property
    def _has_begun(self) -> bool:
        return self.match.has_moved(self.side)

    @property
    def _tally(self) -> str:
        return self.settings.opponent.tally(self.app.saves, self.settings.slot)

    @property
    def _next_side(self) -> str:
        return self.settings.side if self.settings.opponent.is_machine else ""

    def refresh(self) -> bool:
        before, saved = self._saved, self.app.saves.get(self._name)
        if saved == before:
            return False
        self._saved, self.head_start = saved, HEAD_START_SECONDS
        shown = (self.match.key, self.side)
        was_saved = bool(before) and before.get("id", "") == self.game_id
        other, last = self._match_in(saved), self.app.saves.get(LAST_GAME)
        side, slot = self._side_in(saved), self.settings.slot
        has_ended = was_saved and (last.get("slot"), last.get("id")) == (slot, self.game_id)
        is_same = saved.get("id") == self.game_id
        if other and (is_same or saved.get("practice") or other.has_moved(side)):
            self._resume(saved)
        elif self.is_over:
            pass  # an ending stays on show until there is a game to go on with
        elif has_ended and self._joined == self.game_id:
            self._resume(last)
        elif other and self._is_as_chosen(other, side):
            self._resume(saved)
        elif was_saved:
            if has_ended and self.app.screen is self:
                self.app.notify(_("That game ended in another tab."))
            self._start()
        return (self.match.key, self.side) != shown

    def standing(self) -> str:
        if self.is_practice:
            return self.badge()
        return _("Streak {n}", n=self._streak())

    def on_new_game(self) -> None:
        is_free = self.is_free_to_leave
        question = self._question(
            _("Leaving a game that you have moved in ends your streak."), _(self.leaving_cost)
        )
        if question and not is_free:
            self.app.start(self._leave_if_agreed(question[0], question[1], self._give_up))
        elif self._has_begun and not self.is_over:
            self._give_up_with_undo(is_free)
        else:
            self.restart()

    def help_question(self) -> "tuple[str, str] | None":
        return self._question(
            _("Help makes this game practice, and ends your streak just as a new game would.")
        )

    def restart(self) -> None:
        self._start()
        self._save()
        self.app.say(_("New game."), sentence(self.status()))

    def take_help(self) -> str:
        news = "" if self.is_practice else _("This game is now practice.")
        cost = self._forfeit(for_help=True)
        self.is_practice = True
        self._save()
        return paragraph(news, cost)

    def _count(self, result: str) -> None:
        record_game(
            self.app,
            self.settings.slot,
            self.match,
            self.own_side,
            result,
            self._tally,
            for_streak=bool(self.side) and not self.is_practice,
            names=self.pair.chosen_names() if self.pair else [],
            practice=self.is_practice,
            rival=self._details().get("rival"),
        )

    def _is_as_chosen(self, match: Match, side: str) -> bool:
        return side == self._next_side and bool(match.set_up) == self.settings.has_opening

    def _extra_cost(self) -> str:
        """What help or New game would cost besides the streak."""
        return ""

    def _streak(self) -> int:
        return self.app.scores.all_time(self.settings.slot)["streak"]

    def _question(self, about_streak: str, usual_cost: str = "") -> "tuple[str, str] | None":
        """A title and a text to confirm first, if giving up this game has a high price."""
        if not self.at_stake:
            return None
        streak, extra = self._streak(), self._extra_cost()
        if streak < STREAK_WORTH_ASKING and not extra:
            return None
        if not streak:
            return _("Give up this game?"), extra
        return _("End your streak of {streak}?", streak=streak), paragraph(
            about_streak, extra or usual_cost
        )

    def _give_up(self) -> None:
        self.app.notify(self._forfeit(for_help=False))
        self.restart()

    def _give_up_with_undo(self, is_free: bool) -> None:
        game, stakes = self._saved, self._stakes()
        cost = "" if is_free else self._forfeit(for_help=False)
        self.restart()
        paid = self._stakes()

        def undo() -> None:
            self.app.saves.put_all(stakes)
            self._resume(game)
            self._save()
            self.say_resumed()

        self.offer_undo(undo, cost, lambda: self._stakes() == paid)

    def _stakes(self) -> "dict[str, Document]":
        """The items that a forfeit may change."""
        names = (scores.PREFIX + self._tally,) + self.items_at_stake
        return {name: self.app.saves.get(name) for name in names}

    def _forfeit(self, for_help: bool) -> str:
        """The game is about to be left or helped. Says what that cost."""
        streak = self.app.scores.end_streak(self.settings.slot) if self.at_stake else 0
        return _("That ended your streak of {streak}.", streak=streak) if streak else ""

    def _start(self) -> None:
        self.game_id = f"{self.app.chance.below(1 << 30):08x}"
        self.match, self.side = Match(self.settings.game), self._next_side
        self.is_practice = self.is_counted = False
        if self.settings.has_opening:
            self.match = self.app.opening_for(self)

    def _resume(self, saved: "Document") -> bool:
        match, fields = self._match_in(saved), self._fields(saved)
        if match:
            self.game_id, self.match, self.side = fields.text("id"), match, self._side_in(saved)
            self.is_practice, self.is_counted = fields.flag("practice"), fields.flag("counted")
        return match is not None

    def _match_in(self, saved: "Document") -> "Match | None":
        game, moves = self.settings.game, saved.get("moves")
        try:
            if isinstance(moves, str):
                return Match(game, parse_cells(game, moves), self._fields(saved).whole("setup"))
        except MoveError:
            pass
        if saved:
            self.app.saves.report_damage()
        return None

    def _side_in(self, saved: "Document") -> str:
        side = self._next_side
        return self._fields(saved).choice("side", ("X", "O"), side) if side else ""

    def _fields(self, saved: "Document") -> Fields:
        return Fields(saved, self.app.saves.report_damage)

    def _details(self) -> "Document":
        """What is saved of it."""
        game: "Document" = {
            "id": self.game_id,
            "moves": format_moves(self.match.game, self.match.moves),
            "side": self.own_side,
            "practice": self.is_practice,
            "counted": self.is_counted,
        }
        return dict(game, setup=self.match.set_up) if self.match.set_up else game

    def _save(self) -> None:
        match, saves, game = self.match, self.app.saves, self._details()
        if self.is_over:
            saves.put(LAST_GAME, dict(game, slot=self.settings.slot))
        self._saved = game if (match.moves or self.is_practice) and not self.is_over else {}
        self._joined, self.head_start = self.game_id, 0
        saves.put(self._name, self._saved)
