"""What the player chooses on the Settings screen."""

from engine.app.effects import Confirm, Focus, LoadLanguage, ScrollTo
from engine.app.feature import Feature
from engine.app.languages import LANGUAGES
from engine.app.manifest import FEATURES
from engine.app.saves import ratings
from engine.app.saves.pair import Pair
from engine.app.saves.pieces import saved_pieces
from engine.app.view import choices
from engine.features.play.feedback import SOUNDS, has_sound, theme
from engine.features.preferences.pieces import BadPiece, check_pieces, is_piece, retyped
from engine.players.levels import RATED_GAMES
from engine.text import N_, _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.address import Address
    from engine.app.view import View
    from engine.features.preferences import panels

_PAIRS = (
    ("X O", N_("X O, the drawn marks")),
    ("🦄 🌈", N_("Unicorn and rainbow")),
    ("🐱 🐶", N_("Cat and dog")),
    ("🌞 🌙", N_("Sun and moon")),
    ("🦖 🚀", N_("Dinosaur and rocket")),
    ("🍓 🥝", N_("Strawberry and kiwi")),
)


class Preferences(Feature):
    _refused: "tuple[str, str, str] | None" = None  # both fields as typed, and the cause
    _language = ""  # the latest that was asked for

    def on_sound(self, name: str, is_on: str) -> None:
        self.app.saves.update("preferences", {"sound": bool(is_on)})
        if is_on:
            self.app.emit(SOUNDS["X"])

    async def on_reset_scores(self) -> None:
        app = self.app
        text = _(
            "This clears every tally, streak and match score, and the ratings on Learn. "
            "It cannot be undone."
        )
        if not await Confirm(_("Reset all scores?"), text, _("Reset scores")):
            return
        for name, entry in FEATURES.items():
            if any(app.saves.text(item) for item in entry.scores):
                feature: "Feature | None" = await app.load(name)
                if not feature:
                    return
                feature.reset_scores()
        app.scores.reset()
        Pair(app.saves).reset_scores()
        app.saves.put_all({ratings.PREFIX + key: {} for key in RATED_GAMES})
        app.acknowledge(_("Scores reset."))

    def on_theme(self, name: str, value: str) -> None:
        self.app.saves.update("preferences", {"theme": value})

    async def on_language(self, code: str) -> None:
        """An empty code is the browser's. The page reloads, so that no old words remain."""
        app, self._language = self.app, code
        wanted, waiting = code or app.device.browser_language, _("Loading…")
        try:
            if wanted not in ("en", app.device.language):
                app.notify(waiting)
                await LoadLanguage(wanted)
        except OSError as error:
            app.notify(_("That language could not be downloaded: {cause}.", cause=error))
            return
        finally:
            app.withdraw(waiting)
        if code != self._language or app.navigation.section != "settings":
            return  # the player has gone on to something else
        app.saves.update("preferences", {"language": code})
        # Where nothing can be saved, the address keeps it.
        app.navigation.language = wanted if app.saves.problem else ""
        if wanted != app.device.language:
            app.navigation.reload_at("?screen=settings#language")

    def open_link(self, address: "Address") -> None:
        """After that reload, the focus goes back to where it was."""
        self.app.emit(Focus([row["id"] for row in self._languages() if row["chosen"]][0]))

    def on_preset(self, pair: str) -> None:
        before = self._fields()
        self.on_pieces(*pair.split(" "))
        if any(before) and " ".join(before) not in [each for each, _label in _PAIRS]:
            self.app.notify(
                _("Your own pieces were replaced."), undo=lambda: self.on_pieces(*before)
            )

    def on_typing(self, x_text: str, o_text: str) -> None:
        """An emoji is taken as soon as it is typed, also beside the piece that it replaces."""
        typed = zip(self._retyped(x_text, o_text), self._fields())
        if all(is_piece(self.app.device, text, piece) for text, piece in typed if text):
            self.on_pieces(x_text, o_text)
        elif self._refused:
            self._refused = (x_text, o_text, "")

    def on_pieces(self, x_text: str, o_text: str) -> None:
        try:
            pieces = check_pieces(self.app.device, self._retyped(x_text, o_text), self._fields())
        except BadPiece as error:
            self._refused = (x_text, o_text, str(error))
            self.app.say(str(error))
            self.app.emit(ScrollTo("pieces-problem"))
        else:
            self._refused = None
            self.app.saves.put("pieces", pieces)
            self.app.say(_("Pieces: {x} and {o}.", x=pieces["X"], o=pieces["O"]))

    def fill(self, view: "View") -> None:
        if self.app.navigation.section != "settings":
            return
        saves, (x, o) = self.app.saves, self._fields()
        typed = self._refused or (x, o, "")
        pairs = [(pair, _(label)) for pair, label in _PAIRS]
        themes = [("device", _("Device")), ("light", _("Light")), ("dark", _("Dark"))]
        view.panels["preferences"] = {
            "languages": self._languages(),
            "has_sound": has_sound(saves),
            "themes": choices("theme", themes, theme(saves)),
            "pairs": choices("pair", pairs, (x or "X") + " " + (o or "O")),
            "x": typed[0],
            "o": typed[1],
            "problem": typed[2],
        }

    def _languages(self) -> "list[panels.Language]":
        device, saved = self.app.device, self.app.saves.read("preferences").text("language")
        is_automatic = not (saved or self.app.navigation.language)
        chosen = (
            "" if is_automatic and device.language == device.browser_language else device.language
        )
        return [
            {
                "id": "language-" + code,
                "value": code,
                "label": name,
                "lang": code or None,
                "chosen": code == chosen,
            }
            for code, name in [("", _("Automatic"))] + list(LANGUAGES)
        ]

    def _retyped(self, x_text: str, o_text: str) -> "list[str]":
        x, o = self._fields()
        return [retyped(self.app.device, x_text, x), retyped(self.app.device, o_text, o)]

    def _fields(self) -> "list[str]":
        """What the two fields hold, which is nothing for a drawn mark."""
        pieces = saved_pieces(self.app.saves)
        return ["" if pieces[side] == side else pieces[side] for side in "XO"]
