"""The puzzle of the day and the packs, on Challenges."""

from engine.app.board.picture import picture_of
from engine.app.feature import Feature
from engine.app.view import Memo
from engine.features.puzzles.calendar import Calendar, week_strip
from engine.features.puzzles.dates import day_number, full_date, month_start, parse_date
from engine.features.puzzles.day_screen import DayScreen
from engine.features.puzzles.days import DailyPuzzle, difficulty, first_day, puzzle_of_the_day
from engine.features.puzzles.pack_screen import PackScreen
from engine.features.puzzles.packs import PACKS, PackPuzzle, all_puzzles
from engine.features.puzzles.screen import PuzzleScreen
from engine.features.puzzles.sharing import share_result
from engine.features.puzzles.solved import ITEM, ON_THE_DAY, WITH_HELP, Solutions
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.app import App
    from engine.app.view import View
    from engine.features.coach.feature import Coach
    from engine.features.puzzles import panels

# The date of the puzzle on show, while it counts for the run: so it does after a reload, too.
_ON_TIME_KEY = "tictactoe.puzzle-on-time"


class Puzzles(Feature):
    def __init__(self, app: "App", coach: "Coach") -> None:
        super().__init__(app)
        self.coach = coach
        self._panel, self._solutions, self._daily = Memo(), Memo(), Memo()
        # By day as well, or moves that were found with help could count the next day.
        self._played: "dict[tuple[str, int], str]" = {}
        try:
            self._on_time = app.device.tab_store.get(_ON_TIME_KEY)
        except OSError:
            self._on_time = None

    def has_solved_today(self) -> bool:
        """With help or without: either way, today's puzzle has no more to offer."""
        return self.solutions().way_of(self.today()) in (ON_THE_DAY, WITH_HELP)

    def today(self) -> int:
        return day_number(self.app.device.today())

    def solutions(self) -> Solutions:
        saves = self.app.saves
        return self._solutions.get((saves.get(ITEM),), lambda: Solutions(saves))

    def open(self, board: PuzzleScreen) -> None:
        """Where it was left, unless it was solved."""
        board.take_up(self._played.get((board.puzzle.id, board.opened_on), ""), False)
        board.open()

    def open_first_left(self, puzzles: "list[PackPuzzle]") -> None:
        """The first that can still be ticked off today, or else the first."""
        solved = self.solutions()
        done = solved.ids | set(solved.helped_on(self.today()))
        self.open(
            PackScreen(self, ([each for each in puzzles if each.id not in done] or puzzles)[0])
        )

    def open_day(self, day: int, calendar: Calendar) -> None:
        if self._can_open(day):
            board = DayScreen(self, self._puzzle_of(day), False)
            board.parent = calendar
            self.open(board)

    def follow(self) -> None:
        board = self.app.board
        if isinstance(board, PuzzleScreen):
            self._played[board.puzzle.id, board.opened_on] = "" if board.is_over else board.played()
        on_time = board.puzzle.id if isinstance(board, DayScreen) and board.is_on_time else None
        if on_time != self._on_time and not self.app.is_opening:
            self._on_time = on_time
            try:
                self.app.device.tab_store.set(_ON_TIME_KEY, on_time)
            except OSError:
                pass  # only a reload would have missed it

    def on_pack(self, name: str) -> None:
        self.open_first_left([puzzle for puzzle in all_puzzles() if puzzle.pack == name])

    def on_daily(self) -> None:
        self.open(DayScreen(self, self._puzzle_of(self.today()), True))

    def on_calendar(self) -> None:
        self.app.show(Calendar(self, self.today()))

    async def on_share(self) -> None:
        board = self.app.board
        if isinstance(board, PuzzleScreen) and board.is_over:
            await board.share()
        elif self.has_solved_today():
            await share_result(self.app, self.solutions(), self.today())
        else:
            self.app.notify(
                _("There is a new puzzle today. Solve it first."),
                holds=lambda: not self.has_solved_today(),
            )

    def open_link(self, address: "Address") -> None:
        name = address.word("puzzle")
        if address.word("view") == Calendar.view:
            self._open_month(address.word("month"))
        elif name == "daily":
            self.on_daily()
        elif name:
            board = self._board_named(name)
            if board:
                board.take_up(address.word("played"), "helped" in address.query)
                board.open()

    def fill(self, view: "View") -> None:
        if self.app.navigation.top == "challenges":
            view.panels["puzzles"] = self._panel.get(
                (self.solutions(), self.today()), self._describe
            )

    def _puzzle_of(self, day: int) -> DailyPuzzle:
        return self._daily.get((day,), lambda: puzzle_of_the_day(day))

    def _can_open(self, day: int) -> bool:
        """If not, the player has been told why."""
        today = self.today()
        if day > today:
            self.app.notify(_("That puzzle opens on {date}.", date=full_date(day)))
        elif day < first_day(today):
            self.app.notify(_("The puzzles go back to {date}.", date=full_date(first_day(today))))
        return first_day(today) <= day <= today

    def _board_named(self, name: str) -> "PuzzleScreen | None":
        day, today = parse_date(name), self.today()
        if day is not None:
            is_on_time = name == self._on_time and abs(today - day) <= 1
            if not (is_on_time or self._can_open(day)):
                return None
            board = DayScreen(self, self._puzzle_of(day), is_on_time)
            board.parent = None if board.is_on_time else Calendar(self, day)
            return board
        for puzzle in all_puzzles():
            if puzzle.id == name:
                return PackScreen(self, puzzle)
        self.app.notify(_("There is no puzzle at that address."))
        return None

    def _open_month(self, month: str) -> None:
        day, today = parse_date(month + "-01"), self.today()
        calendar = Calendar(self, today if day is None or day >= month_start(today) else day)
        self.app.show(calendar)
        if month and not calendar.address().endswith("=" + month):
            self.app.notify(_("The calendar has no such month."))

    def _today_in_words(self) -> str:
        solved, today = self.solutions(), self.today()
        if self.has_solved_today():
            state = _("✓ Solved") if solved.has_day(today) else _("Solved with help")
            return " · ".join([part for part in (state, solved.run_in_words(today)) if part])
        run = solved.days_in_a_row(today)
        if not run:
            return _("Not solved yet")
        return ngettext(
            "Solve it to make {count} day in a row",
            "Solve it to make {count} days in a row",
            run + 1,
        )

    def _describe(self) -> "panels.Puzzles":
        solved, today = self.solutions(), self.today()
        ticks: "dict[str, list[bool]]" = {name: [] for name, _game, _title, _task in PACKS}
        for puzzle in all_puzzles():
            ticks[puzzle.pack].append(puzzle.id in solved.ids)
        packs: "list[panels.Pack]" = []
        for name, _game, title, _task in PACKS:
            done, total = sum(ticks[name]), len(ticks[name])
            count = ("✓ " if done == total else "") + _("{n} of {total}", n=done, total=total)
            packs.append({"name": name, "title": _(title), "count": count, "share": done / total})
        start, is_solved = self._puzzle_of(today).start(), self.has_solved_today()
        return {
            "picture": picture_of(start),
            "packs": packs,
            "week": week_strip(solved, today, self.app.device.language),
            "daily": self._today_in_words(),
            "is_solved": is_solved,
            "daily_game": start.game.title() + " · " + difficulty(today),
            "daily_button": _("See it again") if is_solved else _("Solve it"),
            "daily_style": "" if is_solved else "primary",
        }
