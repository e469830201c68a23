"""The cards beside the board: settings, scores and pieces. They describe the mode on show."""

from engine.app.effects import Confirm
from engine.app.feature import Feature
from engine.app.opponents import OPPONENTS, level_title
from engine.app.pieces import BadPiece, check_pieces
from engine.app.scores import OUTCOMES
from engine.documents import is_whole
from engine.players.levels import NAMED_LEVELS
from engine.rules.catalog import GAMES
from engine.rules.game import DRAW, other_side
from engine.text import N_, _, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.view import Panel, View

_USUAL_CUSTOM_SHARE = 55
_PAIRS = (
    ("X O", N_("X O, the drawn marks")),
    ("🦄 🌈", N_("Unicorn and rainbow")),
    ("🐱 🐶", N_("Cat and dog")),
    ("🌞 🌙", N_("Sun and moon")),
    ("🦖 🚀", N_("Dinosaur and rocket")),
    ("🍓 🥝", N_("Strawberry and kiwi")),
)


def _choices(name: str, options: "list[tuple[str, str]]", chosen: str) -> "list[Panel]":
    return [
        {"name": name, "value": v, "label": label, "chosen": v == chosen} for v, label in options
    ]


class SettingsCard(Feature):
    _sliding = ""  # the custom level under the player's finger
    _subject: "tuple[object, ...]" = ()

    async def on_choose(self, name: str, value: str) -> None:
        app, self._sliding = self.app, ""
        if name == "share":
            name = "level"
            app.saves.update("preferences", {"custom": int(value)})
        elif value == "custom":
            share = app.saves.get("preferences").get("custom")
            value = str(share if is_whole(share, 0, 100) else _USUAL_CUSTOM_SHARE)
        app.mode.choose(app.mode.settings.changed(**{name: value}))
        await app.seated()
        start = _("Resuming your game.") if app.mode.match.moves else _("New game.")
        app.say("" if app.mode.title else start, self._side_note(), sentence(app.mode.status()))

    def on_slide(self, share: str) -> None:
        self._sliding = share

    def fill(self, view: "View") -> None:
        subject = (self.app.mode.settings, self.app.mode.side, self._sliding)
        if subject != self._subject:  # most events change none of it
            self._subject, self._panel = subject, self._describe()
        view.panels["settings"] = self._panel

    def _describe(self) -> "Panel":
        played = self.app.mode.played_settings()
        played = played.changed(level=self._sliding) if self._sliding else played
        game, opponent = played.game, played.opponent
        chosen_side = self.app.mode.settings.side if self._side_note() else played.side
        is_custom = played.level not in NAMED_LEVELS
        levels = [(level, level_title(played, level)) for level in NAMED_LEVELS]
        levels.append(("custom", _("Custom")))
        return {
            "games": _choices("game", [(kind.name, _(kind.label)) for kind in GAMES], game.name),
            "aim": game.rule_card()[0],
            "rule": game.rule_card()[1],
            "has_options": bool(game.line_lengths),
            "misere": game.misere,
            "has_lines": len(game.line_lengths) > 1,
            "lines": _choices(
                "line", [(str(n), str(n)) for n in game.line_lengths], str(game.line)
            ),
            "opponents": _choices(
                "opponent", [(o.name, _(o.label)) for o in OPPONENTS], opponent.name
            ),
            "has_no_level": not opponent.has_levels,
            "levels": _choices("level", levels, "custom" if is_custom else played.level),
            "share": played.level if is_custom else "",
            "share_label": _("{share}%", share=played.level) if is_custom else "",
            "how_it_plays": opponent.how_it_plays(played),
            "has_no_side": not opponent.is_machine,
            "plays_x": chosen_side == "X",
            "plays_o": chosen_side == "O",
            "side_note": self._side_note(),
        }

    def _side_note(self) -> str:
        mode = self.app.mode
        if (
            mode.title
            or not mode.settings.opponent.is_machine
            or mode.side in ("", mode.settings.side)
        ):
            return ""
        if mode.settings.side == "X":
            return _("You will go first from the next game.")
        return _("You will go second from the next game.")


class ScoreCard(Feature):
    async def on_reset(self) -> None:
        text = _(
            "This clears the tallies and streaks of every game and level. It cannot be undone."
        )
        if await Confirm(_("Reset all scores?"), text, _("Reset scores")):
            self.app.scores.reset()
            self.app.notify(_("Scores reset."))

    def fill(self, view: "View") -> None:
        mode, scores = self.app.mode, self.app.scores
        settings, side = mode.played_settings(), mode.side or "X"
        visit, all_time = scores.this_visit(settings.slot), scores.all_time(settings.slot)
        columns = zip(OUTCOMES, settings.opponent.tally_names(), (side, DRAW, other_side(side)))
        view.panels["scores"] = {
            "title": settings.game.title() + " · " + settings.opponent.title(settings),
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
            "has_streak": settings.opponent.is_machine,
            "streak": all_time["streak"],
            "best": all_time["best"],
        }


class PiecesCard(Feature):
    _refused: "tuple[str, str, str] | None" = None  # both fields as typed, and the cause

    def on_preset(self, pair: str) -> None:
        self.on_type(*pair.split(" "))

    def on_type(self, x_text: str, o_text: str) -> None:
        try:
            pieces = check_pieces(x_text, o_text)
        except BadPiece as error:
            self._refused = (x_text, o_text, str(error))
            self.app.say(str(error))
        else:
            self._refused = None
            self.app.saves.put("pieces", pieces)
            self.app.say(_("Pieces: {x} and {o}.", x=pieces["X"], o=pieces["O"]))

    def fill(self, view: "View") -> None:
        x, o = view.pieces["X"], view.pieces["O"]
        typed = self._refused or (x * (x != "X"), o * (o != "O"), "")
        pairs = _choices("pair", [(pair, _(label)) for pair, label in _PAIRS], x + " " + o)
        view.panels["pieces"] = {"x": typed[0], "o": typed[1], "problem": typed[2], "pairs": pairs}
