"""The list of puzzle packs in the drawer, and the card of the puzzle on the board."""

import js

from engine.app.coach.progress import SECTION, saved_progress
from engine.app.coach.puzzle_table import PuzzleTable
from engine.app.coach.puzzles import (
    PACKS,
    Puzzle,
    all_puzzles,
    day_number,
    next_unsolved,
    puzzle_of_the_day,
)
from engine.app.coach.values import count_of
from engine.app.table import View
from page.coach.tools import go_to_board
from page.dom import by_id, create, set_text, show
from page.shell import Page


def today() -> int:
    """By the device's own calendar, so the puzzle changes at the player's midnight."""
    now = js.Date.new()
    return day_number(now.getFullYear(), now.getMonth() + 1, now.getDate())


class PuzzlePanel:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._puzzles = all_puzzles()
        self._painted: "tuple[object, ...]" = ()
        self._solved: "set[str]" = set()
        self._counts = {}
        for name, _, title, _ in PACKS:
            self._counts[name] = create("span", {"class": "small"})
            attributes = {"type": "button", "data-action": "coach.open-pack", "value": name}
            button = create("button", attributes, title + " ", self._counts[name])
            by_id("puzzle-packs").append(button)
        page.actions["coach.open-pack"] = lambda button: self._open_pack(button.value)
        page.actions["coach.daily-puzzle"] = lambda button: self._open_daily()
        page.actions["coach.next-puzzle"] = lambda button: self._move_along(1)
        page.actions["coach.previous-puzzle"] = lambda button: self._move_along(-1)
        page.actions["coach.restart-puzzle"] = lambda button: self._move_along(0)
        page.painters.append(self._paint)

    def _pack(self, name: str) -> "list[Puzzle]":
        return [puzzle for puzzle in self._puzzles if puzzle.pack == name]

    def _open(self, puzzle: Puzzle, day: "int | None" = None) -> None:
        table = PuzzleTable(puzzle, self._page.saves, day)
        self._page.perform([("coach.lend", table), ("notice", table.introduction())])
        go_to_board()

    def _open_pack(self, name: str) -> None:
        self._open(next_unsolved(self._pack(name), self._solved))

    def _open_daily(self) -> None:
        day = today()
        self._open(puzzle_of_the_day(self._puzzles, day), day)

    def _move_along(self, step: int) -> None:
        table = self._page.guest
        if isinstance(table, PuzzleTable):
            index = (self._puzzles.index(table.puzzle) + step) % len(self._puzzles)
            self._open(self._puzzles[index], None if step else table.day)

    def _paint(self, view: View) -> None:
        self._paint_progress()
        table = self._page.guest
        show(by_id("puzzle-card"), isinstance(table, PuzzleTable))
        if isinstance(table, PuzzleTable):
            puzzle = table.puzzle
            place = f"{puzzle.number} of {len(self._pack(puzzle.pack))}"
            is_daily = table.day is not None
            set_text(by_id("puzzle-title"), "Puzzle of the day" if is_daily else puzzle.pack_title)
            state = [place] * (not is_daily) + ["✓ Solved"] * (puzzle.id in self._solved)
            set_text(by_id("puzzle-state"), " · ".join(state))
            set_text(by_id("puzzle-task"), table.task())
            by_id("next-puzzle").classList.toggle("primary", table.is_solved)

    def _paint_progress(self) -> None:
        saves, day = self._page.saves, today()
        if (saves.section(SECTION), day) == self._painted:
            return
        self._painted = (dict(saves.section(SECTION)), day)
        progress = saved_progress(saves)
        self._solved = progress.solved
        for name, element in self._counts.items():
            solved = [puzzle.id in progress.solved for puzzle in self._pack(name)]
            set_text(element, "✓ " * all(solved) + f"{sum(solved)} of {len(solved)}")
        run = progress.days_in_a_row(day)
        state = ["✓ Solved"] * (progress.day == day) + [count_of(run, "day") + " in a row"] * (
            run > 1
        )
        set_text(by_id("daily-state"), " · ".join(state) or "Not solved yet")
