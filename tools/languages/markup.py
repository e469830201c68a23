"""Finds the messages in markup, for Babel. page/static/language.js looks up the same ones."""

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import IO

SPOKEN_ATTRIBUTES = ("aria-label", "placeholder", "label", "content", "data-table")
_EMPTY = ("input", "meta", "link")
_VERBATIM = ("script", "code", "kbd")

Found = tuple[int, None, str, list[str]]  # its line, no function, the message and its comments


def extract(file: IO[bytes], *_settings: object, **_options: object) -> Iterator[Found]:
    reader = _Reader()
    reader.feed(file.read().decode())
    return iter(reader.found)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[Found] = []
        self._open: list[str] = []  # what each open element holds: text, verbatim or a sentence
        self._sentence, self._parts = "", list[str]()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if self._open[-1:] == ["sentence"]:
            self._sentence += f"{{{len(self._parts)}}}"
            self._parts.append("")
        is_verbatim = tag in _VERBATIM or attributes.get("translate") == "no"
        is_verbatim = is_verbatim or any(kind != "text" for kind in self._open)
        if not is_verbatim and (tag != "meta" or attributes.get("name") == "description"):
            for name in SPOKEN_ATTRIBUTES:
                self._add(attributes.get(name) or "", [])
        if tag not in _EMPTY:
            kind = "sentence" if "data-sentence" in attributes else "text"
            self._open.append("verbatim" if is_verbatim else kind)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _EMPTY and self._open.pop() == "sentence":
            parts = [f"{{{n}}} is {part or 'a number'}" for n, part in enumerate(self._parts)]
            self._add(self._sentence, ["; ".join(parts)])
            self._sentence, self._parts = "", []

    def handle_data(self, data: str) -> None:
        if self._open[-1:] == ["sentence"]:
            self._sentence += data
        elif "sentence" in self._open:
            self._parts[-1] += data
        elif "verbatim" not in self._open:
            self._add(data.strip(), [])

    def _add(self, text: str, comments: list[str]) -> None:
        """Unless it has no word in it, as a square's name, or is for the build to fill in."""
        if re.search("[A-Za-z]{2}", text) and "{{" not in text:
            self.found.append((self.getpos()[0], None, text, comments))
