"""Who is playing what, and the sheet that chooses it. It describes the game on show."""

from engine.app.effects import Focus
from engine.app.feature import Feature
from engine.app.settings import no_matched
from engine.app.view import Memo, choices
from engine.features.play.opponents import OPPONENTS, level_title
from engine.features.play.tiles import Tiles
from engine.players.levels import MATCHED, NAMED_LEVELS, RATED_GAMES
from engine.rules.game import Game
from engine.text import _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.settings import Settings
    from engine.app.view import View
    from engine.features.play import panels

_USUAL_CUSTOM_SHARE = 55


class Matchup(Feature):
    _opened_at = ""  # the screen, while the sheet is open
    _sliding = ""  # the custom level under the player's finger

    def __init__(self, app: "App") -> None:
        super().__init__(app)
        self._title_panel, self._sheet_panel = Memo(), Memo()
        self._forget_choices()

    @property
    def is_open(self) -> bool:
        return bool(self._opened_at)

    def on_open(self) -> None:
        self._opened_at = self.app.navigation.section

    def on_close(self) -> None:
        self._forget_choices()
        if self._opened_at:
            self._opened_at = ""
            self.app.emit(Focus("matchup"))

    async def on_choose(self, name: str, value: str) -> None:
        app, self._sliding = self.app, ""
        settings = app.board.settings
        if name == "share":
            name = "level"
            app.saves.update("preferences", {"custom": int(value)})
        elif name == "opening":
            value = value and "balanced"
        elif value == "custom":
            value = str(app.saves.read("preferences").whole("custom", 100, _USUAL_CUSTOM_SHARE))
        app.board.choose(self._after_choice(settings, name, value))
        await app.opponent_loaded()
        start = _("Resuming your game.") if app.board.match.has_moved() else _("New game.")
        notes = paragraph(self._side_note(), self._opening_note())
        app.say("" if app.board.title else start, notes, sentence(app.board.status()))

    def on_slide(self, share: str) -> None:
        self._sliding = share

    def follow(self) -> None:
        if self._opened_at not in ("", self.app.navigation.section):
            self._opened_at = ""
            self._forget_choices()

    def fill(self, view: "View") -> None:
        board = self.app.board
        inputs = (board.settings, board.side, self._sliding, self._opening_note())
        view.panels["matchup"] = self._title_panel.get(inputs, self._title)
        if self._opened_at:
            view.panels["sheet"] = self._sheet_panel.get(inputs, self._sheet)

    def _title(self) -> "panels.Matchup":
        played = self.app.board.played_settings()
        return {"title": played.title(), "rule": paragraph(*played.game.rule_card())}

    def _forget_choices(self) -> None:
        self._tiles = Tiles()
        self._displaced_game: "Game | None" = None
        self._displaced_opponent = ""
        self._is_matched_displaced = False

    def _after_choice(self, settings: "Settings", name: str, value: str) -> "Settings":
        """Not every opponent plays every game. While the sheet is open, whichever of the two a
        choice has pushed out comes back as soon as it can."""
        self._tiles.leave(settings.game)
        if name == "game":
            game = self._tiles.pressed(value, settings.game)
            wanted = self._displaced_opponent or settings.opponent.name
            chosen = settings.changed(opponent=wanted).with_game(game)
            self._displaced_game = None
            self._displaced_opponent = "" if chosen.opponent.name == wanted else wanted
        elif name == "opponent":
            game = self._displaced_game or settings.game
            chosen = settings.with_game(game).changed(opponent=value)
            self._displaced_game = None if chosen.game is game else game
            self._displaced_opponent = ""
        else:
            chosen = settings.changed(**{name: value})
        if name != "level" and (self._is_matched_displaced or settings.level == MATCHED):
            chosen = chosen.changed(level=MATCHED)
            self._is_matched_displaced = chosen.level != MATCHED
        else:
            self._is_matched_displaced = False
        return chosen

    def _level_note(self) -> str:
        is_missed = self._is_matched_displaced and self.app.board.settings.opponent.has_levels
        return no_matched() if is_missed else ""

    def _sheet(self) -> "panels.Sheet":
        played = self.app.board.played_settings()
        played = played.changed(level=self._sliding) if self._sliding else played
        game, opponent = played.game, played.opponent
        chosen_side = self.app.board.settings.side if self._side_note() else played.side
        named = NAMED_LEVELS + ((MATCHED,) if game.key in RATED_GAMES else ())
        is_custom = played.level not in named
        levels = [(level, level_title(played, level)) for level in named]
        levels.append(("custom", _("Custom")))
        opponents = [(each.name, _(each.label)) for each in OPPONENTS]
        return {
            "tiles": self._tiles.panel(game),
            "opponents": choices("opponent", opponents, opponent.name),
            "has_level": opponent.has_levels,
            "levels": choices("level", levels, "custom" if is_custom else played.level),
            "share": played.level if is_custom else "",
            "share_label": _("{share}%", share=played.level) if is_custom else "",
            "how_it_plays": paragraph(self._level_note(), opponent.how_it_plays(played)),
            "has_side": opponent.is_machine,
            "plays_x": chosen_side == "X",
            "plays_o": chosen_side == "O",
            "side_note": self._side_note(),
            "offers_opening": game.favours_x and not self.app.board.title,
            "has_opening": played.has_opening,
            "opening_note": self._opening_note(),
        }

    def _opening_note(self) -> str:
        board = self.app.board
        is_pending = (
            board.match.has_moved() and bool(board.match.set_up) != board.settings.has_opening
        )
        return _("That applies from the next game.") if is_pending and not board.title else ""

    def _side_note(self) -> str:
        board = self.app.board
        if (
            board.title
            or not board.settings.opponent.is_machine
            or board.side in ("", board.settings.side)
        ):
            return ""
        if board.settings.side == "X":
            return _("You will go first from the next game.")
        return _("You will go second from the next game.")
