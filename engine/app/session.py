"""The game on this device, against a machine or a friend: turns, scoring and resuming.

Each slot (a game and a level) keeps its own game in progress, so opening a bookmark with other
settings sets a game aside rather than ending it. It is still waiting there, so it is no escape.
"""

from engine.app.match import Match
from engine.app.pieces import saved_pieces
from engine.app.saves import Saves
from engine.app.scores import Scores, outcome_for
from engine.app.settings import SETTING_NAMES, Settings
from engine.app.speech import describe_move, result_line, sentence
from engine.app.table import Table, View
from engine.rules.game import DRAW, IllegalMove, MoveError
from engine.rules.notation import format_moves, parse_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app import Effects


def opening_settings(query: "dict[str, str]", saves: Saves) -> Settings:
    """The settings that an address asks for, or the last ones used if it asks for none."""
    if any(name in query for name in SETTING_NAMES):
        return Settings(query)
    settings = Settings(saves.section("settings"))
    # Should the two disagree, the game in progress is right: nobody asked to change sides.
    game = saves.section("games").get(settings.slot)
    if settings.against_machine and isinstance(game, dict) and game.get("side") in ("X", "O"):
        return settings.changed("side", game["side"])
    return settings


class Session(Table):
    settings: Settings
    match: Match
    practice: bool  # helped by undo, a hint or values
    _counted: bool  # already in the tally, so that an undone ending is not counted again

    def __init__(self, settings: Settings, saves: Saves) -> None:
        self.saves = saves
        self.scores = Scores(saves)
        self._open(settings)

    @property
    def at_stake(self) -> bool:
        """Whether leaving this game, or taking help, would end the streak."""
        return (
            self.settings.against_machine
            and not (self.practice or self.match.result)
            and self.match.has_moved(self.settings.side)
        )

    def view(self) -> View:
        view = View(self.match, self._status(), locked=self.awaited_reply() is not None)
        view.badge = "Practice" if self.practice else ""
        view.side = self.settings.side if self.settings.against_machine else ""
        return view

    def awaited_reply(self) -> "tuple[Settings, Match] | None":
        match, settings = self.match, self.settings
        waiting = settings.against_machine and not match.result and match.turn != settings.side
        return (settings, match) if waiting else None

    def place(self, cell: int) -> "Effects":
        if self.awaited_reply():
            return [("say", "Wait for the computer's move.")]
        if self.match.result:
            return [("notice", "The game is over. Choose New game to play again.")]
        try:
            return self._advance(self.match.played(cell))
        except IllegalMove as error:
            return [("notice", sentence(str(error)))]

    def reply(self, match: Match, cell: int) -> "Effects":
        if match is not self.match or not self.awaited_reply():
            return []
        return self._advance(match.played(cell))

    def new_game(self) -> "Effects":
        effects = self._leave()
        return effects + [("say", "New game. " + sentence(self._status()))]

    def change(self, settings: Settings) -> "Effects":
        if settings.pairs() == self.settings.pairs():
            return []
        effects = self._leave()
        self._open(settings)
        start = "Resuming your game. " if self.match.moves else "New game. "
        return effects + [("settings",), ("say", start + sentence(self._status()))]

    def set_aside(self, settings: Settings) -> "Effects":
        """Changes settings for a link, and leaves the game in progress waiting in its slot."""
        self._open(settings)
        return [("settings",)]

    def take_help(self) -> "Effects":
        """Makes this game practice, which ends the streak just as a restart would."""
        effects = self._forfeit()
        self.practice = True
        self._keep()
        return effects

    def go_to(self, match: Match) -> "Effects":
        """Carries on, as practice, from another point of the same game."""
        effects = self.take_help()
        self.match = match
        self._keep()
        return effects

    def _status(self) -> str:
        match, pieces = self.match, saved_pieces(self.saves)
        if not self.settings.against_machine or match.result == DRAW:
            return result_line(match, pieces) if match.result else f"{pieces[match.turn]} to play"
        if not match.result:
            return "Computer is thinking…" if self.awaited_reply() else "Your turn"
        won = match.result == self.settings.side
        if match.game.misere:
            return "You win: it made a line" if won else "You lose: you made a line"
        return "You win!" if won else "Computer wins"

    def _advance(self, match: Match) -> "Effects":
        self.match = match
        effects: "Effects" = []
        if match.result and not self._counted:
            self._counted = True
            settings = self.settings
            side = settings.side if settings.against_machine else "X"
            for_streak = settings.against_machine and not self.practice
            self.scores.record(settings.slot, outcome_for(side, match.result), for_streak)
            effects.append(("finished", self))
        self._keep()
        speech = describe_move(match, saved_pieces(self.saves))
        if not self.awaited_reply():
            speech += " " + sentence(self._status())
        return [("say", speech)] + effects

    def _forfeit(self) -> "Effects":
        if not self.at_stake:
            return []
        streak = self.scores.all_time(self.settings.slot)["streak"]
        self.scores.end_streak(self.settings.slot)
        effects: "Effects" = [("forfeited", self.settings)]
        return effects + ([("notice", f"That ended your streak of {streak}.")] if streak else [])

    def _leave(self) -> "Effects":
        effects = self._forfeit()
        had_begun = self.match.moves or self.practice
        self.match = Match(self.settings.game)
        self.practice = self._counted = False
        if had_begun:  # otherwise the slot may hold another tab's game
            self._keep()
        return effects

    def _open(self, settings: Settings) -> None:
        self.settings = settings
        self.match = Match(settings.game)
        self.practice = self._counted = False
        self.saves.put_section("settings", dict(settings.pairs()))
        saved = self.saves.section("games").get(settings.slot)
        if saved is None:
            return
        try:
            if not (isinstance(saved, dict) and isinstance(saved.get("moves"), str)):
                raise MoveError
            match = Match(settings.game, parse_moves(settings.game, saved["moves"]))
        except MoveError:
            self.saves.report_damage()
            self._keep()
            return
        self.practice = saved.get("practice") is True
        self._counted = saved.get("counted") is True
        self.match = match
        side = saved.get("side")
        if settings.against_machine and side in ("X", "O") and side != settings.side:
            # The address changed sides in the middle of a game, which is a restart.
            self.settings = settings.changed("side", side)
            self._leave()
            self.settings = settings

    def _keep(self) -> None:
        match, saved = self.match, None
        if (match.moves or self.practice) and not match.result:
            saved = {
                "moves": format_moves(match.game, match.moves),
                "side": self.settings.side,
                "practice": self.practice,
                "counted": self._counted,
            }
        self.saves.put("games", self.settings.slot, saved)
