"""Evolution on the stage: each new champion plays a game, and breeding waits for it."""

from engine.app.effects import Focus, Sleep
from engine.app.slices import in_slices
from engine.app.tasks import Job
from engine.app.view import Memo
from engine.features.lab.pictures.network import Drawing
from engine.features.lab.stage.curve import Course
from engine.features.lab.stage.games import any_loss, next_game
from engine.features.lab.stage.show import BEAT_SECONDS, Show
from engine.features.training import lines_count
from engine.learning.audit import Audit
from engine.learning.link import write_link
from engine.learning.policy import policy_of
from engine.learning.positions import OPEN, POSITIONS
from engine.learning.skills import tests_of
from engine.players import CLASSIC
from engine.players.audited import UNTRAINED_LINES
from engine.players.network import Network
from engine.players.training_settings import RESTARTING
from engine.rules.catalog import game_from_key
from engine.text import N_, _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator

    from engine.app.view import View
    from engine.features.lab.champions import Champions
    from engine.features.lab.stage.games import Exhibition
    from engine.features.play.sharing import Sharing
    from engine.features.training.feature import Training
    from engine.messages import RunCourse
    from engine.players.audited import AuditedChampion

_LEAST_GENERATIONS = 20  # across the curve
_REST_BEATS = 3  # on a game's last position


