"""The ways onto the analysis board."""

from engine.app.feature import Feature
from engine.app.settings import Settings
from engine.features.analysis.board import Analysis
from engine.features.analysis.setting_up import SettingUp
from engine.features.coach import linked_game
from engine.rules.catalog import game_from_key
from engine.rules.game import MoveError
from engine.rules.match import Match
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address

_OF_LINES = "abcdefghi0123456789.-"


class Analyser(Feature):
    _latest: "Analysis | None" = None

    def follow(self) -> None:
        if isinstance(self.app.mode, Analysis):
            self._latest = self.app.mode

    def on_open(self, game_key: str) -> None:
        """The last analysis is still there, if it was of that game."""
        game, latest = game_from_key(game_key), self._latest
        analysis = (
            latest if latest and latest.match.game is game else Analysis(self.app, Match(game))
        )
        analysis.parent = None
        analysis.open()
        self.app.go_to_board()

    def on_new(self) -> None:
        """Back leads to the one before."""
        Analysis(self.app, Match(self.app.mode.match.game)).open()
        self.app.go_to_board()

    def on_take_over(self) -> None:
        """The game on the board, at the move on show."""
        mode = self.app.mode
        analysis = Analysis(self.app, mode.whole_match)
        analysis.go(0, len(mode.match.moves))
        analysis.parent = mode if mode.screen == analysis.screen else None
        analysis.open()
        self.app.go_to_board("analysis-back")

    def on_set_up(self) -> None:
        mode = self.app.mode
        if mode.match.game.can_be_set_up:
            setting_up = SettingUp(self.app, mode.match.game, mode.match.marks())
            setting_up.parent = mode
            setting_up.open()

    def open_link(self, address: "Address") -> None:
        app, game = self.app, Settings(address.query).game
        if address.word("view") == SettingUp.view and game.can_be_set_up:
            letters = (address.word("marks").upper() + "-" * game.size**2)[: game.size**2]
            SettingUp(app, game, [letter * (letter in "XO") for letter in letters]).open()
            return
        match = linked_game(app, address) if "moves" in address.fragment else Match(game)
        if match:
            analysis = Analysis(app, match)
            self._read_variations(analysis, address.fragment.get("lines", ""))
            analysis.go(address.number("branch", 0), address.number("step", 10**8))
            analysis.open()

    def _read_variations(self, analysis: Analysis, text: str) -> None:
        """Whatever follows the link in a message is no part of them."""
        text, *more = text.lower().split("\n")
        for line in more:  # where a mail program broke it
            word = (line.split() or [""])[0].rstrip(",)!?")
            if text.lstrip(_OF_LINES) or word.lstrip(_OF_LINES) or word.isalpha():
                break
            text += line
        rest = text.lstrip(_OF_LINES)
        try:
            lines = text[: len(text) - len(rest)].rstrip(".")
            analysis.variations.read(analysis.match.game, lines, analysis.start.set_up)
        except MoveError as error:
            self.app.notify(_("Some variations could not be opened."), sentence(str(error)))
