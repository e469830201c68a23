"""Small saves: one versioned JSON document of named sections, each checked by its owner.

Storage that is blocked, full, damaged or written by a newer version never stops play. The
document then lives on in memory, and `problem` says what is not being saved.
"""

import json

from engine.documents import is_number, is_whole, salvage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

STORAGE_KEY = "tictactoe.saves"
VERSION = 1
MAX_BYTES = 1_000_000

_NOT_SAVED = "Scores, settings and the game in progress are not being saved."
BLOCKED = "This browser is blocking storage. " + _NOT_SAVED
FULL = "This browser's storage is full or blocked. " + _NOT_SAVED
NEWER = "Your saved data is from a newer version, so it is left untouched. " + _NOT_SAVED
DAMAGED = "Some saved data was damaged and could not be read. Everything else was kept."


class Store:
    """Where the document's text is kept: in memory here, in localStorage on the page.

    Either method may raise OSError.
    """

    def __init__(self, text: "str | None" = None) -> None:
        self.text = text

    def read(self) -> "str | None":
        return self.text

    def write(self, text: str) -> None:
        self.text = text


class Saves:
    def __init__(self, store: Store) -> None:
        self.problem = ""
        self._store = store
        self._sections: "dict[str, Any]" = {}
        self._stored_text: "str | None" = None
        self.refresh()

    def refresh(self) -> None:
        """Takes in whatever another tab has saved since the last look."""
        try:
            text = self._store.read()
        except OSError:
            self.problem = BLOCKED
            return
        if text == self._stored_text:
            return
        self._stored_text = text
        self._sections = {}
        if self.problem == NEWER:
            self.problem = ""
        if text is not None:
            self._open(text)

    def section(self, name: str) -> "dict[str, Any]":
        """A section to read, not to change. Its values are unchecked."""
        section = self._sections.get(name, {})
        if isinstance(section, dict):
            return section
        self.report_damage()
        return {}

    def update(self, name: str, change: "Callable[[dict[str, Any]], object]") -> None:
        """Lets `change` alter the newest copy of a section in place, and saves the result."""
        self.refresh()
        section = self._sections[name] = self.section(name)
        change(section)
        self._write()

    def put(self, name: str, key: str, value: object) -> None:
        """Saves one value of a section. None removes it."""
        if value is None:
            self.update(name, lambda section: section.pop(key, None))
        else:
            self.update(name, lambda section: section.update({key: value}))

    def put_section(self, name: str, values: "dict[str, Any]") -> None:
        self.refresh()
        self._sections[name] = values
        self._write()

    def sections(self) -> "dict[str, Any]":
        self.refresh()
        return dict(self._sections)

    def replace(self, sections: "dict[str, Any]") -> bool:
        """Whether everything was replaced in storage. If not, nothing has changed."""
        before, self._sections = self.sections(), dict(sections)
        self._write()
        stored = self.problem in ("", DAMAGED)
        if not stored:
            self._sections = before
        return stored

    def report_damage(self) -> None:
        self.problem = self.problem or DAMAGED

    def _open(self, text: str) -> None:
        document, fault = salvage(text, MAX_BYTES)
        if not isinstance(document, dict):
            self.report_damage()
            return
        version = document.pop("version", None)
        if is_whole(version, VERSION + 1, 10**6):
            self.problem = NEWER
            return
        if fault or version != VERSION:
            self.report_damage()
        self._sections = without_infinities(document)

    def _write(self) -> None:
        if self.problem in (BLOCKED, NEWER):
            return
        # The version and the scores come first, so that they outlive a cut-off document.
        names = sorted(self._sections, key=lambda name: (name != "scores", name))
        parts = [f'"version":{VERSION}']
        parts += [json.dumps(name) + ":" + json.dumps(self._sections[name]) for name in names]
        text = "{" + ",".join(parts) + "}"
        try:
            self._store.write(text)
        except OSError:
            self.problem = FULL
            return
        self._stored_text = text
        if self.problem == FULL:
            self.problem = ""


def without_infinities(value: "Any") -> "Any":
    """1e999 reads as infinity, which would be written back as something that is not JSON."""
    if isinstance(value, dict):
        return {key: without_infinities(item) for key, item in value.items()}
    if isinstance(value, list):
        return [without_infinities(item) for item in value]
    return None if isinstance(value, float) and not is_number(value, -1e308, 1e308) else value
