"""An experiment in words."""

from engine.players.experiments import ExperimentRecord, proofs_in_words
from engine.players.records import run_title
from engine.players.training_settings import DEFAULTS, NAMING, label
from engine.text import _, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.messages import TrainingSettings


def changed(settings: "TrainingSettings") -> "list[str]":
    """The names of those that are not the defaults, apart from the game and the algorithm."""
    return [n for n in sorted(DEFAULTS) if settings[n] != DEFAULTS[n] and n not in NAMING]


def differences(settings: "TrainingSettings") -> "list[str]":
    """What sets it apart from the defaults, beginning with its algorithm."""
    changes = [f"{label(name)} {settings[name]}" for name in changed(settings)]
    return [run_title(settings["game"], settings["algorithm"])] + changes


def plan(record: ExperimentRecord) -> str:
    seeds = ngettext("{count} seed", "{count} seeds", record.seeds)
    limit = ngettext("up to {count} generation", "up to {count} generations", record.generations)
    return " · ".join(differences(record.settings) + [seeds, limit])


def result(record: ExperimentRecord) -> str:
    """Of the seeds that have ended."""
    proofs = record.proofs
    if not (proofs and record.curve):
        return ""
    left = record.curve["losing_lines"][-1]
    if record.seeds > 1:
        remainder = _("The median of losing lines is {n}.", n=left)
        text = paragraph(proofs_in_words(proofs), remainder if left else "")
        return text if record.is_finished else _("So far: {result}", result=text)
    if proofs[0]:
        return _("Unbeatable at generation {n}.", n=proofs[0])
    return ngettext(
        "It still has {count} losing line at generation {n}.",
        "It still has {count} losing lines at generation {n}.",
        round(left),
        n=record.generations,
    )


def progress(record: ExperimentRecord) -> str:
    if not record.curve:
        return ""
    return _(
        "Seed {n} of {total}, generation {generation}.",
        n=len(record.proofs) + 1,
        total=record.seeds,
        generation=record.generation,
    )
