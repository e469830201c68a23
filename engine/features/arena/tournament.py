"""One round robin on the page: playing it, and keeping its results."""

from engine.app.effects import Sleep
from engine.app.saves.items import Saves
from engine.bots.arena import Bout, Hangs, matches_in, play_match
from engine.bots.forfeit import read_forfeit
from engine.rules.catalog import game_from_key
from engine.rules.match import Match
from engine.rules.notation import format_moves, parse_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

    from engine.bots.player import Player
    from engine.documents import Document
    from engine.rules.game import Game

MAX_PLAYERS, MAX_GAMES = 16, 2400
_SLICE_SECONDS = 0.03


class Tournament:
    def __init__(self, game: "Game", names: "list[str]", total: int) -> None:
        self.game, self.names, self.total = game, names, total
        self.played: "list[Bout]" = []

    async def play(
        self,
        bouts: "list[Bout]",
        players: "list[Player]",
        clock: "Callable[[], float]",
        progressed: "Callable[[], None]",
    ) -> None:
        """Raises WorkerError."""
        hangs, rested = Hangs(), [clock()]

        async def rest() -> None:
            if clock() - rested[0] > _SLICE_SECONDS:
                await Sleep(0)
                rested[0] = clock()

        def played(bout: Bout) -> None:
            self.played.append(bout)
            progressed()

        for match in matches_in(bouts):
            await play_match(match, players, hangs, played, rest)

    def data(self) -> "Document":
        games = [
            [
                bout.players["X"],
                bout.players["O"],
                bout.number,
                format_moves(self.game, bout.match.moves),
                bout.forfeit.data() if bout.forfeit else None,
            ]
            for bout in self.played
        ]
        return {"game": self.game.key, "names": self.names, "total": self.total, "games": games}


def saved_tournament(saves: Saves, name: str) -> "Generator[None, None, Tournament | None]":
    item: "Any" = saves.get(name)
    if not item:
        return None
    try:
        game, names = game_from_key(item["game"]), [str(n) for n in item["names"][:MAX_PLAYERS]]
        tournament, everyone = Tournament(game, names, int(item["total"])), list(range(len(names)))
        for x, o, number, moves, forfeit in item["games"][:MAX_GAMES]:
            bout = Bout(game, everyone.index(x), everyone.index(o), 0, int(number))
            bout.match = Match(game, parse_moves(game, moves))
            bout.forfeit = read_forfeit(forfeit) if forfeit else None
            if bout.result:
                tournament.played.append(bout)
            yield
    except (ValueError, TypeError, KeyError, AttributeError):
        saves.report_damage()
        return None
    return tournament
