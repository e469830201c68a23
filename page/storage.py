"""The small saves, in localStorage."""

import js

from engine.app.saves import STORAGE_KEY, Store
from page.dom import attempt


class LocalStore(Store):
    def read(self) -> "str | None":
        text: "str | None" = attempt(js.window, "localStorage.getItem", STORAGE_KEY)
        return text

    def write(self, text: str) -> None:
        attempt(js.window, "localStorage.setItem", STORAGE_KEY, text)
