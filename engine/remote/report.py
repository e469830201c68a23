"""What one player tells the other: the game as it stands on their side."""

from engine.chance import Chance
from engine.documents import is_whole
from engine.names import clean_name
from engine.remote import Refused
from engine.remote.codes import SENDER_DIGITS
from engine.remote.room import is_hex
from engine.rules.catalog import UnknownGame, game_from_key
from engine.rules.game import DRAW, Game, MoveError, other_side
from engine.rules.match import Match
from engine.rules.notation import format_moves, parse_cells
from engine.rules.openings import MOST_MOVES, random_opening
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

MAX_ROUND = 4095


def side_of(seat: int, number: int) -> str:
    """Seat 0 is X in the first round, and the sides swap in each round after it."""
    return "XO"[(seat + number) % 2]


def known_game(key: object) -> Game:
    try:
        return game_from_key(key if isinstance(key, str) else "")
    except UnknownGame:
        raise Refused(_("it is for a game that this version does not have")) from None


class Round:
    """A match that can also end by resignation. Immutable, and an illegal move raises Refused."""

    def __init__(
        self, game: Game, moves: "Sequence[int]" = (), resigned: str = "", set_up: int = 0
    ) -> None:
        if set_up and not (game.favours_x and set_up <= min(len(moves), MOST_MOVES)):
            raise Refused(_("it is malformed"))
        try:
            self.match = match = Match(game, moves, set_up)
        except MoveError as error:
            raise Refused(_("it has an illegal move, {cause}", cause=error)) from None
        self.game, self.moves, self.turn, self.result = game, match.moves, match.turn, match.result
        self.opening = self.moves[:set_up]  # which neither side played
        # A resignation can cross with the last move, which outranks it, or with the other's own.
        self.resigned = "" if self.result else "".join(s for s in "XO" if s in resigned)
        if self.resigned:
            self.result = DRAW if self.resigned == "XO" else other_side(self.resigned)

    def but(self, moves: "Sequence[int]", resigned: str = "") -> "Round":
        """From the same opening."""
        return Round(self.game, moves, resigned, len(self.opening))

    def told_by(self, side: str) -> "Round":
        """Without the other side's resignation: a player speaks only for themselves."""
        if other_side(side) not in self.resigned:
            return self
        return self.but(self.moves, side if side in self.resigned else "")

    def data(self) -> "dict[str, Any]":
        data = {"moves": format_moves(self.game, self.moves), "resigned": self.resigned}
        return dict(data, setup=len(self.opening)) if self.opening else data


def opened_round(game: Game, series_id: str, number: int) -> Round:
    """Both players may begin a round at once, so its opening comes from what both know."""
    match = random_opening(game, Chance(int(series_id, 16) + number))
    return Round(game, match.moves, "", match.set_up)


def read_round(game: Game, data: "Any") -> Round:
    if not (
        isinstance(data, dict)
        and isinstance(data.get("moves"), str)
        and data.get("resigned") in ("", "X", "O", "XO")
        and is_whole(data.get("setup", 0), 0, MOST_MOVES)
    ):
        raise Refused(_("it is malformed"))
    try:
        return Round(game, parse_cells(game, data["moves"]), data["resigned"], data.get("setup", 0))
    except MoveError as error:
        raise Refused(_("it has an illegal move, {cause}", cause=error)) from None


class Report:
    """The sender's view of a series: the games between two people, numbered from 0.

    `previous` is how the round before ended. It is included until the other side has reported
    on this round, because they may not have seen that ending yet. `sender` is the id of the
    sender's browser, which earlier releases leave out. `recipient` is the start of the id of the
    browser that has the other seat, which only links carry.
    """

    def __init__(
        self,
        series_id: str,
        seat: int,
        number: int,
        current: Round,
        previous: "Round | None" = None,
        name: str = "",
        sender: str = "",
        recipient: str = "",
    ) -> None:
        self.series_id = series_id
        self.seat = seat
        self.number = number
        self.current = current
        self.previous = previous
        self.name = clean_name(name)
        self.sender = sender
        self.recipient = recipient

    @property
    def side(self) -> str:
        return side_of(self.seat, self.number)

    def data(self) -> "dict[str, Any]":
        return {
            "id": self.series_id,
            "seat": self.seat,
            "game": self.current.game.key,
            "round": self.number,
            "current": self.current.data(),
            "previous": self.previous.data() if self.previous else None,
            "name": self.name,
            "from": self.sender,
        }


def read_report(data: "Any") -> Report:
    """A report from its `data`, with every move replayed. Raises Refused."""
    if not (
        isinstance(data, dict)
        and is_hex(data.get("id"), 8)
        and is_whole(data.get("seat"), 0, 1)
        and is_whole(data.get("round"), 0, MAX_ROUND)
        and isinstance(data.get("name"), str)
    ):
        raise Refused(_("it is malformed"))
    game = known_game(data.get("game"))
    current = read_round(game, data.get("current"))
    previous = None if data.get("previous") is None else read_round(game, data["previous"])
    sender = data["from"] if is_hex(data.get("from"), SENDER_DIGITS) else ""
    return Report(data["id"], data["seat"], data["round"], current, previous, data["name"], sender)
