"""The stage's own controls and readings, whichever learner is on it."""

from engine.app.effects import Celebrate
from engine.app.view import Memo, choices
from engine.features.lab.stage.curve import curve_svg
from engine.features.lab.stage.milestones import Progress
from engine.features.lab.stage.show import FULL_SPEED, ITEM
from engine.features.training import lines_count
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.lab.panels import StageReadings, StageSquare
    from engine.features.lab.stage.show import Show

_EMPTY: "StageSquare" = {"mark": None, "order": "", "is_lit": False, "is_in_line": False}


class Stage:
    def __init__(self, app: "App", shows: "list[Show]") -> None:
        self._app, self.shows = app, shows
        self.show = shows[0]  # on the stage, or last there
        self._progress, self._curve, self._squares = Memo(), Memo(), Memo()
        self._told: "int | None" = None  # the step up to which milestones are old news

    def follow(self, view: "str | None") -> None:
        """`view` is the Lab's, if the Lab is on show."""
        for show in self.shows:
            if show.name == view and show is not self.show:
                self.show, self._told = show, None
            show.follow(show.name == view)
        progress = self._progress_now() if self.show.name == view else None
        if progress is None or self._told is None:
            self._told = self.show.course.end if progress else None
        elif progress.learnt_at > self._told:
            self._told = progress.learnt_at
            self._announce(progress)
        else:
            self._told = min(self._told, self.show.course.end)  # it may have started again

    def _announce(self, progress: Progress) -> None:
        self._app.say(progress.sentence())
        if progress.is_proven and not self._app.device.prefers_reduced_motion():
            self._app.emit(Celebrate("stage-confetti"))

    def _progress_now(self) -> "Progress | None":
        audit, course = self.show.audit, self.show.course
        if not audit:
            return None
        return self._progress.get((audit, course.marks), lambda: Progress(audit, course))

    def fill(self, view: "View") -> None:
        show, course, game = self.show, self.show.course, self.show.game
        view.panels["stage"] = self._readings()
        view.panels["stage-game"] = {
            "squares": self._squares.get((game, game.played), game.squares)
            if game
            else [_EMPTY] * 9,
            "caption": game.caption() if game else "",
            "words": game.words() if game else _("An empty board"),
            "outcome": None if not (game and game.is_over) else "loss" if game.is_lost else "win",
            "learner_words": show.picture_words or _(show.label),
            "learner_caption": show.picture_caption,
        }
        view.panels["stage-pictures"] = {
            "learner": show.picture,
            "curve": self._curve.get((course,), lambda: curve_svg(course)),
        }
        show.fill(view)

    def _readings(self) -> "StageReadings":
        show, course, progress = self.show, self.show.course, self._progress_now()
        is_proven = bool(show.audit and not show.audit.losing_lines)
        learners = [(each.name, _(each.label)) for each in self.shows]
        button = _("Train on") if is_proven else _("Train")
        return {
            "learners": choices("learner", learners, show.name),
            "unit": _(show.unit),
            "step": course.now,
            "losing_lines": course.losing_lines,
            "curve_words": _(
                "It began with {before}, and now has {now}.",
                before=lines_count(course.points[0][1]),
                now=lines_count(course.losing_lines),
            ),
            "milestones": progress.rows() if progress else [],
            "sentence": show.activity() or self._sentence(progress),
            "is_proven": is_proven,
            "button": _("Pause") if show.is_training else button,
            "train_style": "" if is_proven else "primary",
            "play_style": "primary" if is_proven else "",
            "has_begun": bool(course.end),
            "is_full_speed": self._app.saves.read(ITEM).flag(FULL_SPEED),
        }

    def _sentence(self, progress: "Progress | None") -> str:
        show = self.show
        if not show.course.now:
            return _("It knows nothing yet.") if show.is_training else show.introduction()
        if not progress:
            return _("Starting the lab…")
        return ("" if progress.learnt_at else show.before_milestones()) or progress.sentence()

    def on_train(self) -> None:
        if self.show.is_training:
            self.show.pause()
        else:
            self.show.train()

    async def on_start_again(self) -> None:
        await self.show.start_again()

    async def on_challenge(self) -> None:
        await self.show.play()

    def on_speed(self, name: str, is_checked: str) -> None:
        self._app.saves.update(ITEM, {FULL_SPEED: bool(is_checked) or None})
