"""The champions that can be played: a run's earlier ones, and those that were imported."""

from engine.features.lab.words import percent
from engine.features.training import lines_count, name_of, share_of_the_way
from engine.players.records import run_title
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import Panel
    from engine.features.training.feature import Training
    from engine.messages import AuditSummary
    from engine.players.audited import AuditedChampion


def champions_panel(
    training: "Training", upcoming: "AuditedChampion", kept: "list[AuditSummary]"
) -> "Panel":
    def tile(title: str, game: str, lines: int, rating: float) -> "Panel":
        return {
            "title": title,
            "lines": lines_count(lines),
            "rating": _("Rated {rating}", rating=round(rating)),
            "share": share_of_the_way(game, lines),
        }

    current = (upcoming.generation, upcoming.losing_lines, upcoming.imported)
    earlier = [
        dict(
            tile(
                _("Generation {n}", n=each["generation"]),
                upcoming.game.key,
                each["losing_lines"],
                each["rating"],
            ),
            generation=each["generation"],
            is_current=(each["generation"], each["losing_lines"], False) == current,
        )
        for each in kept
    ]
    imports = []
    for name in sorted(training.imports.kept):
        each = training.imports.kept[name]
        run = run_title(each.game.key, each.champion.algorithm)
        title = _("{source}, generation {n}", source=run, n=each.generation)
        imports.append(
            dict(
                tile(title, each.game.key, each.losing_lines, each.rating),
                name=name,
                is_current=each.is_same_as(upcoming),
                delete=_("Delete {champion}", champion=title),
            )
        )
    return {"audit": _audit(upcoming), "tiles": earlier, "imports": imports}


def _audit(champion: "AuditedChampion") -> str:
    lines, chances = champion.losing_lines_as, champion.loss_chance_as
    audit = _(
        "It has {x_lines} as X and {o_lines} as O. "
        "Against a random mover it loses {x_share} of games as X and {o_share} as O.",
        x_lines=lines_count(lines["X"]),
        o_lines=lines_count(lines["O"]),
        x_share=percent(chances["X"]),
        o_share=percent(chances["O"]),
    )
    audit = audit if champion.losing_lines else _("It has no losing line, as X or as O.")
    return paragraph(_("Your opponent is {network}.", network=name_of(champion)), audit)
