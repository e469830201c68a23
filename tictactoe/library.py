"""The library's functions. docs/library.md describes them."""

import numbers
import secrets
import time
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from os import PathLike, fspath
from types import ModuleType
from typing import Any, Protocol

from engine.bots import audit as auditing
from engine.bots.arena import SEEDS, Bout, Hangs, play_match
from engine.bots.board import Board, match_of
from engine.bots.client import Bot
from engine.bots.findings import Findings
from engine.bots.forfeit import PATIENT_SECONDS, Forfeit
from engine.bots.player import Learnt, Level, Player
from engine.bots.squares import game_named, whole_number
from engine.chance import Chance
from engine.messages import SearchRequest
from engine.players import LEARNT_GAMES
from engine.players.choices import level_choices
from engine.players.levels import SEARCH_SECONDS
from engine.rules import Game as Rules
from engine.rules import cell_name
from engine.rules.catalog import DEFAULT_GAME, all_games
from engine.rules.openings import openings_of
from engine.work import finish

from .players import generators
from .players.entrants import Entrant, Unfit, Venue, wait
from .players.function import Function
from .players.pool import Pool
from .players.program import Program
from .players.subjects import FunctionSubject, ProgramSubject
from .results import Audit, Game, Table, audit_of, described, game_of
from .round_robin import RoundRobin
from .terminal import printable

SECONDS = (0.001, 3600)  # the least and the most
GAMES_A_PAIR, BALANCED = 10, "balanced"


class HasMove(Protocol):
    def move(self, board: Board, /) -> Any: ...


PlayerLike = Callable[[Board], Any] | HasMove | ModuleType | str | PathLike[str]


def _print(text: str) -> None:
    print(printable(text), end="")


def _whole(name: str, value: object) -> int:
    number = whole_number(value)
    if number is None:
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    return number


def _seed(seed: object) -> int:
    return secrets.randbelow(SEEDS) if seed is None else _whole("seed", seed)


def _seconds(seconds: object) -> float:
    least, most = SECONDS
    if not (isinstance(seconds, numbers.Real) and least <= float(seconds) <= most):
        raise ValueError(f"seconds must be a number from {least} to {most}, not {seconds!r}")
    return float(seconds)


class Named:
    """A level, a champion, a bot or a program, as a function from a board to a square."""

    def __init__(
        self,
        name: str,
        seconds: float,
        seed: int | None,
        trusted: bool,
        printed: Callable[[str], object] = _print,
    ) -> None:
        self.name, self.seconds, self.trusted = name, _seconds(seconds), trusted
        self._chance, self._printed = Chance(_seed(seed)), printed
        self._players: dict[Rules, Player] = {}
        self._pool = Pool()
        weakref.finalize(self, self._pool.close)

    def __call__(self, board: Board) -> str:
        """Raises ValueError if the game is over, and RuntimeError if the player forfeits."""
        match = match_of(board)
        if match.result:
            raise ValueError("the game is over")
        try:
            cell = wait(self.player_of(match.game).move(match, self._chance.below(SEEDS)))
        except Forfeit as forfeit:
            raise RuntimeError(described(forfeit)) from None
        return cell_name(match.game, cell)

    def __repr__(self) -> str:
        return f"player({self.name!r})"

    def player_of(self, game: Rules) -> Player:
        if game not in self._players:
            venue = Venue(game, self.seconds, self._pool, self.trusted, printed=self._printed)
            self._players[game] = venue.one(self.name).make()
        return self._players[game]


def player(
    name: str | PathLike[str],
    *,
    seconds: float = SEARCH_SECONDS,
    seed: int | None = None,
    trusted: bool = False,
) -> Named:
    """Anything that the command line takes as a player: "hard", "55%", a file or "cmd:PROGRAM"."""
    with Pool() as pool:  # so that a wrong name is refused now
        Venue(None, seconds, pool, trusted).one(name)
    return Named(fspath(name), seconds, seed, trusted)


def play(
    x: PlayerLike,
    o: PlayerLike,
    game: str | Board = DEFAULT_GAME,
    *,
    seed: int | None = None,
    seconds: float = SEARCH_SECONDS,
    trusted: bool = False,
) -> Game:
    """One game, from its start or from a board."""
    match = match_of(game if isinstance(game, Board) else Board(game))
    bout = Bout(match.game, 0, 1, _seed(seed))
    bout.match = match
    with Pool() as pool:
        venue = Venue(match.game, _seconds(seconds), pool, trusted, printed=_print)
        entrants = [_one(venue, x), _one(venue, o)]
        wait(play_match([bout], [each.make() for each in entrants], Hangs(), lambda bout: None))
    return game_of([each.name for each in entrants], bout)


