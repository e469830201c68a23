"""What the app reads from the browser at once: engine/app/device.py describes it."""

import time

from page.browser.dom import attempt, options, window

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import date
    from typing import Any

    from engine.app.device import Store

_ASSUMED_GIGABYTES = 2  # only Chromium tells
# Spelt out, since \p{RGI_Emoji} needs Safari 17, and Intl.Segmenter needs Firefox 125.
_PICTURE = r"(?!\p{RI})[\p{Extended_Pictographic}\p{So}][\p{Emoji_Modifier}\u{E0020}-\u{E007F}]*"
_EMOJI = r"^(\p{RI}{2}|[#*0-9]\u20E3|" + _PICTURE + r"(\u200D" + _PICTURE + ")*)$"


class WebStorage:
    def __init__(self, name: str) -> None:
        self._name = name

    def get(self, key: str) -> "str | None":
        text: "str | None" = attempt(window, self._name + ".getItem", key)
        return text

    def set(self, key: str, text: "str | None") -> None:
        attempt(window, self._name + (".removeItem" if text is None else ".setItem"), key, text)

    def keys(self) -> "list[str]":
        return list(window.Object.keys(attempt(window.Reflect, "get", window, self._name)))


def _has_service_workers() -> bool:
    """Reading the property throws where storage is blocked, and it is absent without HTTPS."""
    try:
        return bool(attempt(window.Reflect, "get", window.navigator, "serviceWorker"))
    except OSError:
        return False


def _url(text: str) -> "Any":
    """Raises OSError. As an attribute, MicroPython would wrap the class in a plain function."""
    constructor = window.Reflect.get(window, "URL")
    return attempt(window.Reflect, "construct", constructor, window.Array.of(text))


class BrowserDevice:
    def __init__(self) -> None:
        self.store: "Store" = WebStorage("localStorage")
        self.tab_store: "Store" = WebStorage("sessionStorage")
        self.seed = int(window.crypto.getRandomValues(window.Int32Array.new(1))[0]) & 0x7FFFFFFF
        self.page_url = str(window.location.origin + window.location.pathname)
        self.can_share = hasattr(window.navigator, "share")
        self.can_work_offline = _has_service_workers()
        self.cores: int = getattr(window.navigator, "hardwareConcurrency", 1)
        self.gigabytes: float = getattr(window.navigator, "deviceMemory", _ASSUMED_GIGABYTES)
        chosen = window.language
        self.language: str = chosen.code
        self.wanted_language: str = chosen.wanted
        self.address_language: str = chosen.asked
        self.browser_language: str = chosen.ofBrowser
        self._connection = getattr(window.navigator, "connection", None)

    def clock(self) -> float:
        return float(window.performance.now() / 1000)

    def today(self) -> "date":
        from datetime import date

        now = window.Date.new()
        return date(now.getFullYear(), now.getMonth() + 1, now.getDate())

    def minutes(self) -> int:
        return int(time.time() // 60)

    def local_time(self, minutes: int) -> "tuple[int, int, int, int, int]":
        at = window.Date.new(minutes * 60_000.0)
        return at.getFullYear(), at.getMonth() + 1, at.getDate(), at.getHours(), at.getMinutes()

    def date_words(self, minutes: int) -> str:
        at = window.Date.new(minutes * 60_000.0)
        return str(at.toLocaleDateString(window.language.locale, options(dateStyle="medium")))

    def time_ago(self, count: int, unit: str) -> str:
        return str(window.Intl.RelativeTimeFormat.new(window.language.locale).format(-count, unit))

    def secret(self, digits: int) -> str:
        numbers = window.crypto.getRandomValues(window.Uint8Array.new(digits))
        return "".join([f"{number % 16:x}" for number in numbers])

    def prefers_reduced_motion(self) -> bool:
        return bool(window.matchMedia("(prefers-reduced-motion: reduce)").matches)

    def is_hidden(self) -> bool:
        return bool(window.document.hidden)

    def saves_data(self) -> bool:
        return getattr(self._connection, "saveData", False) is True

    def installation(self) -> str:
        if window.matchMedia("(display-mode: standalone)").matches:
            return "installed"
        return "offered" if getattr(window, "installOffer", None) else ""

    def pairs(self, query: str) -> "list[tuple[str, str]]":
        return [(pair[0], pair[1]) for pair in window.URLSearchParams.new(query)]

    def host(self, text: str) -> str:
        try:
            url = _url("http://" + text)
        except OSError:
            return ""
        port = url.port or _url("https://" + text).port  # each leaves out its own usual port
        if url.href != url.origin + "/" or port == "0":
            return ""
        return str(url.hostname + ":" + port if port else url.hostname)

    def is_emoji(self, text: str) -> bool:
        return bool(window.RegExp.new(_EMOJI, "u").test(text))
