"""The list of packs, and opening their puzzles."""

from engine.app.feature import Feature
from engine.features.puzzles.mode import PuzzleMode
from engine.features.puzzles.packs import PACKS, all_puzzles, day_number, puzzle_of_the_day
from engine.features.puzzles.solved import saved_solutions
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import Panel, View


class Puzzles(Feature):
    _subject: "tuple[object, ...]" = ()

    def on_pack(self, name: str) -> None:
        solved = saved_solutions(self.app.saves).ids
        pack = [puzzle for puzzle in all_puzzles() if puzzle.pack == name]
        PuzzleMode(self.app, ([p for p in pack if p.id not in solved] or pack)[0]).open()

    def on_daily(self) -> None:
        day = day_number(self.app.device.today())
        PuzzleMode(self.app, puzzle_of_the_day(day), day).open()

    def fill(self, view: "View") -> None:
        day = day_number(self.app.device.today())
        subject = (self.app.saves.get("puzzles"), day)
        if subject != self._subject:  # counting the solved ones is too slow for every paint
            self._subject, self._panel = subject, self._describe(day)
        view.panels["puzzles"] = self._panel

    def _describe(self, day: int) -> "Panel":
        solved, packs = saved_solutions(self.app.saves), []
        for name, _game, title, _task in PACKS:
            done = [puzzle.id in solved.ids for puzzle in all_puzzles() if puzzle.pack == name]
            count = "✓ " * all(done) + _("{n} of {total}", n=sum(done), total=len(done))
            packs.append({"name": name, "title": _(title), "count": count})
        run = solved.days_in_a_row(day)
        state = [_("✓ Solved")] * (solved.day == day)
        state += [ngettext("{count} day in a row", "{count} days in a row", run)] * (run > 1)
        return {"packs": packs, "daily": " · ".join(state) or _("Not solved yet")}
