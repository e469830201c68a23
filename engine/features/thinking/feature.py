"""The ways to the game tree, and to watching its search."""

from engine.app.feature import Feature
from engine.app.settings import Settings
from engine.features.coach import has_tree, linked_game
from engine.features.thinking.tree import Tree
from engine.features.thinking.watch import Watch
from engine.rules.catalog import DEFAULT_GAME, make_game
from engine.rules.match import Match
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App


class Thinking(Feature):
    _switches: "dict[str, str] | None" = None  # of the last search that was watched

    def __init__(self, app: "App", coach: Feature) -> None:
        super().__init__(app)
        self._coach = coach

    def on_tree(self) -> None:
        """From the position on show. On Learn that is the one on Play."""
        self._open_tree(self._start())

    def on_watch(self) -> None:
        board = self.app.board
        watch = Watch(self.app, self._start())
        watch.parent = board if board.section == watch.section else None
        watch.switches = self._switches = self._switches or watch.switches
        watch.open()

    def open_link(self, address: "Address") -> None:
        app, game = self.app, Settings(address.query).game
        match = linked_game(app, address) if "moves" in address.fragment else Match(game)
        if not match:
            return
        if not has_tree(match.game) and match.moves:
            self._coach.open_link(address)
        elif address.word("view") == Tree.view:
            self._open_tree(self._small_enough(match))
        else:
            watch = Watch(app, self._small_enough(match))
            watch.switches = self._switches = {
                "search": "minimax" if address.word("search") == "minimax" else "alphabeta",
                "order": "1" if address.word("order") == "1" else "",
                "mirrors": "1" if address.word("mirrors") == "1" else "",
            }
            watch.step = address.number("step", 0)
            watch.open()

    def _open_tree(self, match: Match) -> None:
        Tree(self.app, self.app.home.settings.with_game(match.game), match).open()

    def _start(self) -> Match:
        """The empty board stands in for a game that counts, since this would be help with it."""
        if isinstance(self.app.screen, Watch):
            return self.app.screen.match
        board = self.app.board
        is_free = board is not self.app.home or not (board.at_stake or board.is_over)
        return self._small_enough(board.match if is_free else Match(board.match.game))

    def _small_enough(self, match: Match) -> Match:
        if has_tree(match.game):
            return match
        big = match.game.title()
        self.app.notify(_("The tree of {game} is too big to show, so this is Classic.", game=big))
        return Match(make_game(DEFAULT_GAME))