class EvolutionShow(Show):
    label, unit = N_("Evolution"), N_("Generation")

    def __init__(self, training: "Training", champions: "Champions", sharing: "Sharing") -> None:
        super().__init__(training.app)
        self._training, self._trainer = training, training.trainer
        self._champions, self._sharing = champions, sharing
        self._playing, self._opening = Job(self.app.start), Job(self.app.start)
        self._course, self._origin = Memo(), self._origin_now()
        self._forget()

    def _forget(self) -> None:
        self._playing.cancel()
        self._drawing: "Drawing | None" = None
        self._table: "list[int]" = []
        self._has_portrait = False  # from the worker, with what a saved champion does not hold
        self._shown = 0  # the generation of the champion on the stage
        self._owes_game = True  # since its last was cut short, or it has had none
        self._scrubbed: "int | None" = None  # that of an earlier one, if the player has gone back
        self.audit = self.game = None
        self.picture = self.picture_words = self.picture_caption = ""
        self._sharing.on_close()

    def _origin_now(self) -> object:
        """It changes when the run is another, or has started again."""
        return self._trainer.name, self._trainer.starts

    @property
    def is_training(self) -> bool:
        return self._trainer.continuous

    @property
    def _latest(self) -> int:
        """The generation in which the run's champion was born."""
        status, saved = self._trainer.status, self._training.latest
        return status["champion"]["generation"] if status else saved.generation if saved else 0

    @property
    def _past(self) -> "RunCourse | None":
        status, saved = self._trainer.status, self._trainer.saved
        if status:
            return status["course"]
        return saved.summary.course if saved and saved.summary else None

    @property
    def _wanted(self) -> int:
        return self._latest if self._scrubbed is None else self._scrubbed

    @property
    def course(self) -> Course:
        trainer, past, saved = self._trainer, self._past, self._training.latest
        end = trainer.status["generation"] if trainer.status else trainer.generation
        is_paced = self._scrubbed is None and not (self._owes_game or self.is_full_speed)
        if is_paced and self._shown < self._latest:
            end = self._latest - 1  # the new champion has yet to come on
        now = end if self._scrubbed is None else self._scrubbed

        def make() -> Course:
            if past:
                return Course(past["points"], past["marks"], now, end, _LEAST_GENERATIONS)
            lines = saved.losing_lines if saved else UNTRAINED_LINES[trainer.game or CLASSIC]
            return Course([(end, lines)], {}, now, end, _LEAST_GENERATIONS)

        return self._course.get((past, saved, now, end), make)

    def introduction(self) -> str:
        return _("This network is wired at random. Press Train, and watch a better one evolve.")

    def activity(self) -> str:
        trainer = self._trainer
        if trainer.failure or (trainer.saved and trainer.saved.fault):
            return self._training.problem
        if trainer.started < 1 and trainer.has_queries and self._scrubbed is not None:
            return _("Starting the lab…")
        if trainer.waits_for_another_tab and trainer.continuous:
            return _("Another tab is training. This one takes over when it stops.")
        if trainer.started < 1 and trainer.continuous:
            return _("Getting ready to learn… {share}%", share=round(trainer.started * 100))
        return ""

    def follow(self, is_watched: bool) -> None:
        trainer = self._trainer
        if self._origin != self._origin_now():
            self._origin = self._origin_now()
            self._forget()
        if not (is_watched and trainer.saved):
            self._playing.cancel()
            self._owes_game = True
            trainer.allow(None)
            return
        # A save holds no substrate, and an older one no curve.
        needs_worker = trainer.generation and (trainer.algorithm != "neat" or not self._past)
        self._opening.follow(self._origin if needs_worker else None, self._open)
        if self.is_training or not (self._past and self._scrubbed in self._past["champions"]):
            self._scrubbed = None  # later generations may have pruned that champion
        if not self._playing.is_running:
            can_add_substrate = trainer.status and self._wanted and not self._has_portrait
            subject = (self._wanted, self.is_training, bool(can_add_substrate))
            self._playing.follow(subject, self._perform)

    async def _open(self) -> None:
        trainer = self._trainer
        try:
            await trainer.ask_of_run.champions({})
        except ValueError:
            return  # the trainer's own `problem` says why
        summary = trainer.saved and trainer.saved.summary
        if summary and trainer.status and trainer.status["generation"] == summary.generation:
            summary.course = trainer.status["course"]  # which outlasts the worker

    async def _perform(self) -> None:
        while True:
            self._pace(0)
            is_new = self._owes_game or self._wanted != self._shown
            if not await self._bring_on(is_new) or not self.audit:
                break
            if is_new or self.is_training or not self.game:
                is_encore = not is_new and self.audit.losing_lines
                audit, chance = self.audit, self.app.chance
                game = any_loss(audit, chance) if is_encore else next_game(audit, self.game)
                if game.is_lost and not self.is_training:
                    self._training.shown.add_line(game.match, game.match.result or "")
                await self._exhibit(game)
            else:
                self.game.played = len(self.game.match.moves)
                self._draw(self.game)
            if not self.is_training and self._wanted == self._shown:
                break
        self._trainer.allow(None)

    async def _bring_on(self, is_new: bool) -> bool:
        """Makes the wanted champion the one on the stage, if it can be had."""
        trainer, wanted, saved = self._trainer, self._wanted, self._training.latest
        if not is_new and (self._has_portrait or not (wanted and trainer.status)):
            return True
        has_portrait = bool(wanted and (trainer.status or not saved or saved.generation != wanted))
        if has_portrait:
            try:
                portrait = await trainer.ask_of_run.portrait({"generation": self._scrubbed})
            except ValueError:
                return False
            wanted, table = portrait["generation"], [int(cell) for cell in portrait["table"]]
            network = Network(portrait["activation"], portrait["neurons"], trainer.game)
            drawing = Drawing(network, portrait)
        else:
            champion = saved if saved and wanted else self._training.first
            await Sleep(0)
            table = await in_slices(self.app.device.clock, _table_of(champion))
            drawing = Drawing(champion.champion.network)
        await Sleep(0)  # the drawing, the audit and the first move each get a turn of the page
        audit = Audit(game_from_key(trainer.game), policy_of(table))
        tests_of(audit.game)
        await Sleep(0)
        self._drawing, self._table, self._shown, self._owes_game = drawing, table, wanted, False
        self.audit, self._has_portrait = audit, has_portrait
        return True

    def _pace(self, more: int) -> None:
        """A generation a beat, and none while a new champion is waiting for its game."""
        trainer = self._trainer
        generation = trainer.status["generation"] if trainer.status else trainer.generation
        is_waiting = self._latest != self._shown
        trainer.allow(None if self.is_full_speed else generation + (0 if is_waiting else more))

    async def _exhibit(self, game: "Exhibition") -> None:
        """Plays it out a move at a time, or with less motion shows only how it ends."""
        self.game, moves = game, len(game.match.moves)
        is_hurried = self.is_full_speed and self.is_training
        is_still = is_hurried or self.app.device.prefers_reduced_motion()
        drawn = None
        for beat in range(_REST_BEATS if is_hurried else moves + _REST_BEATS):
            game.played = moves if is_still else min(beat + 1, moves)
            if game.lit != drawn:
                self._draw(game)
                drawn = game.lit
            await Sleep(BEAT_SECONDS)
            self._pace(1)

    def _draw(self, game: "Exhibition") -> None:
        if self._drawing:
            self.picture = self._drawing.svg(game.match.first(game.lit))
            self.picture_caption = self._drawing.caption()
            self.picture_words = self._drawing.words(game.match.first(game.lit))

    def fill(self, view: "View") -> None:
        course = self.course
        kept = [n for n in self._past["champions"] if n <= course.end] if self._past else [0]
        view.panels["stage-evolution"] = {
            "last": len(kept) - 1,
            "place": len([n for n in kept if n <= course.now]) - 1,
            "is_alone": len(kept) == 1,
            "place_words": _(
                "Generation {n} has {lines}.", n=course.now, lines=lines_count(course.losing_lines)
            ),
            "problem": "" if self.activity() else self._training.problem,
        }

    def on_scrub(self, place: str) -> None:
        kept = self._past["champions"] if self._past else [0]
        self.pause()
        self._sharing.on_close()  # its link is of the champion before
        self._scrubbed = kept[int(place)] if int(place) < len(kept) - 1 else None

    def train(self) -> None:
        self._sharing.on_close()
        self._training.on_train()
        self._playing.cancel()

    def pause(self) -> None:
        self._trainer.pause()
        self._playing.cancel()
        self._owes_game = True

    async def start_again(self) -> None:
        trainer, run = self._trainer, self._origin_now()
        lost = ngettext(
            "Its {count} generation of training and its champions are erased.",
            "Its {count} generations of training and its champions are erased.",
            self.course.end,
        )
        seed = await self.ask_for_new_seed(lost)
        if seed is None or run != self._origin:
            return
        if trainer.saved and trainer.saved.is_newer:
            self.app.notify(_("It is left untouched."))
            return
        kept = {name: trainer.settings()[name] for name in RESTARTING}
        self._training.plan.change(trainer.name, dict(kept, seed=seed))
        self._training.reset()
        self._training.on_train()

    async def play(self) -> None:
        self._trainer.pause()
        await self._trainer.loading
        if self._scrubbed is None:
            self._champions.play_against(None)
        else:
            await self._champions.on_play(str(self._scrubbed))

    def on_share(self) -> None:
        trainer = self._trainer
        if self._table:
            link = write_link(trainer.game, trainer.algorithm, self._shown, self._table)
            self._sharing.open((_("Can you beat my network?"), link))
            self.app.emit(Focus("share-link"))


def _table_of(champion: "AuditedChampion") -> "Generator[None, None, list[int]]":
    table = []
    for position in POSITIONS[:OPEN]:
        table.append(champion.champion.network.move(position))
        yield
    return table
