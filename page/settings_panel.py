"""The choice of game, opponent, level and side."""

from engine.app.descriptions import how_level_plays, rule_card, top_level_name
from engine.app.settings import Settings
from engine.app.table import View
from engine.documents import is_whole
from engine.players.levels import NAMED_LEVELS
from engine.rules.catalog import line_lengths
from page.dom import by_id, on, select_all, set_text, show
from page.shell import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from page.dom import Event

_USUAL_CUSTOM_SHARE = 55


class SettingsPanel:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._painted: "Settings | None" = None
        self._slider = by_id("share-of-perfect")
        on(by_id("settings"), "change", self._changed)
        on(self._slider, "input", self._sliding)
        page.painters.append(self._paint)

    def _custom_share(self) -> int:
        share = self._page.saves.section("preferences").get("custom")
        return share if is_whole(share, 0, 100) else _USUAL_CUSTOM_SHARE

    def _changed(self, event: "Event") -> None:
        control = event.target
        name, value = control.name, control.value
        if name == "misere":
            value = "1" if control.checked else ""
        elif name == "share":
            name = "level"
            self._page.saves.put("preferences", "custom", int(value))
        elif value == "custom":
            value = str(self._custom_share())
        self._painted = None
        self._page.change(self._page.session.settings.changed(name, value))

    def _sliding(self, event: "Event") -> None:
        self._describe_level(self._page.session.settings.changed("level", self._slider.value))

    def _describe_level(self, settings: Settings) -> None:
        set_text(by_id("level-line"), how_level_plays(settings))
        set_text(by_id("share-number"), self._slider.value + "%")

    def _paint(self, view: View) -> None:
        settings = self._page.session.settings
        if settings is self._painted:
            return
        self._painted = settings
        game, is_custom = settings.game, settings.level not in NAMED_LEVELS
        chosen = dict(settings.pairs())
        chosen["line"] = str(game.line)
        if is_custom:
            chosen["level"] = "custom"
            self._slider.value = settings.level
        lengths = [str(length) for length in line_lengths(game.name)]
        for radio in select_all("#settings input[type=radio]"):
            radio.checked = chosen[radio.name] == radio.value
            if radio.name == "line":
                show(radio.parentElement, radio.value in lengths)
        by_id("misere").checked = game.misere
        show(by_id("line-choice"), len(lengths) > 1)
        show(by_id("game-options"), lengths)
        for element, text in zip(select_all("#rule-card > span"), rule_card(game)):
            set_text(element, text)
        by_id("level-choice").disabled = settings.opponent != "computer"
        by_id("side-choice").disabled = not settings.against_machine
        set_text(by_id("top-level"), top_level_name(settings))
        show(by_id("custom-level"), is_custom)
        self._describe_level(settings)