def arena(
    players: Iterable[PlayerLike] | Mapping[str, PlayerLike],
    game: str = DEFAULT_GAME,
    *,
    games: int | None = None,
    seed: int | None = None,
    seconds: float = SEARCH_SECONDS,
    trusted: bool = False,
    openings: str | None = None,
) -> Table:
    """A round robin, with `games` for each pair: 10 by default. A mapping names the players.

    With `openings="balanced"` a pair plays each opening from both sides, by default all of them.
    """
    contest = round_robin(players, game, games, seed, seconds, trusted, openings)
    contest.play()
    return contest.table()


def round_robin(
    players: Iterable[PlayerLike] | Mapping[str, PlayerLike],
    game: str,
    games: int | None,
    seed: int | None,
    seconds: float,
    trusted: bool,
    openings: str | None = None,
) -> RoundRobin:
    rules = game_named(game)
    games = _games_a_pair(rules, games, openings)
    venue = Venue(rules, _seconds(seconds), Pool(), trusted, is_parallel=True)
    entrants: Sequence[Entrant | Unfit]
    if isinstance(players, Mapping):
        entrants = [replace(_one(venue, players[name]), name=str(name)) for name in players]
    else:
        listed = [players] if isinstance(players, str | PathLike) else players
        entrants = [entrant for each in listed for entrant in _entrants(venue, each)]
    return RoundRobin(rules, venue.pool, entrants, games, _seed(seed), openings is not None)


def openings(game: str) -> list[Board]:
    """The game's balanced openings. Raises ValueError if it has no such set."""
    return [Board(game, moves) for moves in _balanced(game_named(game))]


def _balanced(game: Rules) -> list[str]:
    if not game.openings:
        keys = ", ".join(each.key for each in all_games() if each.openings)
        raise ValueError(f"{game.key} has no balanced openings; these have: {keys}")
    return openings_of(game)


def _games_a_pair(game: Rules, games: int | None, openings: str | None) -> int:
    if openings is None:
        return GAMES_A_PAIR if games is None else _whole("games", games)
    if openings != BALANCED:
        raise ValueError(f"openings must be {BALANCED!r} or None, not {openings!r}")
    count = len(_balanced(game))
    games = 2 * count if games is None else _whole("games", games)
    if games % 2:
        raise ValueError(
            f"each opening is played from both sides, so games must be even, not {games}"
        )
    return games


def audit(
    player: PlayerLike,
    game: str = DEFAULT_GAME,
    *,
    seed: int = 0,
    seconds: float = PATIENT_SECONDS,
    trusted: bool = False,
    printed: Callable[[str], object] = len,
) -> Audit:
    """Plays every line of 3×3 against it. `printed` is given what a bot's file prints."""
    rules = game_named(game)
    if rules.key not in LEARNT_GAMES:
        raise ValueError(f"only {' and '.join(LEARNT_GAMES)} can be audited, not {rules.key}")
    with Pool() as pool:
        venue = Venue(rules, _seconds(seconds), pool, trusted, printed=printed)
        return audit_of(_findings(_one(venue, player).make(), rules, _seed(seed)))


def values(board: Board, *, seconds: float = SEARCH_SECONDS) -> dict[str, float]:
    """What each legal move is worth to the side to move: 1 wins, 0 draws and -1 loses.

    Where a big game cannot be solved in the time, a number between those is an estimate.
    """
    from engine.search.service import analyse  # which takes a while to import

    match = match_of(board)
    request: SearchRequest = {
        "game": board.game,
        "moves": list(match.moves),
        "seconds": seconds,
        "seed": 0,
    }
    verdicts = finish(analyse(request, time.perf_counter))["moves"]
    verdicts.sort(key=lambda verdict: verdict["cell"])
    return {cell_name(match.game, each["cell"]): each["score"] for each in verdicts}


def _findings(player: Player, game: Rules, seed: int) -> Findings:
    if isinstance(player, Bot):
        return wait(player.audit(game, seed, lambda answers: None))
    found = auditing.Audit(game)
    if isinstance(player, Function):
        work = found.of_subject(FunctionSubject(player.code), seed, time.perf_counter)
    elif isinstance(player, Program):
        work = found.of_subject(ProgramSubject(player), seed, time.perf_counter)
    elif isinstance(player, Level):
        work = found.of_choices(partial(level_choices, player.level))
    elif isinstance(player, Learnt):
        work = found.of_choices(player.choices)
    else:
        work = found.of_choices(lambda match: [wait(player.move(match, seed))])
    with generators.borrowed(), closing(work):
        for _answer in work:
            pass
    return Findings(game, found.report())


def _entrants(venue: Venue, player: PlayerLike) -> Sequence[Entrant | Unfit]:
    if isinstance(player, Named):
        return [_one(venue, player)]
    return venue.entrants(player)


def _one(venue: Venue, player: PlayerLike) -> Entrant:
    if isinstance(player, Named):
        trusted = venue.is_trusted or player.trusted
        return replace(venue, seconds=player.seconds, is_trusted=trusted).one(player.name)
    return venue.one(player)
