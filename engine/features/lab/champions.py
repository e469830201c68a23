"""The champions that can be played: a run's earlier ones, and those that were imported."""

from engine.app.effects import Confirm, Focus, ReadFile
from engine.features.lab.words import percent
from engine.features.training import lines_count, name_of, share_of_the_way
from engine.players import run_name
from engine.players.audited import AuditedChampion
from engine.players.champion import MAX_BYTES, write_champion
from engine.players.records import champion_title
from engine.text import N_, _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.lab.feature import Lab
    from engine.features.lab.on_board import OnBoard
    from engine.features.lab.panels import ChampionTiles, GenerationTile, ImportTile, Strength
    from engine.features.training.feature import Training
    from engine.features.training.imports import Imports
    from engine.features.training.trainer import Trainer
    from engine.messages import AuditSummary


class Champions:
    def __init__(
        self,
        lab: "Lab",
        training: "Training",
        trainer: "Trainer",
        imports: "Imports",
        board: "OnBoard",
    ) -> None:
        self.app, self.training, self._trainer = lab.app, training, trainer
        self._lab, self._imports, self._board = lab, imports, board
        self._announced: "tuple[str, AuditedChampion] | None" = None

    def follow(self) -> None:
        upcoming = self.training.upcoming
        if self._announced and upcoming and not upcoming.is_same_as(self._announced[1]):
            self.app.withdraw(self._announced[0])
            self._announced = None

    async def on_play(self, generation: str) -> None:
        training = self.training
        try:
            if training.latest and training.latest.generation == int(generation):
                self.play_against(None)
            else:
                report = await self._trainer.ask_of_run.champion({"generation": int(generation)})
                self.play_against(AuditedChampion(report))
        except ValueError as error:
            self.app.notify(_("That champion cannot be played: {cause}.", cause=error))

    def on_play_import(self, name: str) -> None:
        if name in self._imports.kept:
            self.play_against(self._imports.kept[name])

    async def on_delete_import(self, name: str) -> None:
        training, champion = self.training, self._imports.kept.get(name)
        text = _("It is removed from this device. The file that it came from is not.")
        if champion and await Confirm(_("Delete this champion?"), text, _("Delete")):
            if training.is_chosen(champion):
                training.choose(None)
            await self._imports.delete(name)
            self.app.emit(Focus("import-champion"))
            self._lab.redraw()

    def on_export(self) -> None:
        audited = self.training.upcoming
        if audited:
            run = run_name(audited.game.key, audited.champion.algorithm)
            name = f"champion-{run}-generation-{audited.generation}.json"
            self._lab.download(name, write_champion(audited.champion), "application/json")

    async def on_import(self, file: object) -> None:
        try:
            report = await self._trainer.ask.audit({"file": await ReadFile(file, MAX_BYTES)})
            champion = AuditedChampion(report, imported=True)
            await self._imports.keep(champion)
            self.play_against(champion)
        except ValueError as error:
            self.app.notify(_("That file was not imported: {cause}.", cause=error))

    def play_against(self, champion: "AuditedChampion | None") -> None:
        """Makes it the opponent, at its own game. None is the run's latest."""
        app, training = self.app, self.training
        training.choose(champion)
        champion = champion or training.latest
        if not (app.navigation.section == "lab" and champion):
            return  # the player has gone elsewhere meanwhile
        self._board.go_to_game(champion.game)
        if app.home.is_over:
            app.home.on_new_game()
        has_begun = app.home.match.has_moved(app.home.own_side)
        text = N_("Next you play {network}.") if has_begun else N_("You now play {network}.")
        self._announced = (_(text, network=name_of(champion)), champion)
        app.acknowledge(self._announced[0])
        app.go_to_board()


def champions_panel(
    imports: "Imports", upcoming: "AuditedChampion", kept: "list[AuditSummary]"
) -> "ChampionTiles":
    return {
        "audit": _audit(upcoming),
        "tiles": [_generation_tile(each, upcoming) for each in kept],
        "imports": [
            _import_tile(name, imports.kept[name], upcoming) for name in sorted(imports.kept)
        ],
    }


def _generation_tile(summary: "AuditSummary", upcoming: "AuditedChampion") -> "GenerationTile":
    generation, lines = summary["generation"], summary["losing_lines"]
    is_alike = (generation, lines) == (upcoming.generation, upcoming.losing_lines)
    return {
        "title": _("Generation {n}", n=generation),
        "strength": _strength(upcoming.game.key, lines, summary["rating"]),
        "is_current": is_alike and not upcoming.imported,
        "generation": generation,
    }


def _import_tile(
    name: str, champion: "AuditedChampion", upcoming: "AuditedChampion"
) -> "ImportTile":
    title = champion_title(champion)
    return {
        "title": title,
        "strength": _strength(champion.game.key, champion.losing_lines, champion.rating),
        "is_current": champion.is_same_as(upcoming),
        "name": name,
        "delete": _("Delete {champion}", champion=title),
    }


def _strength(game: str, lines: int, rating: float) -> "Strength":
    return {
        "lines": lines_count(lines),
        "rating": _("Rated {rating}", rating=round(rating)),
        "share": share_of_the_way(game, lines),
    }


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
