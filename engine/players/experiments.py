"""The record of an experiment: its plan, and as much of its results as the page shows."""

import json

from engine.documents import BadDocument, Format, is_number, is_whole
from engine.players.training_settings import checked
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from engine.documents import Document
    from engine.messages import Curve

MAX_EXPERIMENTS = 12
MAX_NAME = 40
LIMITS = {"seeds": (1, 20), "generations": (1, 1000)}
_FORMAT = Format("experiment", 50_000)
_COLUMNS = ("generation", "seconds", "losing_lines", "fewest", "most")


class ExperimentRecord:
    """Raises BadDocument with the cause."""

    def __init__(self, document: "Document") -> None:
        try:
            self.settings = checked(document.get("settings"))
        except ValueError as error:
            raise BadDocument(_("its settings cannot be used: {cause}", cause=error)) from None
        if not (_is_plan(document) and _is_progress(document)):
            raise BadDocument(_("it is damaged"))
        self.name: str = document["name"]
        self.seeds: int = document["seeds"]
        self.generations: int = document["generations"]
        self.proofs: "list[int | None]" = document["proofs"]
        self.generation: int = document["generation"]
        self.curve: "Curve | None" = document.get("curve")

    @property
    def is_finished(self) -> bool:
        return len(self.proofs) == self.seeds


def experiment_names(slot: int) -> "list[str]":
    """The names of its record, and of its results."""
    return [f"experiment/{slot}", f"results/{slot}"]


def write_experiment(record: ExperimentRecord) -> str:
    return json.dumps(dict(record.__dict__, version=_FORMAT.version))


def read_experiment(text: object) -> ExperimentRecord:
    return ExperimentRecord(_FORMAT.read_record(text))


def proofs_in_words(proofs: "list[int | None]") -> str:
    """Of several seeds. One with no proof counts as the slowest."""
    total, found = len(proofs), sorted([n for n in proofs if n is not None])
    count = _("{n} of {total} seeds became unbeatable.", n=len(found), total=total)
    if len(found) <= total // 2:
        return count
    if found[0] == found[-1]:
        return paragraph(count, _("That took until generation {n}.", n=found[0]))
    spread = _(
        "The median is generation {median}, and the proofs range from {low} to {high}.",
        median=(found[(total - 1) // 2] + found[total // 2]) / 2,
        low=found[0],
        high=found[-1],
    )
    return paragraph(count, spread)


def _is_plan(document: "Document") -> bool:
    name = document.get("name")
    return (
        isinstance(name, str)
        and 0 < len(name) <= MAX_NAME
        and all(is_whole(document.get(key), *limits) for key, limits in LIMITS.items())
    )


def _is_progress(document: "Document") -> bool:
    proofs, curve, limit = document.get("proofs"), document.get("curve"), document["generations"]
    return (
        isinstance(proofs, list)
        and len(proofs) <= document["seeds"]
        and all(proof is None or is_whole(proof, 1, limit) for proof in proofs)
        and is_whole(document.get("generation"), 0, limit)
        and (_is_curve(curve) or (curve is None and not proofs))
    )


def _is_curve(curve: "Any") -> bool:
    columns: "list[Any]" = [isinstance(curve, dict) and curve.get(name) for name in _COLUMNS]
    return all(
        isinstance(column, list)
        and 0 < len(column) == len(columns[0])
        and all(is_number(value, 0, 1e9) for value in column)
        for column in columns
    )
