"""The opponent and its training, in words."""

import math

from engine.players import ALGORITHM_TITLES
from engine.players.audited import UNTRAINED_LINES, AuditedChampion
from engine.players.records import run_title
from engine.rating.anchors import ANCHORS, NETWORK_DEVIATION
from engine.text import _, ngettext, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.training.trainer import Trainer


def lines_count(count: int) -> str:
    if not count:
        return _("no losing lines")
    return ngettext("{count} losing line", "{count} losing lines", count)


def margin(deviation: float = NETWORK_DEVIATION) -> str:
    """Two deviations either way: the true rating is inside 19 times in 20."""
    return f"± {round(2 * deviation)}"


def name_of(champion: AuditedChampion) -> str:
    title, n = ALGORITHM_TITLES[champion.champion.algorithm], champion.generation
    if champion.experiment:
        return _("the “{name}” champion of generation {n}", name=champion.experiment, n=n)
    if champion.imported:
        return _("an imported {algorithm} champion of generation {n}", algorithm=title, n=n)
    if n:
        return _("the {algorithm} champion of generation {n}", algorithm=title, n=n)
    return _("an untrained network")


def share_of_the_way(game: str, losing_lines: int) -> float:
    """From untrained to unbeatable, on a log scale, because the last few lines take longest."""
    return max(0.0, 1 - math.log(1 + losing_lines) / math.log(1 + UNTRAINED_LINES[game]))


def above_perfect(champion: AuditedChampion) -> str:
    perfect = ANCHORS[champion.game.key]["minimax"]
    text = _(
        "It is rated above the perfect player ({rating}) because it beats careless players more "
        "often: perfect play never loses, but sets no traps.",
        rating=perfect,
    )
    return text if round(champion.rating) > perfect else ""


def proof(trainer: "Trainer", chosen: "AuditedChampion | None", is_next: bool) -> str:
    """With `is_next`, the board shows a game against another network."""
    generation = trainer.unbeatable_at
    if chosen:
        generation = None if chosen.losing_lines else chosen.generation
    if generation is None:
        return ""
    if is_next:
        return _("Your next opponent cannot lose")
    return _("Proven unbeatable at generation {n}", n=generation)


def doing(trainer: "Trainer") -> str:
    """What the trainer is doing, in a word."""
    if not trainer.is_training:
        return ""
    return _("starting…") if trainer.started < 1 else _("evolving…")


def activity(trainer: "Trainer", is_chosen: bool) -> str:
    started = trainer.started
    if trainer.is_training:
        if trainer.waits_for_another_tab:
            return _("Another tab is training. This one takes over when it stops.")
        if started < 1:
            return _("Getting ready to learn… {share}%", share=round(started * 100))
        if not trainer.continuous:
            is_learning = trainer.is_learning and not is_chosen
            return _("Learning from your game…") if is_learning else _("Evolving…")
        return ngettext("Training…", "Training on {count} workers…", trainer.workers)
    if is_chosen:
        return _("Your own population is at generation {n}.", n=trainer.generation)
    if trainer.unbeatable_at is not None:
        return _("Every possible game was checked. A draw is the best that you can do.")
    learns = trainer.settings()["generations_per_game"]
    text = _("It learns from each of your games.") if learns else _("It evolves when you train it.")
    return text if trainer.generation else paragraph(_("It knows nothing yet."), text)


def problem(trainer: "Trainer", storage_failure: str) -> str:
    saved, title = trainer.saved, run_title(trainer.game, trainer.algorithm)
    if saved and saved.is_newer:
        return _(
            "The saved {algorithm} population is from a newer version of the game. "
            "It is left untouched, and cannot be trained here.",
            algorithm=title,
        )
    if saved and saved.fault:
        return _(
            "The saved {algorithm} population cannot be trained: {cause}. "
            "Restore a backup, or reset it in the lab's settings.",
            algorithm=title,
            cause=saved.fault,
        )
    if trainer.failure:
        return _("The trainer stopped: {cause}. Press Train to try again.", cause=trainer.failure)
    if storage_failure:
        return _(
            "Training is not being saved: {cause}. "
            "To keep it once this tab closes, press the gear and then Export everything.",
            cause=storage_failure,
        )
    return ""
