"""The tallies and the streak, and what the page has to say about storage."""

from engine.app.descriptions import game_title, opponent_title
from engine.app.scores import OUTCOMES
from engine.app.table import View
from engine.rules.game import other_side
from page.dom import by_id, set_attribute, set_text, show
from page.shell import Page

_RIVALS = {"computer": "Computer", "evolving": "Computer", "remote": "Friend"}


class ScorePanel:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._painted: "tuple[object, ...]" = ()
        self._problem = ""
        page.actions["reset-scores"] = lambda button: page.messages.confirm(
            "Reset all scores?",
            "This clears the tallies and streaks of every game and level. It cannot be undone.",
            "Reset scores",
            self._reset,
        )
        page.painters.append(self._paint)

    def _reset(self) -> None:
        self._page.session.scores.reset()
        self._page.perform([("notice", "Scores reset.")])

    def _paint(self, view: View) -> None:
        session = self._page.session
        settings, scores = session.settings, session.scores
        visit, all_time = scores.this_visit(settings.slot), scores.all_time(settings.slot)
        side = settings.side if settings.against_machine else "X"
        if settings.opponent == "remote":
            side = view.side or side
        self._paint_problem()
        if (settings, visit, all_time, side) == self._painted:
            return
        self._painted = (settings, visit, all_time, side)

        rival = _RIVALS.get(settings.opponent)
        names = ("You", "Draws", rival) if rival else ("X wins", "Draws", "O wins")
        for outcome, name, tone in zip(OUTCOMES, names, (side, "draw", other_side(side))):
            box = by_id("tally-" + outcome)
            set_attribute(box, "data-tone", tone)
            set_attribute(box.querySelector(".glyph"), "data-mark", tone)
            set_text(box.querySelector(".name"), name)
            set_text(box.querySelector(".visit"), visit[outcome])
            set_text(box.querySelector(".all-time"), all_time[outcome])
        set_text(by_id("score-title"), game_title(settings.game) + " · " + opponent_title(settings))
        show(by_id("streak-line"), settings.against_machine)
        set_text(by_id("streak"), all_time["streak"])
        set_text(by_id("best-streak"), all_time["best"])

    def _paint_problem(self) -> None:
        problem = self._page.saves.problem
        if problem != self._problem:
            self._problem = problem
            set_text(by_id("storage-problem"), problem)
            if problem:
                self._page.messages.say(problem)
