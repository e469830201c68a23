"""Sharing a solved puzzle, in words that give none of it away."""

from engine.app.address import query_of
from engine.app.effects import Copy, Share
from engine.features.puzzles.dates import full_date, iso_date
from engine.features.puzzles.solved import HELP, WRONG, Solutions
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.app import App

_PICTURES = {WRONG: "❌", HELP: "💡"}


def address_of(puzzle_id: str) -> str:
    return query_of([("screen", "challenges"), ("puzzle", puzzle_id)])


async def share_link(app: "App", puzzle_id: str) -> None:
    await _send(app, app.device.page_url + address_of(puzzle_id), _("Link copied."))


async def share_result(app: "App", solved: Solutions, day: int) -> None:
    lines = [
        _("Tic-tac-toe puzzle of the day, {date}", date=full_date(day)),
        _result(solved, day),
        solved.run_in_words(day),
        app.device.page_url + address_of(iso_date(day)),
    ]
    text = "\n".join([line for line in lines if line])
    await _send(app, text, _("Result copied. It does not give the answer away."))


def _result(solved: Solutions, day: int) -> str:
    stumbles = solved.stumbles.get(day, "")
    wrong = stumbles.count(WRONG)
    if not solved.has_day(day):
        words = _("Solved with help")
    elif wrong:
        words = ngettext("Solved after {count} miss", "Solved after {count} misses", wrong)
    else:
        words = _("Solved at the first try")
    pictures = [_PICTURES[each] for each in stumbles[:9]] + (["✅"] if solved.has_day(day) else [])
    return ("".join(pictures) + " " + words).strip()


async def _send(app: "App", text: str, when_copied: str) -> None:
    if app.device.can_share and await Share(text) != "refused":
        return
    if await Copy(text):
        app.acknowledge(when_copied)
    else:
        app.notify(_("It could not be copied, so here it is: {result}", result=text))
