"""Who can enter the arena: students, the player's bots, the levels, learners and champions."""

from engine.app.effects import Sleep
from engine.app.view import Memo
from engine.bots.forfeit import PATIENT_SECONDS
from engine.bots.player import Evolved, Learnt, Player
from engine.documents import BadDocument
from engine.features.bots import PageLevel
from engine.features.play.opponents import level_title
from engine.names import clean_name
from engine.players import LEARNT_GAMES, run_name
from engine.players.levels import NAMED_LEVELS, SEARCH_SECONDS
from engine.players.records import IMPORTS, RUNS, champion_title, read_audited, record_names
from engine.rules.catalog import game_from_key
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from engine.app.app import App
    from engine.features.bots.feature import Bots
    from engine.features.bots.store import SavedBot
    from engine.features.classroom.feature import Classroom
    from engine.features.classroom.feature import Entrant as ClassEntrant
    from engine.features.learners.feature import Learners
    from engine.players.audited import AuditedChampion
    from engine.rules.game import Game

    Printed = Callable[[str], None]

STUDENT = "student-"  # how a student's key begins
_MAX_NAME = 80


class Entrant:
    def __init__(self, key: str, name: str) -> None:
        self.key, self.name = key, name

    async def player(self, printed: "Printed") -> Player:
        """As it is now. Raises OSError or BadDocument if its code cannot be read."""
        raise NotImplementedError


class Group:
    def __init__(self, key: str, title: str, entrants: "list[Entrant]", game: str = "") -> None:
        self.key, self.title, self.entrants = key, title, entrants
        self.game = game  # a class's


class Field:
    """Those that take time to read are as `load` last found them."""

    def __init__(self, bots: "Bots") -> None:
        self._app, self._bots = bots.app, bots
        self.classes: "list[Group]" = []
        self.champions: "list[Champion]" = []
        self._learners: "list[tuple[str, Entrant]]" = []
        self._groups = Memo()

    async def load(self) -> None:
        self.classes = await _classes(self._bots)
        self.champions = await _champions(self._app)
        self._learners = await _learners(self._app)

    def groups(self, game: "Game") -> "list[Group]":
        """The very same ones, until something has changed."""
        bots = self._bots.store.all()
        names = [(bot.key, bot.typed_name) for bot in bots]
        inputs = (game.key, names, self.classes, self.champions, self._learners)
        return self._groups.get(inputs, lambda: self._grouped(game, bots))

    def _grouped(self, game: "Game", bots: "list[SavedBot]") -> "list[Group]":
        app = self._app
        settings = app.home.settings.changed(opponent="computer", side="X").with_game(game)
        levels: "list[Entrant]" = [
            _OnPage(
                "level-" + level,
                level_title(settings, level),
                PageLevel(app, level, SEARCH_SECONDS),
            )
            for level in NAMED_LEVELS
        ]
        trained = [each for key, each in self._learners if key == game.key]
        trained += [each for each in self.champions if each.audited.game.key == game.key]
        own: "list[Entrant]" = [_OwnBot(self._bots, bot) for bot in bots]
        groups = self.classes + [
            Group("bots", _("Your bots"), own),
            Group("levels", _("Levels"), levels),
            Group("trained", _("Learners and champions"), trained),
        ]
        return [group for group in groups if group.entrants]


def everyone_in(groups: "list[Group]") -> "list[Entrant]":
    return [each for group in groups for each in group.entrants]


class _OnPage(Entrant):
    def __init__(self, key: str, name: str, player: Player) -> None:
        super().__init__(key, name)
        self._player = player

    async def player(self, printed: "Printed") -> Player:
        return self._player


class Champion(_OnPage):
    def __init__(self, key: str, name: str, audited: "AuditedChampion") -> None:
        super().__init__(key, name, Evolved(audited.champion.network))
        self.audited = audited


class _OwnBot(Entrant):
    def __init__(self, bots: "Bots", bot: "SavedBot") -> None:
        super().__init__("bot-" + bot.key, bot.name)
        self._bots, self._key = bots, bot.key

    async def player(self, printed: "Printed") -> Player:
        return self._bots.sandboxes.player(self._bots.store.get(self._key), SEARCH_SECONDS, printed)


class _Student(Entrant):
    def __init__(self, bots: "Bots", class_key: str, student: "ClassEntrant") -> None:
        super().__init__(f"{STUDENT}{class_key}-{student.key}", student.name)
        self._sandboxes, self._student = bots.sandboxes, student

    async def player(self, printed: "Printed") -> Player:
        """With the time that it was marked with."""
        return self._sandboxes.player_of(await self._student.code(), PATIENT_SECONDS, printed)


async def _classes(bots: "Bots") -> "list[Group]":
    is_any = any(name.startswith("classes/") for name in bots.app.saves.names())
    classroom: "Classroom | None" = await bots.app.load("classroom") if is_any else None
    return [
        Group(
            roster.key,
            roster.title,
            [_Student(bots, roster.key, student) for student in roster.students],
            roster.game.key,
        )
        for roster in (await classroom.rosters() if classroom else [])
    ]


async def _champions(app: "App") -> "list[Champion]":
    """The latest of each run, and those that were imported."""
    names, found = [record_names(run_name(*run))[1] for run in RUNS] + IMPORTS, []
    try:
        records = await app.records.read(names)
    except OSError:
        return []
    for name in [name for name in names if name in records]:
        await Sleep(0)  # each takes a while to read
        try:
            audited = read_audited(records[name])
        except BadDocument:
            continue
        title = champion_title(audited)
        found.append(Champion(name.replace("/", "-"), clean_name(title, _MAX_NAME), audited))
    return found


async def _learners(app: "App") -> "list[tuple[str, Entrant]]":
    """Those that have played, each with the key of its game."""
    is_any = any(name.startswith("learners/") for name in app.saves.names())
    feature: "Learners | None" = await app.load("learners") if is_any else None
    found: "list[tuple[str, Entrant]]" = []
    for game in LEARNT_GAMES:
        await Sleep(0)  # each takes a while to read
        for pupil in feature.trained(game_from_key(game)) if feature else []:
            learner = pupil.course.learner
            title = ngettext(
                "{name} after {count} game",
                "{name} after {count} games",
                learner.games,
                name=pupil.title,
            )
            found.append((game, _OnPage(pupil.item.replace("/", "-"), title, Learnt(learner))))
    return found
