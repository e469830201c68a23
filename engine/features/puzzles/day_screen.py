"""The puzzle of a day, today's or an earlier one, on the board."""

from engine.features.puzzles.calendar import week_strip
from engine.features.puzzles.dates import day_name
from engine.features.puzzles.days import DailyPuzzle, difficulty
from engine.features.puzzles.screen import PuzzleScreen
from engine.features.puzzles.sharing import share_result
from engine.features.puzzles.solved import (
    HELP,
    LATER,
    ON_THE_DAY,
    WITH_HELP,
    record_day,
    record_stumble,
)
from engine.text import _, paragraph

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.puzzles import panels
    from engine.features.puzzles.feature import Puzzles


class DayScreen(PuzzleScreen):
    def __init__(self, puzzles: "Puzzles", puzzle: DailyPuzzle, was_on_time: bool) -> None:
        self.day, self._was_on_time = puzzle.day, was_on_time or puzzle.day == puzzles.today()
        super().__init__(puzzles, puzzle)
        self.title = _("Puzzle of the day")

    @property
    def is_on_time(self) -> bool:
        """Whether it counts for the run. It still does if the date changes while it is open."""
        days_late = self.puzzles.today() - self.day
        return days_late == 0 or (self._was_on_time and abs(days_late) == 1)

    @property
    def is_ticked(self) -> bool:
        return self.puzzles.solutions().way_of(self.day) in (ON_THE_DAY, LATER)

    def week(self) -> "list[panels.WeekDay]":
        solved, today = self.puzzles.solutions(), self.puzzles.today()
        return week_strip(solved, today, self.app.device.language) if self.is_on_time else []

    def help_question(self) -> "tuple[str, str] | None":
        solved = self.puzzles.solutions()
        is_at_stake = self.is_on_time and not (self.is_helped or solved.has_day(self.day))
        if not (is_at_stake and solved.days_in_a_row(self.day)):
            return None
        return _("End your run of days?"), _("With help, today's puzzle does not count as solved.")

    async def share(self) -> None:
        solved = self.puzzles.solutions()
        if self.is_on_time and solved.way_of(self.day) in (ON_THE_DAY, WITH_HELP):
            await share_result(self.app, solved, self.day)
        else:
            await super().share()

    def on_next_step(self) -> None:
        if self._leads_to_today():
            self.puzzles.on_daily()
        elif self.parent:
            self.parent.resume()
        else:
            self.puzzles.on_calendar()

    def next_step(self) -> str:
        return _("Today's puzzle") if self._leads_to_today() else _("See your days")

    def facts(self) -> "list[str]":
        return [day_name(self.day), difficulty(self.day)]

    def rule(self) -> str:
        """The player did not choose this game, and may not know it."""
        return paragraph(*self.match.game.rule_card())

    def standing(self) -> str:
        solved = self.puzzles.solutions()
        if not self.is_on_time:
            return _("An earlier day's puzzle leaves your run of days as it is.")
        if not solved.has_day(self.day):
            return ""
        run = solved.run_in_words(self.day)
        if run or self.day != self.puzzles.today():
            return run
        return _("There is a new puzzle tomorrow.")

    def has_saved_help(self) -> bool:
        stumbles = self.puzzles.solutions().stumbles.get(self.day, "")
        return super().has_saved_help() or (self.is_on_time and HELP in stumbles)

    def stumble(self, kind: str) -> None:
        if self.is_on_time:
            record_stumble(self.app.saves, self.day, kind)

    def record(self) -> None:
        if self.is_on_time or self.day < self.puzzles.today():
            way = WITH_HELP if self.is_helped else ON_THE_DAY if self.is_on_time else LATER
            record_day(self.app.saves, self.day, way)

    def _leads_to_today(self) -> bool:
        return self.day != self.puzzles.today() and not self.puzzles.has_solved_today()
