"""Writes pages of feedback, in a worker. A page needs no other file, and has no script."""

import io
import itertools
import json
import zipfile
from collections.abc import Generator, Iterator
from html import escape
from typing import Any

from engine import text
from engine.bots.marks import Check, Marks
from engine.bots.picture import svg_of
from engine.features.classroom.words import feedback_name
from engine.messages import Clock, FeedbackService, File
from engine.names import file_name
from engine.rules.catalog import game_from_key
from engine.rules.notation import format_moves
from engine.text import _

Request = dict[str, Any]

_STYLE = """
@page { margin: 14mm; }
body { max-width: 46rem; margin: 0 auto; padding: 0 1rem; background: #fff; color: #201a38;
  font: 11pt/1.35 system-ui, sans-serif; overflow-wrap: anywhere; }
article { padding: 1rem 0; }
article + article { break-before: page; }
header { display: flex; gap: 1rem; align-items: center; justify-content: space-between;
  padding-bottom: 0.5rem; border-bottom: 2px solid; }
h1, h2, p, pre { margin: 0; }
h1 { font-size: 1.6em; }
h2 { font-size: 1em; }
.score { flex: none; font-size: 2em; font-weight: 700; }
.small, .score span { color: #5d5579; font-size: 9pt; font-weight: 400; }
.next { margin: 0.6rem 0; padding: 0.5rem 0.75rem; border: 2px solid #6746d3; }
section { display: flex; gap: 1rem; justify-content: space-between; padding: 0.4rem 0;
  border-bottom: 1px solid #ccc; break-inside: avoid; }
section > div { min-width: 0; }
section svg { flex: none; width: 26mm; height: 26mm; direction: ltr; }
.first svg { width: 42mm; height: 42mm; }
pre { margin: 0.2rem 0; padding: 0 0.5rem; border-left: 3px solid #b3123b; font-size: 9.5pt;
  white-space: pre-wrap; }
footer { margin-top: 0.5rem; }
@media print { body { max-width: none; padding: 0; font-size: 10pt; } article { padding: 0; } }
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(request: Request, clock: Clock) -> File:
    (student,) = _students(request)
    return {"file": _document(request, student[0], [_article(request, *student)])}


def archive(request: Request, clock: Clock) -> Generator[None, None, File]:
    """A file for each student to hand back, and one of them all to print."""
    packed, articles = io.BytesIO(), []
    names: set[str] = set()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as files:
        for student in _students(request):
            articles.append(_article(request, *student))
            tries = (feedback_name(student[0], "html", n) for n in itertools.count(1))
            name = next(each for each in tries if each not in names)
            names.add(name)
            path = file_name(_("To hand back"), "").rstrip(".") + "/" + name
            files.writestr(path, _document(request, student[0], articles[-1:]))
            yield
        everyone = _document(request, request["title"], articles)
        files.writestr(file_name(_("All to print"), "html"), everyone)
    return {"file": packed.getvalue()}


def _students(request: Request) -> Iterator[Any]:
    for number in itertools.count():
        if f"students{number}" not in request:
            return
        yield from json.loads(request[f"students{number}"])


def _document(request: Request, title: str, articles: list[str]) -> bytes:
    direction = "rtl" if text.language.is_right_to_left else "ltr"
    return (
        f'<!doctype html>\n<html lang="{escape(request["language"])}" dir="{direction}">\n'
        '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n{''.join(articles)}</html>\n"
    ).encode(errors="replace")


def _article(request: Request, name: str, data: object, cause: str) -> str:
    game, counted = game_from_key(request["game"]), request["counted"]
    marks = Marks(game, data) if data else None
    head = (
        f"<header><div><h1><bdi>{escape(name)}</bdi></h1>"
        f'<p class="small"><bdi>{escape(request["title"])}</bdi> · {escape(game.title())}</p></div>'
        f'<p class="score" dir="ltr">{marks.score(counted) if marks else 0}<span> / 100</span></p>'
        "</header>\n"
    )
    if not marks:
        problem = _("This hand-in could not be used: {cause}.", cause=cause)
        body = _next(problem, _("Hand in a .py file that has move(board)."))
        return f"<article>{head}{body}</article>\n"
    first = marks.next_check(counted)
    if first:
        body = _next(_("The next check to pass: “{check}”", check=first.title()), first.advice())
    else:
        body = _next(_("Every check is passed."), "")
    said = {first.advice() if first else ""}
    for check in [each for each in marks.checks if each.key in counted]:
        body += _section(check, check is first, said)
        said |= {check.advice(), check.problem()}
    return f"<article>{head}{body}<footer>{_line(marks.basis(), 'small')}</footer></article>\n"


def _next(heading: str, advice: str) -> str:
    return f'<div class="next"><h2>{escape(heading)}</h2>{_line(advice)}</div>\n'


def _section(check: Check, is_first: bool, said: set[str]) -> str:
    """One fault in the code can fail every check, and is shown in full only once."""
    failure = check.failure
    sign = "✓" if check.is_passed else "✗" if check.is_tried else "–"
    share = " · " + _("{n}%", n=check.share) if check.is_tried else ""
    words = f"<h2>{sign} {escape(check.title() + share)}</h2>" + _line(check.tally(), "small")
    words += _line(check.problem())
    if failure and failure.forfeit and check.problem() in said:
        return f"<section><div>{words}</div></section>\n"
    if failure and failure.forfeit and failure.forfeit.code:
        words += f'<pre dir="ltr">{escape(failure.forfeit.code)}</pre>'
    picture = ""
    if failure and failure.match:
        match = failure.match
        picture = svg_of(match, failure.played, failure.better)
        moves = format_moves(match.game, match.moves, " ")
        words += _line(_("Moves: {moves}", moves=moves) if moves else "", "small")
    words += "" if check.advice() in said else _line(check.advice())
    style = ' class="first"' if is_first else ""
    return f"<section{style}><div>{words}</div>{picture}</section>\n"


def _line(words: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f"<p{attribute}>{escape(words)}</p>" if words else ""


OPERATIONS = dict(
    [FeedbackService.page.served_by(page), FeedbackService.archive.served_by(archive)]
)
