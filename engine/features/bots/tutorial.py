"""The tutorial beside the editor, a step at a time."""

from engine.app.effects import Focus
from engine.features.bots.steps import STEPS, Step
from engine.rules.catalog import DEFAULT_GAME
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View
    from engine.bots.marks import Marks
    from engine.features.bots.store import SavedBot
    from engine.features.bots.workbench import Workbench

ITEM = "tutorial"
_NOTHING, _HINT, _CODE = range(3)  # how much of a step's help has been asked for


class Tutorial:
    def __init__(self, workbench: "Workbench") -> None:
        self._workbench, self._app = workbench, workbench.app
        self._asked, self._code = _NOTHING, ""
        self._asked_at = 0  # the step that that was for

    @property
    def _number(self) -> int:
        """Of the step in hand, from 1."""
        return self._app.saves.read(ITEM).whole("step", len(STEPS), 1, low=1)

    def is_open(self, bot: "SavedBot") -> bool:
        """An assignment's own instructions come first, so there it waits to be asked for."""
        name = "beside_assignment" if bot.assignment else "open"
        return bot.exists and self._app.saves.read(ITEM).flag(name, not bot.assignment)

    def fill(self, view: "View", marks: "Marks | None") -> None:
        """`marks` are those of the code in the editor."""
        bot, number = self._workbench.bot, self._number
        if not self.is_open(bot):
            return
        step, has_help = STEPS[number - 1], bot.may_see_solutions and number < len(STEPS)
        asked = self._asked if has_help and self._asked_at == number else _NOTHING
        suggested = _suggested(marks, self._workbench.counted) if marks else number
        onward = _("Go to step {n}: {title}", n=suggested, title=_(STEPS[suggested - 1].title))
        view.panels["tutorial"] = {
            "place": _("Step {n} of {total}", n=number, total=len(STEPS)),
            "title": _(step.title),
            "idea": _(step.idea),
            "task": _(step.task),
            "is_off_classic": self._workbench.game.key != DEFAULT_GAME and number < len(STEPS),
            "is_done": bool(marks and _passes(marks, step)),
            "suggestion": onward if suggested != number else "",
            "suggested": suggested,
            "help": (_("Show a hint"), _("Show the code"), "")[asked] if has_help else "",
            "hint": _(step.hint) if asked >= _HINT else "",
            "code": self._code if asked == _CODE else "",
            "previous": number - 1,
            "next": number + 1,
            "is_first": number == 1,
            "is_last": number == len(STEPS),
        }

    def progress(self, marks: "Marks | None") -> str:
        """For a screen reader, when the checks end."""
        is_done = marks and _passes(marks, STEPS[self._number - 1])
        is_told = is_done and self.is_open(self._workbench.bot)
        return _("Your bot passes this step's check.") if is_told else ""

    def on_step(self, number: str) -> None:
        if 1 <= int(number) <= len(STEPS):
            self._app.saves.update(ITEM, {"step": int(number)})
            self._app.emit(Focus("step-title"))

    def on_step_help(self) -> None:
        asked = self._asked if self._asked_at == self._number else _NOTHING
        self._asked, self._asked_at = min(asked + 1, _CODE), self._number
        self._code = STEPS[self._number - 1].code()
        if self._workbench.bot.may_see_solutions:
            self._app.emit(Focus("step-code" if self._asked == _CODE else "step-hint"))

    def on_use_step(self) -> None:
        code = STEPS[self._number - 1].code()
        if code and self._workbench.bot.may_see_solutions:
            self._workbench.replace_code(code, _("The step's code is in the editor."))

    def on_tutorial(self) -> None:
        """Opens it, or puts it away."""
        bot = self._workbench.bot
        was_open = self.is_open(bot)
        self._app.saves.update(
            ITEM, {"beside_assignment" if bot.assignment else "open": not was_open}
        )
        self._app.emit(Focus("open-tutorial" if was_open else "step-title"))


def _passes(marks: "Marks", step: Step) -> bool:
    """A bot that never answers with a square does run, but it has not made a move."""
    checks = {check.key: check for check in marks.checks}
    return step.check in checks and checks[step.check].is_passed and checks["legal"].share > 0


def _suggested(marks: "Marks", counted: "list[str]") -> int:
    """The step of the first check that the bot fails, or else the last."""
    check, keys = marks.next_check(counted), [step.check for step in STEPS]
    if not _passes(marks, STEPS[0]):
        return 1
    return keys.index(check.key) + 1 if check and check.key in keys else len(STEPS)
