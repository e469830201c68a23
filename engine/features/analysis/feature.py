"""The ways to a review, an analysis, and the screens that lead from them."""

from engine.app.address import Address
from engine.app.feature import Feature
from engine.app.settings import Settings
from engine.features.analysis.board import Analysis, Review
from engine.features.analysis.mistakes import Mistakes
from engine.features.analysis.players import Players, players_at, players_in, strangers
from engine.features.analysis.saved import SavedAnalyses
from engine.features.analysis.setting_up import SettingUp
from engine.features.chooser import choose_game, game_button
from engine.features.coach import Evaluations, linked_game
from engine.rules.catalog import all_games, game_from_key
from engine.rules.game import Game, MoveError
from engine.rules.match import Match
from engine.rules.records import DIGITS, columns_of
from engine.text import _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.board.screen import BoardScreen
    from engine.app.saves.pair import Pair
    from engine.app.screen import Screen
    from engine.app.view import View
    from engine.bots.forfeit import Forfeit
    from engine.features.analysis.panels import OtherAnalysis
    from engine.features.coach.feature import Coach

# Each search of a position is longer than the last. Then it rests, to spare the battery.
SECONDS = (0.3, 1.0, 2.0, 4.0, 8.0, 16.0)


class Analyser(Feature):
    def __init__(self, app: "App", coach: "Coach") -> None:
        super().__init__(app)
        self.coach = coach
        self._last: "Analysis | None" = None  # that was on show, whether a review or not
        self._latest: "dict[str, Analysis]" = {}  # no review, by the key of its game
        self._set_ups: "dict[Game, SettingUp]" = {}  # the latest of each
        self._chosen: "dict[tuple[str, Game], Game]" = {}  # by the view, and Play's game
        self._saved = SavedAnalyses(app.device)
        self._subject: "tuple[object, ...]" = ()
        self._others: "list[OtherAnalysis]" = []
        self._mistakes: "Mistakes | None" = None  # the latest
        # The latest, with the screen and the position that it began from.
        self._setting_up: "tuple[object, SettingUp | None]" = (None, None)

    def follow(self) -> None:
        board = self.app.board
        if isinstance(board, SettingUp):
            self._set_ups[board.match.game] = board
        if isinstance(board, Analysis) and (board, tuple(board.variations.lines)) != self._subject:
            self._last, self._subject = board, (board, tuple(board.variations.lines))
            if not board.is_game:
                self._latest[board.match.game.key] = board
            contents = board.contents()
            self._saved.replace(board.saved_as, contents)
            board.saved_as, self._others = contents, self._saved.rows(but=contents)

    def fill(self, view: "View") -> None:
        if self.app.board.view in (Analysis.view, SettingUp.view):
            view.panels["analysed"] = {"game": game_button(view.match.game)}
        if isinstance(self.app.board, Analysis) and self._others:
            view.panels["other-analyses"] = {"rows": self._others}
        is_searching = isinstance(self.app.board, (Analysis, Mistakes))
        if is_searching and self._last and self._last.evaluations.has_failed:
            view.panels["stalled"] = {}

    def evaluations_for(self, match: Match) -> Evaluations:
        """Coming back to a game finds it judged as it was."""
        if self._last and self._last.main[-1].key == match.key:
            self.on_retry()
            return self._last.evaluations
        return Evaluations(self.app, SECONDS, with_best_line=True)

    def analysis_of(self, match: Match) -> Analysis:
        return Analysis(self, match, strangers(self.app, match.game))

    def review_board(self, board: "BoardScreen") -> None:
        self._review(board.whole_match, players_at(board))

    def review_past_game(
        self,
        match: Match,
        settings: Settings,
        called: "dict[str, str]",
        pair: "Pair | None",
        parent: "Screen | None",
    ) -> None:
        self._review(match, Players(settings, called, None, pair), parent)

    def review_between_others(
        self, match: Match, called: "dict[str, str]", forfeit: "Forfeit | None"
    ) -> None:
        self._review(match, strangers(self.app, match.game, called, forfeit))

    def open_game(self, match: Match) -> None:
        """A finished game is reviewed, and any other is analysed from its last move."""
        kind = Review if match.result and match.last_move is not None else Analysis
        kind(self, match, strangers(self.app, match.game)).open()

    def on_open(self, game_key: str = "") -> None:
        """The last analysis of that game is still there."""
        game = self._game_for(Analysis.view, game_key)
        self._open(self._latest.get(game.key) or self.analysis_of(Match(game)))

    def on_open_set_up(self, game_key: str = "") -> None:
        """The marks that were last set up in that game are still there."""
        game = self._game_for(SettingUp.view, game_key)
        game = game if game.can_be_set_up else _games_to_set_up()[0]
        setting_up = self._set_ups.get(game) or SettingUp(self, game, Match(game).marks())
        setting_up.parent = None
        setting_up.open()

    async def on_choose_game(self) -> None:
        board = self.app.board
        use, among = self.on_open, all_games()
        if isinstance(board, SettingUp):
            use, among = self.on_open_set_up, _games_to_set_up()
        await choose_game(self.app, "analysis-game", board.match.game, use, among)

    def on_mistakes(self) -> None:
        """Puzzles that were left half-way are taken up there."""
        board, left = self.app.board, self._mistakes
        if not (isinstance(board, Analysis) and board.report.graded("mistake", board.side)):
            return
        self._mistakes = mistakes = Mistakes(board, board.report.graded("mistake"))
        is_same = left and left.analysis.main[-1].key == board.main[-1].key
        if left and is_same and left.numbers == mistakes.numbers and not left.is_finished:
            mistakes.take_up(Address(left.address(), self.app.device.pairs))
        mistakes.open()

    def on_retry(self) -> None:
        if self._last:
            self._last.evaluations.has_failed = False

    def on_reopen(self, address: str) -> None:
        """One of those that were saved."""
        self.open_link(Address(address, self.app.device.pairs))
        self.app.go_to_board()

    def on_new(self) -> None:
        before = self.app.board
        self._open(self.analysis_of(Match(before.match.game)))
        if isinstance(before, Analysis):
            self.app.notify(_("The board is empty."), undo=lambda: self._open(before))

    def on_set_up(self) -> None:
        """Marks that were being set up from this very position are still there."""
        board, (origin, setting_up) = self.app.board, self._setting_up
        if not board.match.game.can_be_set_up:
            return
        if not setting_up or origin != (board, board.match.key):
            setting_up = SettingUp(self, board.match.game, board.match.marks())
            setting_up.parent = board
            self._setting_up = ((board, board.match.key), setting_up)
        setting_up.open()

    def open_link(self, address: Address) -> None:
        app, game, view = self.app, Settings(address.query).game, address.word("view")
        if view == SettingUp.view and game.can_be_set_up:
            letters = (address.word("marks").upper() + "-" * game.size**2)[: game.size**2]
            SettingUp(self, game, [letter if letter in "XO" else "" for letter in letters]).open()
            return
        match = linked_game(app, address) if "moves" in address.fragment else Match(game)
        if not match:
            return
        players, within = players_in(app, address, match), address.word("in") or view
        has_game = match.last_move is not None or players.forfeit
        is_game = has_game and within in (Review.view, Mistakes.view)
        analysis = (Review if is_game else Analysis)(self, match, players)
        self._read_variations(analysis, address.fragment.get("lines", ""))
        if not is_game or address.number("step", -1) >= 0 or "branch" in address.query:
            analysis.go_to_line(address.number("branch", 0), address.number("step", 10**8))
        numbers = _choices_in(address, analysis) if view == Mistakes.view else []
        if numbers:
            self._last, self._mistakes = analysis, Mistakes(analysis, numbers)
            self._mistakes.take_up(address)
            self._mistakes.open()
        else:
            analysis.open()

    def _game_for(self, view: str, chosen_key: str) -> Game:
        """Play's, until the player chooses another for that view."""
        on_play = self.app.home.match.game
        if chosen_key:
            self._chosen[view, on_play] = game_from_key(chosen_key)
        return self._chosen.get((view, on_play), on_play)

    def _review(self, match: Match, players: Players, parent: "Screen | None" = None) -> None:
        review = Review(self, match, players)
        review.parent = parent
        review.resume()

    def _open(self, analysis: Analysis) -> None:
        analysis.open()
        self.app.go_to_board()

    def _read_variations(self, analysis: Analysis, text: str) -> None:
        """Whatever follows the link in a message is no part of them."""
        written_with = columns_of(analysis.match.game.size) + DIGITS + ".-"
        text, *more = text.lower().split("\n")
        for line in more:  # where a mail program broke it
            word = (line.split() or [""])[0].rstrip(",)!?")
            if text.lstrip(written_with) or word.lstrip(written_with) or word.isalpha():
                break
            text += line
        rest = text.lstrip(written_with)
        try:
            lines = text[: len(text) - len(rest)].rstrip(".")
            analysis.variations.read(analysis.match.game, lines, analysis.cursor.first)
        except MoveError as error:
            self.app.notify(_("Some variations could not be opened."), sentence(str(error)))


def _choices_in(address: Address, analysis: Analysis) -> "list[int]":
    """The numbers of the mistakes that it lists, as far as they are moves that had a choice."""
    listed, side = address.word("of").split("-"), analysis.side
    befores = [match for match in analysis.main[:-1] if str(len(match.moves) + 1) in listed]
    choices = [match for match in befores if match.legal_moves()[1:]]
    has_own = any(side in ("", match.turn) for match in choices)
    return [len(match.moves) + 1 for match in choices if has_own]


def _games_to_set_up() -> "list[Game]":
    return [game for game in all_games() if game.can_be_set_up]
