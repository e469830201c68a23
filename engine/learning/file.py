"""A learner as data. Its file names every number, for a person to read. docs/formats.md has it."""

import json

from engine.documents import BadDocument, Format, is_whole
from engine.learning.menace import Menace
from engine.learning.q_learning import QLearner
from engine.learning.settings import LEARNER_DEFAULTS, LEARNER_LIMITS, MAX_GAMES, TEACHERS
from engine.players import LEARNERS, LEARNT_GAMES
from engine.players.training_settings import MAX_SEED
from engine.rules.catalog import game_from_key
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.documents import Document
    from engine.learning.learner import Learner

FORMAT = Format("tictactoe-learner", 1_000_000)
KINDS: "dict[str, type[Learner]]" = {kind.name: kind for kind in (Menace, QLearner)}
_CHOICES = {"algorithm": LEARNERS, "game": LEARNT_GAMES, "teacher": TEACHERS}
_LIMITS = dict(LEARNER_LIMITS, seed=(0, MAX_SEED), games=(0, MAX_GAMES))


def head_of(learner: "Learner") -> "list[tuple[str, object]]":
    """All but its table."""
    head: "list[tuple[str, object]]" = [("version", FORMAT.version), ("game", learner.game.key)]
    head += [("algorithm", learner.name), ("seed", learner.seed), ("games", learner.games)]
    return head + sorted(learner.settings.items())


def blank_learner(data: "Document") -> "Learner":
    """From such a head, with nothing in its table. Raises BadDocument with the cause."""
    data = FORMAT.migrated(data)
    name, game = _checked(data, "algorithm"), game_from_key(_checked(data, "game"))
    learner = KINDS[name](game, _checked(data, "seed"))
    learner.games = _checked(data, "games")
    learner.settings = {key: _checked(data, key) for key in LEARNER_DEFAULTS[name]}
    return learner


def _checked(data: "Document", key: str) -> "Any":
    if key in _CHOICES and data.get(key) not in _CHOICES[key]:
        names = ", ".join(_CHOICES[key])
        raise BadDocument(_("its {key} must be one of {names}", key=key, names=names))
    if key in _LIMITS:
        return _whole(data, key, *_LIMITS[key])
    return data[key]


def _whole(data: "Document", key: str, low: int, high: int) -> int:
    value = data.get(key)
    if not is_whole(value, low, high):
        cause = _(
            "its “{key}” must be a whole number from {low} to {high}", key=key, low=low, high=high
        )
        raise BadDocument(cause)
    return value


def write_learner(learner: "Learner") -> str:
    head = [f'  "{key}": {json.dumps(value)},\n' for key, value in head_of(learner)]
    table = ",\n".join([f'    "{name}": {learner.table[at]}' for name, at in learner.entries()])
    start = '{\n  "format": "' + FORMAT.name + '",\n'
    return start + "".join(head) + '  "table": {\n' + table + "\n  }\n}\n"


def read_learner(data: "Any") -> "Learner":
    """From a file's JSON, already parsed. Raises BadDocument with the cause."""
    if not FORMAT.is_named_in(data):
        raise BadDocument(_("it is not a learner's file"))
    learner, table = blank_learner(data), data.get("table")
    entries = learner.entries()
    if not isinstance(table, dict):
        raise BadDocument(_('its "{field}" is missing or damaged', field="table"))
    for name in sorted(set(table) - {name for name, _at in entries}):
        raise BadDocument(_("its table has no place for “{name}”", name=name[:40]))
    for name, at in entries:
        learner.table[at] = _whole(table, name, *learner.limits)
    if not learner.is_sound(learner.table):
        raise BadDocument(_("one of its boxes has no beads"))
    return learner
