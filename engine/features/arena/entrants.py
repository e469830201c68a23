"""Who can enter the arena: the player's bots, the levels, evolved champions and the learners."""

from engine.app.effects import Sleep
from engine.bots.player import Evolved, Learnt, Player
from engine.documents import BadDocument
from engine.features.bots import PageLevel
from engine.features.play.opponents import level_title
from engine.names import clean_name
from engine.players import LEARNT_GAMES, run_name
from engine.players.levels import NAMED_LEVELS, SEARCH_SECONDS
from engine.players.records import IMPORTS, RUNS, champion_title, read_audited, record_names
from engine.rules.catalog import game_from_key
from engine.text import ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.settings import Settings
    from engine.features.learners.feature import Learners
    from engine.players.audited import AuditedChampion


class Entrant:
    def __init__(self, key: str, name: str, player: Player) -> None:
        self.key, self.name, self.player = key, name, player


class Champion(Entrant):
    def __init__(self, key: str, name: str, audited: "AuditedChampion") -> None:
        super().__init__(key, name, Evolved(audited.champion.network))
        self.audited = audited


def levels(app: "App", settings: "Settings") -> "list[Entrant]":
    return [
        Entrant(
            "level-" + level, level_title(settings, level), PageLevel(app, level, SEARCH_SECONDS)
        )
        for level in NAMED_LEVELS
    ]


async def champions(app: "App") -> "list[Champion]":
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
        found.append(Champion(name.replace("/", "-"), clean_name(title, 80), audited))
    return found


async def learners(app: "App") -> "list[tuple[str, Entrant]]":
    """Those that have played, each with the key of its game."""
    is_any = any(name.startswith("learners/") for name in app.saves.names())
    feature: "Learners | None" = await app.load("learners") if is_any else None
    found = []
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
            found.append((game, Entrant(pupil.item.replace("/", "-"), title, Learnt(learner))))
    return found
