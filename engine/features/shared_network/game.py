"""A game against a shared network. It is kept in the page address, and nothing of it is saved."""

from engine.app.address import query_of
from engine.app.board.links import HasLink
from engine.app.board.local_game import LocalGame
from engine.app.settings import Settings
from engine.learning.audit import Audit
from engine.learning.link import write_link
from engine.learning.policy import policy_of
from engine.players import ALGORITHM_TITLES
from engine.rules.catalog import game_from_key
from engine.rules.game import MoveError, other_side
from engine.rules.match import Match
from engine.rules.notation import format_moves, parse_moves
from engine.text import N_, _, ngettext, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View
    from engine.learning.link import SharedNetwork


class NetworkGame(LocalGame, HasLink):
    section = "challenges"
    why_no_help = N_("There is no help against a shared network.")

    def __init__(self, app: "App", network: "SharedNetwork", side: str) -> None:
        game = game_from_key(network.game_key)
        super().__init__(app, Settings().with_game(game))
        self.title, self.rival, self.side = _("Can you beat my network?"), _("Network"), side
        self._audit = Audit(game, policy_of(network.table))
        self._link = write_link(game.key, network.algorithm, network.generation, network.table)
        algorithm = ALGORITHM_TITLES[network.algorithm]
        self._name = _("{source}, generation {n}", source=algorithm, n=network.generation)

    def open(self, played: str) -> None:
        app, game = self.app, self.match.game
        try:
            match = Match(game, parse_moves(game, played))
        except MoveError:
            match = None
        app.show(self)
        if match and self._is_its_game(match):
            self.match = match
        else:
            app.notify(_("The moves in that link are not this network's, so this is a new game."))
        app.say(self._ways_in_words(), self._rule(), sentence(self.status()))

    def address(self) -> str:
        pairs, match = self.place() + [("side", self.side)], self.match
        if match.moves:
            pairs.append(("played", format_moves(match.game, match.moves)))
        return query_of(pairs) + self._link

    def link(self) -> "tuple[str, str]":
        return self.title, self._link

    def status(self) -> str:
        return _("The network is thinking…") if self.machine_to_move else super().status()

    def verdict(self) -> str:
        return _("The network wins") if self.outcome == "loss" else super().verdict()

    def onward(self) -> str:
        return self._other_side() if self._must_change_sides else ""

    def go_onward(self) -> None:
        self.on_change_sides()

    def fill(self, view: "View") -> None:
        super().fill(view)
        view.panels["shared-network"] = {
            "name": self.match.game.title() + " · " + self._name,
            "ways": self._ways_in_words(),
            "rule": self._rule(),
            "other_side": "" if self.is_over and self.onward() else self._other_side(),
            "other_side_style": "primary" if self._must_change_sides else "",
        }

    def on_new_game(self) -> None:
        self._start(self.side)

    def on_change_sides(self) -> None:
        self._start(other_side(self.side))
        self.app.go_to_board()

    async def on_lab(self) -> None:
        self.app.navigation.visit("lab")
        await self.app.on_visit("lab")  # a second visit leads to its top

    @property
    def _must_change_sides(self) -> bool:
        return self._audit.losing_lines > 0 and not self._ways(self.side)

    def _ways(self, side: str) -> int:
        """The games that the player can win from that side."""
        return self._audit.seats[other_side(side)].losing_lines

    def _ways_in_words(self) -> str:
        if not self._audit.losing_lines:
            return _("Proven unbeatable, in every possible game.")
        side = other_side(self.side) if self._must_change_sides else self.side
        ways = ngettext(
            "There is {count} way to beat it as {side}.",
            "There are {count} ways to beat it as {side}.",
            self._ways(side),
            side=self.pieces()[side],
        )
        if side == self.side:
            return ways
        return paragraph(_("You cannot beat it as {side}.", side=self.pieces()[self.side]), ways)

    def _other_side(self) -> str:
        return _("Play as {side}", side=self.pieces()[other_side(self.side)])

    def _rule(self) -> str:
        return paragraph(*self.match.game.rule_card())

    def _start(self, side: str) -> None:
        old_side, left = self.side, self.match
        is_unfinished = left.has_moved(old_side) and not self.is_over

        def resume() -> None:
            self.side, self.match = old_side, left
            self.say_resumed()

        self.side, self.match = side, Match(left.game)
        ways = self._ways_in_words() if side != old_side else ""
        self.app.say(_("New game."), ways, sentence(self.status()))
        if is_unfinished:
            self.offer_undo(resume)

    def _reply(self, match: Match) -> int:
        return self._audit.seats[other_side(self.side)].moves(match)[0]

    def _is_its_game(self, match: Match) -> bool:
        turns = range("OX".index(self.side), len(match.moves), 2)
        return all(self._reply(match.first(turn)) == match.moves[turn] for turn in turns)

    async def _machine_move(self) -> int:
        return self._reply(self.match)
