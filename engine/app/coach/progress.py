"""Which puzzles are solved, kept in the saves' "puzzles" section."""

from engine.app.saves import Saves
from engine.documents import is_whole

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SECTION = "puzzles"
ID_LENGTH = 5
_MAX_DAY = 10**7


class Progress:
    """Every sound value of a section. An id that this version does not know is still sound."""

    def __init__(self, section: "dict[str, Any]") -> None:
        text, day, run = section.get("solved", ""), section.get("day", 0), section.get("run", 0)
        words = text.split() if isinstance(text, str) else ["?"]
        ids = [word for word in words if _is_id(word)]
        self.solved = set(ids)
        self.day = day if is_whole(day, 0, _MAX_DAY) else 0  # when a daily puzzle was last solved
        self.run = run if is_whole(run, 0, _MAX_DAY) else 0  # how many days in a row up to then
        self.damaged = (ids, self.day, self.run) != (words, day, run)

    def days_in_a_row(self, today: int) -> int:
        return self.run if today - self.day <= 1 else 0


def saved_progress(saves: Saves) -> Progress:
    progress = Progress(saves.section(SECTION))
    if progress.damaged:
        saves.report_damage()
    return progress


def record_solved(saves: Saves, puzzle_id: str, day: "int | None") -> None:
    """`day` is given for a puzzle of the day."""

    def record(section: "dict[str, Any]") -> None:
        progress = Progress(section)
        if day is not None and day != progress.day:
            progress.run = min(progress.run + 1, _MAX_DAY) if day == progress.day + 1 else 1
            progress.day = day
        solved = " ".join(sorted(progress.solved | {puzzle_id}))
        section.update({"solved": solved, "day": progress.day, "run": progress.run})

    saves.update(SECTION, record)


def _is_id(word: str) -> bool:
    return len(word) == ID_LENGTH and all(letter in "0123456789abcdef" for letter in word)
