"""The grade verb: a class's marks, their progress, their table and their CSV."""

import contextlib
import sys
from pathlib import Path

from tqdm import tqdm

from engine.bots import checks
from engine.bots.marks import Row, csv_lines, mark_sheet
from engine.handins.archives import Archives
from engine.handins.download import Download, download_of, handins_in
from engine.handins.handin import Unused
from engine.names import sort_key
from engine.rules import Game

from .. import files
from ..class_marking import ClassMarking
from ..players.given import given
from ..terminal import columns, one_line, tell

_MARKS = files.csv_kind("a class's marks", ("name", *checks.BASICS))


def grade(game: Game, chosen: list[str] | None, paths: list[str], csv: Path | None) -> int:
    """Interrupted, it still gives the marks so far, and keeps any file that was there."""
    counted = _counted(game, chosen)
    if csv:
        files.check(csv, _MARKS)
    root, links = given(paths)
    with contextlib.closing(Archives()) as archives:
        download = download_of(list(handins_in(root, archives)))
        marking = ClassMarking(game, download.students)
        status = _mark(marking, len(download.students)) if download.students else 1
    with files.uninterrupted():
        rows = _rows(download, marking)
        if csv and rows and (marking.marks or status == 1):
            text = "".join(csv_lines(rows, counted))
            doubt = "these marks are partial" if marking.marks else "nothing could be marked"
            objection = (lambda old: doubt) if status else None
            tell("Wrote the marks to " + files.save(csv, _MARKS, text, objection))
    paragraphs = [_table(rows, counted), _unused(download.unused + links)]
    if left := sum(not row.marks and not row.cause for row in rows):
        paragraphs.append([f"This is partial: {left} of {len(rows)} are not marked yet."])
    if any(paragraphs):
        print("\n\n".join("\n".join(lines) for lines in paragraphs if lines))
    if status == 1:
        tell("Nothing could be marked: there is no .py file that can be used.")
    return status


def _counted(game: Game, chosen: list[str] | None) -> list[str]:
    known = checks.checks_of(game)
    for key in chosen or ():
        if key not in known:
            raise ValueError(f"{game.key} has no check {key!r}; it has {', '.join(known)}")
    return checks.counted_in(game, chosen)


def _mark(marking: ClassMarking, total: int) -> int:
    """Gives the exit status."""
    try:
        with tqdm(total=total, unit="student", mininterval=0.5, file=sys.stderr) as bar:
            marking.run(bar.update)
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # a sandbox cannot start, which is no student's fault
        if not marking.marks:
            raise
        tell(f"Marking has stopped: {error}")
        return 2
    return 0 if marking.marks else 1


def _rows(download: Download, marking: ClassMarking) -> list[Row]:
    rows = [
        Row(each.name, each.source, marking.marks.get(number), marking.causes.get(number, ""))
        for number, each in enumerate(download.students)
    ]
    rows += [Row(each.name, each.path, None, each.cause) for each in download.unused if each.name]
    return sorted(rows, key=lambda row: (sort_key(row.name), row.source))


def _table(rows: list[Row], counted: list[str]) -> list[str]:
    sheet = [list(map(one_line, cells)) for cells in mark_sheet(rows, counted)]
    grid = columns([cells[:-1] for cells in sheet], left=0)
    lines = [f"{line}  {cells[-1]}" for line, cells in zip(grid, sheet)]
    return [line.rstrip() for line in lines] if rows else []


def _unused(unused: list[Unused]) -> list[str]:
    lines = [one_line(f"  {each.path}: {each.cause}") for each in unused]
    return ["These were not used:", *lines] if lines else []
