"""The Challenges screen: the puzzle of the day and the packs."""

from engine.app.feature import Feature
from engine.app.picture import picture_of
from engine.features.puzzles.mode import PuzzleMode
from engine.features.puzzles.packs import PACKS, all_puzzles, day_number, puzzle_of_the_day
from engine.features.puzzles.solved import saved_solutions
from engine.text import _, ngettext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.view import Panel, View


class Puzzles(Feature):
    _subject: "tuple[object, ...]" = ()

    def on_pack(self, name: str) -> None:
        solved = saved_solutions(self.app.saves).ids
        pack = [puzzle for puzzle in all_puzzles() if puzzle.pack == name]
        PuzzleMode(self.app, ([p for p in pack if p.id not in solved] or pack)[0]).open()

    def on_daily(self) -> None:
        PuzzleMode(self.app, puzzle_of_the_day(day_number(self.app.device.today()))).open()

    def open_link(self, address: "Address") -> None:
        query = address.query
        name = query.get("puzzle", "").strip().lower()
        found = [puzzle for puzzle in all_puzzles() if puzzle.id == name]
        if name == "daily":
            self.on_daily()
        elif found:
            mode = PuzzleMode(self.app, found[0])
            mode.resume(query.get("played", "").lower(), "helped" in query)
            mode.open()
        elif name:
            self.app.notify(_("There is no puzzle at that address."))

    def fill(self, view: "View") -> None:
        if self.app.navigation.top != "challenges":
            return
        day = day_number(self.app.device.today())
        subject = (self.app.saves.get("puzzles"), day)
        if subject != self._subject:  # counting the solved ones is too slow for every paint
            self._subject, self._panel = subject, self._describe(day)
        view.panels["puzzles"] = self._panel

    def _describe(self, day: int) -> "Panel":
        solved, packs = saved_solutions(self.app.saves), []
        for name, _game, title, _task in PACKS:
            pack = [puzzle for puzzle in all_puzzles() if puzzle.pack == name]
            done = len([puzzle for puzzle in pack if puzzle.id in solved.ids])
            count = "✓ " * (done == len(pack)) + _("{n} of {total}", n=done, total=len(pack))
            packs.append(
                {"name": name, "title": _(title), "count": count, "share": done / len(pack)}
            )
        run, daily = solved.days_in_a_row(day), puzzle_of_the_day(day)
        state = [_("✓ Solved")] * solved.has_day(day)
        state += [ngettext("{count} day in a row", "{count} days in a row", run)] * (run > 1)
        return dict(
            picture_of(daily.start()),
            packs=packs,
            daily=" · ".join(state) or _("Not solved yet"),
            daily_pack=_(daily.pack_title),
            daily_button=_("See it again") if solved.has_day(day) else _("Solve it"),
            daily_style="" if solved.has_day(day) else "primary",
        )
