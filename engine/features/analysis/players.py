"""Who played a game, and why it was forfeited: in words, and in an address."""

import json
from binascii import hexlify, unhexlify

from engine.app.saves.pair import Pair
from engine.app.settings import Settings, game_pairs
from engine.bots.forfeit import read_forfeit
from engine.documents import parse
from engine.names import clean_name
from engine.rules.game import other_side
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.board.screen import BoardScreen
    from engine.bots.forfeit import Forfeit
    from engine.rules.game import Game
    from engine.rules.match import Match

_MAX_NAME, _MAX_BYTES = 90, 4000


class Players:
    """`settings` are those that the game was played under. `called` has the name of each side that
    had one, and `pair` the two players at this device if it was theirs."""

    def __init__(
        self,
        settings: Settings,
        called: "dict[str, str] | None" = None,
        forfeit: "Forfeit | None" = None,
        pair: "Pair | None" = None,
    ) -> None:
        self.settings, self.called, self.forfeit, self.pair = settings, called or {}, forfeit, pair
        # That of the person at this device, unless both were, or neither.
        self.own_side = "" if settings.opponent.name == "friend" else settings.side

    def labels(self) -> "dict[str, str]":
        """Of the sides that can be told apart by more than their pieces."""
        side, settings = self.own_side, self.settings
        if side:
            usual = {side: _("You"), other_side(side): settings.opponent.title(settings)}
        elif self.pair:
            usual = dict(zip((settings.side, other_side(settings.side)), self.pair.names()))
        else:
            usual = {}
        return dict(usual, **self.called)

    def pairs(self) -> "list[tuple[str, str]]":
        """For the query."""
        if not (self.own_side or self.pair or self.called):
            return game_pairs(self.settings.game)
        return self.settings.pairs() + ([("names", "1")] if self.pair else [])

    def fragment(self) -> str:
        """To follow the moves, where no host sees it. In hexadecimal, no repair alters it."""
        names, forfeit = self.called, self.forfeit
        if not (names or forfeit):
            return ""
        fault = [forfeit.kind, forfeit.detail, forfeit.line, ""] if forfeit else None
        text = json.dumps([names.get("X", ""), names.get("O", ""), fault])
        return "&players=" + hexlify(text.encode()).decode()


def strangers(
    app: "App",
    game: "Game",
    called: "dict[str, str] | None" = None,
    forfeit: "Forfeit | None" = None,
) -> Players:
    """Neither is known to be the person at this device."""
    settings = Settings({"opponent": "friend", "level": app.home.settings.level})
    return Players(settings.with_game(game), called, forfeit)


def players_at(board: "BoardScreen") -> Players:
    pieces = board.pieces()
    called = {side: name for side, name in board.names().items() if name != pieces[side]}
    if board.rival:
        called[other_side(board.own_side)] = board.rival
    return Players(board.played_settings(), called, board.forfeit, board.pair)


def players_in(app: "App", address: "Address", match: "Match") -> Players:
    query, (called, forfeit) = address.query, _read_fragment(address, match)
    values = {"level": app.home.settings.level, "opponent": "" if "side" in query else "friend"}
    values.update(query if "side" in query else {"level": query.get("level", values["level"])})
    pair = Pair(app.saves) if "names" in query else None
    return Players(Settings(values).with_game(match.game), called, forfeit, pair)


def _read_fragment(address: "Address", match: "Match") -> "tuple[dict[str, str], Forfeit | None]":
    """A review goes on without them if they cannot be read."""
    try:
        text = unhexlify(address.fragment.get("players", "")).decode()
        x, o, fault = parse(text, _MAX_BYTES)
    except (ValueError, TypeError):
        return {}, None
    given = [(side, name) for side, name in (("X", x), ("O", o)) if isinstance(name, str)]
    names = {side: clean_name(name, _MAX_NAME) for side, name in given}
    forfeit = read_forfeit(fault) if fault and not match.result else None
    return {side: name for side, name in names.items() if name}, forfeit
