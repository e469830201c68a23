"""The opponent and its training, in words."""

import math

from engine.app.evolving.contender import UNTRAINED_LINES, Contender
from engine.app.evolving.opponent import Opponent
from engine.app.evolving.records import TITLES
from engine.app.evolving.trainer import Trainer
from engine.rating.anchors import ANCHORS, NETWORK_DEVIATION

SCALE = (
    f"A random mover is rated {ANCHORS['random']}, one that wins or blocks {ANCHORS['blocker']}, "
    + f"and a perfect one {ANCHORS['minimax']}."
)


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}" + ("" if count == 1 else "s")


def percent(share: float) -> str:
    """Never rounds a real chance down to nothing."""
    if 0 < share < 0.001:
        return "under 0.1%"
    return f"{share * 100:.1f}%" if 0 < share < 0.1 else f"{round(share * 100)}%"


def duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.1f} s" if seconds < 10 else f"{round(seconds)} s"
    return f"{round(seconds / 60)} min"


def margin(deviation: float = NETWORK_DEVIATION) -> str:
    """Two deviations either way: the true rating is inside 19 times in 20."""
    return f"± {round(2 * deviation)}"


def name_of(contender: Contender) -> str:
    title = TITLES[contender.champion.algorithm]
    if contender.imported:
        return f"an imported {title} champion of generation {contender.generation}"
    if not contender.generation:
        return "an untrained network"
    return f"the {title} champion of generation {contender.generation}"


def share_of_the_way(losing_lines: int) -> float:
    """From untrained to unbeatable, on a log scale, because the last few lines take longest."""
    return max(0.0, 1 - math.log(1 + losing_lines) / math.log(1 + UNTRAINED_LINES))


def proof(opponent: Opponent) -> str:
    chosen, generation = opponent.trainer.shelf.chosen, opponent.trainer.unbeatable_at
    if chosen:
        generation = None if chosen.losing_lines else chosen.generation
    return "" if generation is None else f"Proven unbeatable at generation {generation}"


def activity(opponent: Opponent) -> str:
    trainer = opponent.trainer
    if trainer.is_training:
        if trainer.device.lock.contended:
            return "Another tab is training. This one takes over when it stops."
        if trainer.pool.coordinator.started < 1:
            return f"Starting the trainer… {round(trainer.pool.coordinator.started * 100)}%"
        if not trainer.continuous:
            return "Evolving…" if trainer.shelf.chosen else "Evolving your next opponent…"
        return "Training" + (f" on {trainer.workers} workers…" if trainer.workers > 1 else "…")
    if trainer.shelf.chosen:
        return f"Your own population is at generation {trainer.generation}."
    if trainer.unbeatable_at is not None:
        return "Every possible game was checked. A draw is the best that you can do."
    per_game = trainer.settings()["generations_per_game"]
    pace = counted(per_game, "generation") + " after each game" if per_game else "when you train it"
    start = "It evolves " if trainer.generation else "It knows nothing yet, and evolves "
    return start + pace + "."


def problem(trainer: Trainer) -> str:
    saved, title = trainer.saved, TITLES[trainer.algorithm]
    if saved and saved.is_newer:
        return (
            f"The saved {title} population is from a newer version of the game. "
            "It is left untouched, and cannot be trained here."
        )
    if saved and saved.fault:
        return (
            f"The saved {title} population cannot be trained: {saved.fault}. "
            "Restore a backup, or reset it in the lab's settings."
        )
    if trainer.failure:
        return f"The trainer stopped: {trainer.failure}. Press Train to try again."
    return trainer.shelf.problem


def overview(opponent: Opponent) -> str:
    """The card in one line."""
    trainer, latest = opponent.trainer, opponent.latest
    parts = [TITLES[trainer.algorithm], f"generation {trainer.generation}"]
    if latest:
        lines = latest.losing_lines
        parts.append(counted(lines, "losing line") if lines else "proven unbeatable")
    state = activity(opponent) if trainer.is_training else problem(trainer)
    return " · ".join(parts) + ". " + state


def audit(contender: Contender) -> str:
    lines, chances = contender.losing_lines_as, contender.loss_chance_as
    start = f"Your opponent is {name_of(contender)}. "
    if not contender.losing_lines:
        return start + "It has no losing line, as X or as O."
    return start + (
        f"It has {counted(lines['X'], 'losing line')} as X and {lines['O']} as O. Against a random "
        f"mover it loses {percent(chances['X'])} of games as X and {percent(chances['O'])} as O."
    )
