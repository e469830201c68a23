"""The opponent's readings and notes, for Play and the lab."""

from engine.features.training import words
from engine.players.records import run_title
from engine.text import _, paragraph, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.training.feature import Training
    from engine.features.training.panels import Readings
    from engine.players.audited import AuditedChampion


def training_panel(
    training: "Training", upcoming: "AuditedChampion", is_on_board: bool
) -> "Readings":
    trainer, is_chosen = training.trainer, training.chosen is not None
    status = trainer.status if trainer.continuous else None
    lines = status["champion"]["losing_lines"] if status else upcoming.losing_lines
    is_behind = training.is_behind and is_on_board
    # The note that the game is against an earlier network leaves no room for others.
    has_no_room = is_behind and not training.app.home.is_over
    practice_note = "" if has_no_room else _practice_note(training)
    rival_note = paragraph(_rival_note(training, upcoming), practice_note)
    # Each line under the board makes it smaller, and the lab shows them all anyway.
    is_quiet = has_no_room or (is_on_board and rival_note and not trainer.is_training)
    is_known = is_chosen and practice_note
    algorithm = upcoming.champion.algorithm if is_chosen else trainer.algorithm
    button = _("Train") if trainer.unbeatable_at is None else _("Train on")
    return {
        "title": _("Evolving") + " · " + run_title(trainer.game, algorithm),
        "is_on_board": is_on_board,
        "is_training": trainer.is_training,
        "generation": status["generation"] if status else _generation(training),
        "losing_lines": lines,
        "share_of_the_way": words.share_of_the_way(trainer.game, lines),
        "proof": words.proof(trainer, training.chosen, is_behind),
        "doing": words.doing(trainer),
        "activity": "" if is_quiet else words.activity(trainer, is_chosen),
        "problem": training.problem,
        "its_rating": round(upcoming.rating),
        "above_perfect": words.above_perfect(upcoming),
        "your_rating": round(training.rating.current()[0]),
        "button": _("Pause") if trainer.continuous else button,
        "rival_note": rival_note,
        "is_chosen": is_chosen,
        "can_drop": training.can_drop,
        "can_be_beaten": bool(upcoming.losing_lines) and not (has_no_room or is_known),
    }


def news(training: "Training") -> str:
    """For a screen reader, when training stops."""
    is_behind = training.is_behind and training.app.navigation.top == "play"
    proof, upcoming = words.proof(training.trainer, training.chosen, is_behind), training.upcoming
    if proof or not upcoming:
        return sentence(proof)
    lines = words.lines_count(upcoming.losing_lines)
    return _("Generation {n} has {lines}.", n=_generation(training), lines=lines)


def _generation(training: "Training") -> int:
    return training.chosen.generation if training.chosen else training.trainer.generation


def _rival_note(training: "Training", upcoming: "AuditedChampion") -> str:
    playing = training.playing
    if not (playing and training.is_behind) or training.app.home.is_over:
        note = _("You are playing {network}.", network=words.name_of(upcoming))
        return note if training.chosen else ""
    if training.seat and training.seat.is_inherited:
        return _("Your game began against an earlier network, so only a loss is rated.")
    return _("Your game is still against {network}.", network=words.name_of(playing))


def _practice_note(training: "Training") -> str:
    network = training.upcoming if training.app.home.is_over else training.playing
    if network and training.shown.has_network(network):
        return _("You have seen how to beat it, so a win is practice.")
    return ""
