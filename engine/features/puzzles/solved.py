"""Which puzzles and days are solved, kept in the saves' "puzzles" item."""

from engine.app.saves.fields import Fields
from engine.app.saves.items import Saves
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.documents import Document

ITEM = "puzzles"
VERSION = 2  # the first has no number, and of the days only the latest run
ID_LENGTH = 5
WRONG, HELP = "x", "h"
# How a day's puzzle was solved, the best first. Each is a field of the item.
ON_THE_DAY, LATER, WITH_HELP = WAYS = ("on_the_day", "later", "with_help")
_MAX_DAY = 10**7
_MAX_STUMBLES = 200
_FIELDS_OF_VERSION_1 = ("day", "run", "tried", "stumbles")


class Days:
    """A set of days, as the first and last of each unbroken run. Its text is like "3-7 9"."""

    def __init__(self, words: "list[str]") -> None:
        self.runs: "list[tuple[int, int]]" = []
        for word in words:
            first, _dash, last = word.partition("-")
            self.add(int(first), int(last or first))

    def add(self, first: int, last: int) -> None:
        runs = self.runs
        if not runs or runs[-1][1] + 1 < first:  # as when they are read, in order
            runs.append((first, last))
            return
        before = [run for run in runs if run[1] + 1 < first]
        after = [run for run in runs if run[0] - 1 > last]
        for start, end in runs[len(before) : len(runs) - len(after)]:
            first, last = min(first, start), max(last, end)
        self.runs = before + [(first, last)] + after

    def run_through(self, day: int) -> int:
        """The length of the run that has this day, or 0."""
        low, high = 0, len(self.runs)
        while low < high:
            middle = (low + high) // 2
            first, last = self.runs[middle]
            if first <= day <= last:
                return last - first + 1
            low, high = (low, middle) if day < first else (middle + 1, high)
        return 0

    def text(self) -> str:
        return " ".join([str(a) if a == b else f"{a}-{b}" for a, b in self.runs])


class Solutions:
    """Every sound value of the item. An id that this version does not know is still sound."""

    def __init__(self, saves: Saves) -> None:
        item = saves.read(ITEM)
        self.is_newer = item.whole("version") > VERSION
        if self.is_newer:
            item = Fields({})
        self.ids = set(item.words("solved", _is_id))
        self.days = {way: Days(item.words(way, _is_run)) for way in WAYS}
        # The wrong moves and help before a day's solution, of the last days that had any.
        tries = [word.partition(":") for word in item.words("tries", _is_tries)]
        self.stumbles = {int(day): stumbles for day, _colon, stumbles in tries}
        # Those that had help on the last day that any did.
        self._helped = {item.whole("helped_on", _MAX_DAY): item.words("helped")}
        self._read_version_1(item)

    def helped_on(self, day: int) -> "list[str]":
        return self._helped.get(day, [])

    def has_day(self, day: int) -> bool:
        return self.days[ON_THE_DAY].run_through(day) > 0

    def first_solved(self) -> "int | None":
        """The earliest day whose puzzle was solved on the day."""
        runs = self.days[ON_THE_DAY].runs
        return runs[0][0] if runs else None

    def way_of(self, day: int) -> str:
        """The best way in which that day's puzzle has been solved, if it has."""
        for way in WAYS:
            if self.days[way].run_through(day):
                return way
        return ""

    def days_in_a_row(self, today: int) -> int:
        """With any days after today, since a change of time zone can put the date back."""
        days, is_lost = self.days[ON_THE_DAY], HELP in self.stumbles.get(today, "")
        return days.run_through(today) or (0 if is_lost else days.run_through(today - 1))

    def run_in_words(self, today: int) -> str:
        run = self.days_in_a_row(today)
        return ngettext("{count} day in a row", "{count} days in a row", run) if run > 1 else ""

    def _read_version_1(self, item: Fields) -> None:
        """Whatever the number says: a tab of an earlier release may still be open, and writing."""
        last, run = item.whole("day", _MAX_DAY), item.whole("run", _MAX_DAY)
        if last:
            self.days[ON_THE_DAY].add(max(last - max(run, 1) + 1, 0), last)
        tried = item.whole("tried", _MAX_DAY)
        stumbles = item.text("stumbles", lambda text: not text.strip(WRONG + HELP))
        # An unsolved day now has another puzzle, which starts with a clean slate.
        if stumbles and self.has_day(tried):
            self.stumbles.setdefault(tried, stumbles)


def record_solved(saves: Saves, puzzle_id: str) -> None:
    solutions = Solutions(saves)
    _save(saves, solutions, {"solved": " ".join(sorted(solutions.ids | {puzzle_id}))})


def record_day(saves: Saves, day: int, way: str) -> None:
    solutions = Solutions(saves)
    if solutions.way_of(day) not in WAYS[: WAYS.index(way) + 1]:
        solutions.days[way].add(day, day)
        _save(saves, solutions, {})


def record_stumble(saves: Saves, day: int, kind: str) -> None:
    """Only what comes before the day's solution counts. The days beside it may still be in play,
    in another tab or time zone."""
    solutions = Solutions(saves)
    if not solutions.has_day(day):
        kept = {each: text for each, text in solutions.stumbles.items() if abs(each - day) <= 1}
        if len(kept.get(day, "")) < _MAX_STUMBLES or kind not in kept[day]:
            kept[day] = kept.get(day, "") + kind
        solutions.stumbles = kept
        _save(saves, solutions, {})


def record_help(saves: Saves, puzzle_id: str, day: int) -> None:
    solutions = Solutions(saves)
    ids = set(solutions.helped_on(day)) | {puzzle_id}
    _save(saves, solutions, {"helped_on": day, "helped": " ".join(sorted(ids))})


def newer_warning(solutions: Solutions) -> str:
    if solutions.is_newer:
        return _("Your puzzle progress is from a newer version, so nothing is added to it.")
    return ""


def _save(saves: Saves, solutions: Solutions, changes: "Document") -> None:
    if solutions.is_newer:
        return
    tries = [f"{day}:{text}" for day, text in sorted(solutions.stumbles.items())]
    fields: "Document" = {"version": VERSION, "tries": " ".join(tries) or None}
    fields.update({way: days.text() or None for way, days in solutions.days.items()})
    fields.update(dict.fromkeys(_FIELDS_OF_VERSION_1))
    fields.update(changes)
    saves.update(ITEM, fields)


def _is_id(word: str) -> bool:
    return len(word) == ID_LENGTH and not word.strip("0123456789abcdef")


def _is_day(text: str) -> bool:
    return 0 < len(text) < 9 and not text.strip("0123456789")


def _is_run(word: str) -> bool:
    first, dash, last = word.partition("-")
    return _is_day(first) and (not dash or (_is_day(last) and int(first) <= int(last)))


def _is_tries(word: str) -> bool:
    day, _colon, stumbles = word.partition(":")
    return _is_day(day) and not stumbles.strip(WRONG + HELP)
