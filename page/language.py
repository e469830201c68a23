"""The player's language, from its catalog and the browser's Intl. The page and workers share it."""

import json

from engine.text import Language

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class BrowserLanguage(Language):
    """`chosen` is what page/static/language.js made. Its catalog stays in the browser, as a Map."""

    def __init__(self, window: "Any", chosen: "Any") -> None:
        self.is_right_to_left = chosen.direction == "rtl"
        self._window, self._locale, self._catalog = window, chosen.locale, chosen.catalog
        self._is_english = chosen.code == "en"
        self._found: "dict[str, str]" = {}
        self._rules: "Any" = None
        self._formats: "dict[tuple[int | None, bool], Any]" = {}

    def translation(self, message: str) -> str:
        return self._look_up(message) or message

    def plural(self, one: str, other: str, count: int) -> str:
        if self._is_english:
            return super().plural(one, other, count)
        self._rules = self._rules or self._window.Intl.PluralRules.new(self._locale)
        form = self._look_up(one + "|" + self._rules.select(float(count)))
        return form or self._look_up(one + "|other") or other

    def number(self, value: float, decimals: "int | None", is_signed: bool) -> str:
        if (decimals, is_signed) not in self._formats:
            style = {
                "minimumFractionDigits": decimals or 0,
                "maximumFractionDigits": 3 if decimals is None else decimals,
                "signDisplay": "always" if is_signed else "auto",
            }
            self._formats[decimals, is_signed] = self._window.Intl.NumberFormat.new(
                self._locale, self._window.JSON.parse(json.dumps(style))
            )
        return str(self._formats[decimals, is_signed].format(float(value)))

    def _look_up(self, key: str) -> str:
        if not self._is_english and key not in self._found and self._catalog.has(key):
            self._found[key] = self._catalog.get(key)
        return self._found.get(key, "")
