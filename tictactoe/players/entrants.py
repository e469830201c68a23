"""Whatever can be given as a player: a level, a champion, a bot, a program or a function."""

import os
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from engine.bots.client import Bot, Code
from engine.bots.player import Evolved, Learnt, Player
from engine.documents import BadDocument
from engine.handins import tree
from engine.handins.own_files import own_files
from engine.players import CLASSIC
from engine.players.champion import MAX_BYTES, Champion
from engine.players.levels import MATCHED, NAMED_LEVELS, parse_level
from engine.rules import Game, game_from_key

from . import function, launch
from .class_folder import bots_in, why_unfit
from .level import LocalLevel, PooledLevel, rated_level
from .on_disk import file_at, folder_at, paths_named
from .pool import Pool
from .process import Process
from .program import Program, command_in
from .trained import game_of, read_trained

T = TypeVar("T")


def wait(work: Coroutine[Any, Any, T]) -> T:
    """Here players block and never suspend. So this needs no event loop, and suits a notebook."""
    try:
        work.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    raise RuntimeError("a player was suspended")


@dataclass(frozen=True)
class Entrant:
    name: str
    make: Callable[[], Player]  # for each match, since several may be played at once
    may_learn: bool = False  # so its games with one rival are played in order
    is_local: bool = False  # it is the caller's own code, which stays on the caller's thread


class Unfit(NamedTuple):
    """A file or a folder that has no player. An arena lists it, and goes on without it."""

    name: str
    cause: str

    def __str__(self) -> str:
        return f"{self.name} cannot be used: {self.cause}"


@dataclass(frozen=True)
class Venue:
    """What the players of one command share."""

    game: Game | None  # or any
    seconds: float
    pool: Pool
    is_trusted: bool = False
    is_parallel: bool = False
    printed: Callable[[str], object] = len

    def one(self, player: object) -> Entrant:
        found = self.entrants(player)
        entrants = [each for each in found if isinstance(each, Entrant)]
        if not entrants:
            raise ValueError(str(found[0]))
        if len(entrants) > 1:
            names = ", ".join(each.name for each in entrants[:3])
            raise ValueError(f"{player} has {len(entrants)} bots, such as {names}; name one")
        return entrants[0]

    def entrants(self, player: object) -> Sequence[Entrant | Unfit]:
        """Raises ValueError or OSError if it is no player of the game. No bot is run."""
        if isinstance(player, str | os.PathLike):
            return self._named(os.fspath(player))
        return [_local(player)]

    def _named(self, name: str) -> Sequence[Entrant | Unfit]:
        if level := parse_level(name):
            return [self._level(name, level)]
        if name.strip().lower().partition(":")[0] in ("rated", MATCHED) and not paths_named(name):
            return [self._level(name, rated_level(name, self.game))]
        if name.startswith("cmd:"):
            command = command_in(name.removeprefix("cmd:"))
            key = self.pool.key_for(lambda package: Process(command))
            return [Entrant(name, lambda: Program(self.seconds, self.pool, key))]
        paths = paths_named(name)
        if not paths and (name.lower().endswith((".py", ".json")) or os.path.dirname(name)):
            raise ValueError(f"there is no file {name}")
        if not paths:
            kinds = "0% to 100%, rated:N, a champion file, a .py file, a folder or cmd:PROGRAM"
            raise ValueError(f"the player {name!r} is not {', '.join(NAMED_LEVELS)}, {kinds}")
        return [entrant for path in paths for entrant in self._at(path)]

    def _at(self, name: str) -> Sequence[Entrant | Unfit]:
        path = Path(name)
        if path.is_dir():
            bots, unfit = bots_in(folder_at(path))
            entrants = [self._bot(file.path, file, is_alone) for file, is_alone in bots.items()]
            return [*entrants, *(Unfit(each.path, cause) for each, cause in unfit.items())]
        if path.suffix.lower() == ".py":
            return [self._bot(name, file_at(path), has_own_folder=False)]
        try:
            return [self._trained(name, path)]
        except ValueError:
            if cause := why_unfit(path):  # such as a README, which a pattern has brought in
                return [Unfit(name, cause)]
            raise

    def _level(self, name: str, level: str) -> Entrant:
        if not self.is_parallel:
            return Entrant(name, lambda: LocalLevel(level, self.seconds))
        key = self.pool.key_for(lambda package: launch.searcher())
        return Entrant(name, lambda: PooledLevel(level, self.seconds, self.pool, key))

    def _bot(self, name: str, file: tree.File, has_own_folder: bool) -> Entrant | Unfit:
        try:
            own = own_files(file, has_own_folder, lambda data: not self.is_trusted, tree.MAX_BYTES)
        except ValueError as error:
            return Unfit(name, str(error))
        folder = Path(file.parent.path).resolve()
        key = self.pool.key_for(
            (lambda package: launch.trusted(folder)) if self.is_trusted else launch.sandbox
        )
        code = Code(key, file.name, {path: each.contents() for path, each in own.items()})
        return Entrant(
            name,
            lambda: Bot(code, self.seconds, self.pool, self.printed),
            bool(code.lines_with(b"learn")),
        )

    def _trained(self, name: str, path: Path) -> Entrant:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        try:
            trained = read_trained(data)
        except BadDocument as error:
            raise ValueError(f"{name} cannot be used: {error}") from None
        if self.game and self.game.key != game_of(trained):
            flag = "with" if game_from_key(game_of(trained)).misere else "without"
            noun = "champion" if isinstance(trained, Champion) else "learner"
            raise ValueError(f"this {noun} plays only the {CLASSIC} game, {flag} --misere")
        if isinstance(trained, Champion):
            return Entrant(name, lambda: Evolved(trained.network))
        return Entrant(name, lambda: Learnt(trained))


def _local(player: object) -> Entrant:
    code = function.Code(player)
    name = getattr(player, "__name__", type(player).__name__)
    return Entrant(name, lambda: function.Function(code), code.learns, is_local=True)
