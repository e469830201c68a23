"""The player's days, a month at a time, and the strip of one week."""

from engine import text
from engine.app.address import query_of
from engine.app.effects import Focus, Sleep
from engine.app.screen import Screen
from engine.app.view import Memo, View
from engine.features.puzzles.dates import (
    date_of,
    day_name,
    iso_date,
    month_name,
    month_start,
    week_start,
    weekday_name,
)
from engine.features.puzzles.days import first_day
from engine.features.puzzles.solved import LATER, ON_THE_DAY, WITH_HELP, Solutions
from engine.text import N_, _, listed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.features.puzzles import panels
    from engine.features.puzzles.feature import Puzzles

MISSED = "missed"
_MOST_WEEKS = 6
_STATES = {
    ON_THE_DAY: N_("Solved on the day"),
    LATER: N_("Solved later"),
    WITH_HELP: N_("Solved with help"),
    MISSED: N_("Missed"),
}


def state_of(day: int, solved: Solutions, today: int) -> str:
    """Nobody has missed the days before they began."""
    began = solved.first_solved()
    is_missed = began is not None and max(began, first_day(today)) <= day < today
    return solved.way_of(day) or (MISSED if is_missed else "")


def week_strip(solved: Solutions, today: int, language: str) -> "list[panels.WeekDay]":
    start = week_start(today, language)
    return [
        {
            "name": weekday_name(day, is_short=True),
            "number": date_of(day).day,
            "state": state_of(day, solved, today),
            "is_today": day == today,
        }
        for day in range(start, start + 7)
    ]


class Calendar(Screen):
    """It shows the month of its cursor, which is the one day that Tab stops at."""

    section, view = "challenges", "calendar"

    def __init__(self, puzzles: "Puzzles", day: int) -> None:
        super().__init__(puzzles.app)
        self.title = _("Your days")
        self._puzzles, self._day, self._panel = puzzles, day, Memo()
        self._weeks_drawn, self._is_resumed = 0, False

    @property
    def cursor(self) -> int:
        """Within the months that there are, whatever has become of the clock or the saves."""
        first, last = self._bounds()
        return max(first, min(self._day, last))

    def address(self) -> str:
        return query_of(self.place() + [("month", iso_date(self.cursor)[:7])])

    def resume(self) -> None:
        super().resume()
        self._is_resumed = True

    def follow(self) -> None:
        self.job.follow(self, self._draw)

    def on_day(self, day: str) -> None:
        self._day = int(day)
        self._puzzles.open_day(self._day, self)

    def on_month(self, step: str) -> None:
        """To the same date, or to the last of a shorter month."""
        cursor, (first, last) = self.cursor, self._bounds()
        start = month_start(cursor, int(step))
        if first <= start <= last:
            self._day = min(start + cursor - month_start(cursor), month_start(start, 1) - 1)
            self.app.say(month_name(start))
            self._focus("calendar-days")

    def on_key(self, key: str) -> None:
        cursor, right = self.cursor, -1 if text.language.is_right_to_left else 1
        home = week_start(cursor, self.app.device.language) - cursor
        steps = {"left": -right, "right": right, "up": -7, "down": 7, "home": home, "end": home + 6}
        first, last = self._bounds()
        if first <= cursor + steps[key] <= last or key in ("home", "end"):
            self._day = cursor + steps[key]
        self._focus()

    def fill(self, view: View) -> None:
        inputs = (self._puzzles.solutions(), self._puzzles.today(), self.cursor, self._weeks_drawn)
        view.panels["calendar"] = self._panel.get(inputs, self._describe)

    async def _draw(self) -> None:
        """A week at a time, since making a month's buttons at once would stall the page."""
        while self._weeks_drawn < _MOST_WEEKS:
            await Sleep(0)
            self._weeks_drawn += 1
        if self._is_resumed:
            self._is_resumed = False
            self._focus()

    def _focus(self, within: str = "") -> None:
        self.app.emit(Focus(_id_of(self.cursor), within))

    def _bounds(self) -> "tuple[int, int]":
        today, began = self._puzzles.today(), self._puzzles.solutions().first_solved()
        first = first_day(today) if began is None else min(began, first_day(today))
        return month_start(first), month_start(today, 1) - 1

    def _describe(self) -> "panels.Calendar":
        solved, today, cursor = self._puzzles.solutions(), self._puzzles.today(), self.cursor
        start, end, (first, last) = month_start(cursor), month_start(cursor, 1), self._bounds()
        corner = week_start(start, self.app.device.language)
        rows = list(range(corner, end, 7))
        drawn = rows[: self._weeks_drawn]

        def cell(day: int) -> "panels.Day":
            state, is_shown = state_of(day, solved, today), start <= day < end
            is_open = first_day(today) <= day <= today
            words = _(_STATES[state]) if state else _("Not solved yet") if is_open else ""
            label = [day_name(day), _("Today") if day == today else "", words] if is_shown else []
            return {
                "id": _id_of(day),
                "value": str(day),
                "number": day - start + 1,
                "label": listed(label),
                "state": state,
                "current": "date" if day == today else None,
                "is_shown": is_shown,
                "is_closed": not is_open,
                "tab_index": 0 if day == cursor else -1,
            }

        return {
            "month": month_name(start),
            "run": solved.run_in_words(today),
            "is_first": start == first,
            "is_last": end > last,
            "weekdays": [
                {"name": weekday_name(day), "short": weekday_name(day, is_short=True)}
                for day in range(corner, corner + 7)
            ],
            "weeks": [{"days": [cell(day) for day in range(row, row + 7)]} for row in drawn],
            "weeks_to_come": len(rows) - len(drawn),
        }


def _id_of(day: int) -> str:
    return "day-" + str(day)
