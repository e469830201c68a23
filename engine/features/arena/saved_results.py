"""The arena's results in the saves. Each run has its items, so none can write over another's.

The games are in an item apart, since the other is read at every event.
"""

from engine.app.saves.fields import MAX_COUNT, Fields
from engine.bots.arena import Bout, Schedule
from engine.bots.forfeit import read_forfeit
from engine.features.arena.tournament import MAX_GAMES, MAX_PLAYERS, Tournament
from engine.rules.catalog import all_games, game_from_key
from engine.rules.match import Match
from engine.rules.notation import parse_cells
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import Any

    from engine.app.saves.items import Saves
    from engine.documents import Document

ITEM = "arena-results"  # by itself, those from before each run had its own
_GAMES = "arena-games"
_VERSION = 2  # the first has no number, and its games are in the same item
_FINISHED_KEPT, _STOPPED_KEPT = 2, 1


class SavedResults:
    def __init__(self, saves: "Saves") -> None:
        self._saves = saves

    def names(self) -> "list[str]":
        """The latest first. Those of a newer version are left alone."""
        names = [name for name in self._saves.names() if name.partition("/")[0] == ITEM]
        names = [name for name in names if self._saves.read(name).whole("version") <= _VERSION]
        return sorted(names, key=lambda name: (-self._place(name), name))

    def put(self, name: str, tournament: Tournament) -> None:
        """Saves it as the latest results."""
        place = max([0] + [self._place(other) for other in self.names() if other != name]) + 1
        results = {
            "version": _VERSION,
            "game": tournament.game.key,
            "seed": tournament.schedule.seed,
            "names": tournament.names,
            "keys": tournament.keys,
            "total": len(tournament.records),
            "played": tournament.count,
            "place": min(place, MAX_COUNT),
            "knockout": tournament.knockout,
        }
        games = {
            "records": " ".join(tournament.records),
            "forfeits": [forfeit.data() for forfeit in tournament.forfeits],
        }
        self._saves.put_all({name: results, _games_of(name): games})

    def put_knockout(self, name: str, tournament: Tournament) -> None:
        """If only its place has changed."""
        if self._saves.text(name):
            self._saves.update(name, {"knockout": tournament.knockout})

    def read(
        self, name: str, earlier: "Tournament | None"
    ) -> "Generator[None, None, Tournament | None]":
        """It adds to `earlier`, which is the same run as it was last read."""
        item: "Any" = self._saves.get(name)
        if not item:
            return None
        try:
            if "version" not in item:
                return (yield from _first_version(item))
            tournament = earlier or _unplayed(item)
            games: "Any" = self._saves.get(_games_of(name))
            yield
            forfeits = []
            for forfeit in games["forfeits"]:
                forfeits.append(read_forfeit(forfeit))
                yield
            tournament.forfeits, tournament.knockout = forfeits, dict(item["knockout"])
            for place, record in enumerate(games["records"].split(" ")):
                if record:
                    tournament.add(place, record)
                    yield
        except (ValueError, TypeError, LookupError, AttributeError):
            self._saves.report_damage()
            return None
        return tournament

    def make_room(self) -> "dict[str, Document]":
        """Gives the items that it has dropped, apart from exact repeats of what it has kept. A run
        that was stopped takes the place only of another such."""
        kept: "list[str]" = []
        dropped = {}
        for name in self.names():
            is_finished = self._is_finished(name)
            alike = [other for other in kept if self._is_finished(other) == is_finished]
            if not any(self._are_same(name, other) for other in alike):
                if len(alike) < (_FINISHED_KEPT if is_finished else _STOPPED_KEPT):
                    kept.append(name)
                    continue
                dropped.update({each: self._saves.get(each) for each in (name, _games_of(name))})
            self._saves.put_all({name: {}, _games_of(name): {}})
        return dropped

    def _are_same(self, one: str, other: str) -> bool:
        get = self._saves.get
        is_alike = dict(get(one), place=0) == dict(get(other), place=0)
        return is_alike and get(_games_of(one)) == get(_games_of(other))

    def _is_finished(self, name: str) -> bool:
        item = self._saves.get(name)
        return _played(item) == item.get("total")

    def _place(self, name: str) -> int:
        return self._saves.read(name).whole("place")


def heading_of(item: "Document") -> str:
    """As it stood above its table, and with the seed, which may be all that tells two apart."""
    titles = [game.title() for game in all_games() if game.key == item.get("game")]
    seeds = [_("seed {seed}", seed=str(item["seed"]))] if "seed" in item else []
    return " · ".join(titles + seeds + [extent(_played(item), item.get("total"))])


def extent(done: int, total: object) -> str:
    if done == total:
        return ngettext("{count} game played", "{count} games played", done)
    return _("Stopped after {n} of {total} games", n=done, total=total)


def _games_of(name: str) -> str:
    return _GAMES + name[len(ITEM) :]


def _played(item: "Document") -> int:
    return Fields(item).whole("played") or len(Fields(item).rows("games"))


def _unplayed(item: "Any") -> Tournament:
    names, keys = [str(name) for name in item["names"]], [str(key) for key in item.get("keys", [])]
    total, pairs = int(item["total"]), len(names) * (len(names) - 1) // 2
    is_sound = 2 <= len(names) <= MAX_PLAYERS and len(keys) in (0, len(names))
    if not (is_sound and 0 < total <= MAX_GAMES and total % pairs == 0):
        raise ValueError(total)
    game, seed = game_from_key(item["game"]), int(item.get("seed", 0))
    return Tournament(Schedule(game, len(names), total // pairs, seed, game.favours_x), names, keys)


def _first_version(item: "Any") -> "Generator[None, None, Tournament]":
    tournament = _unplayed(dict(item, keys=[]))
    game, everyone = tournament.game, list(range(len(tournament.names)))
    for place, (x, o, _number, moves, forfeit) in enumerate(item["games"]):
        bout = Bout(game, everyone.index(x), everyone.index(o), 0)
        bout.match = Match(game, parse_cells(game, moves))
        bout.forfeit = read_forfeit(forfeit) if forfeit else None
        if bout.result:
            tournament.add(place, tournament.record_of(bout))
        yield
    return tournament
