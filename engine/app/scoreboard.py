"""The tallies and the streak above the board. They describe the mode on show."""

from engine.app.effects import Confirm
from engine.app.feature import Feature
from engine.app.pair import Pair
from engine.app.scores import OUTCOMES
from engine.rules.game import DRAW, other_side
from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import View


class Scoreboard(Feature):
    async def on_reset(self) -> None:
        app = self.app
        text = _("This clears every tally, streak and match score. It cannot be undone.")
        if not await Confirm(_("Reset all scores?"), text, _("Reset scores")):
            return
        if app.saves.text("remote-people") or app.saves.text("remote-games"):
            if not await app.load("friends"):
                return
            app.feature("friends").game.known.reset_tallies()
        app.scores.reset()
        Pair(app.saves).reset_scores()
        app.acknowledge(_("Scores reset."))

    def fill(self, view: "View") -> None:
        mode, scores = self.app.mode, self.app.scores
        tally = mode.settings.opponent.tally(self.app.saves, mode.settings.slot)
        visit, all_time, side = scores.this_visit(tally), scores.all_time(tally), mode.own_side
        columns = zip(OUTCOMES, mode.tally_names(), (side, DRAW, other_side(side)))
        view.panels["scores"] = {
            "tallies": [
                {
                    "id": "tally-" + outcome,
                    "name": name,
                    "tone": tone,
                    "visit": visit[outcome],
                    "all_time": all_time[outcome],
                }
                for outcome, name, tone in columns
            ],
            "has_streak": mode.settings.opponent.is_machine,
            "streak": all_time["streak"],
            "best": all_time["best"],
        }
