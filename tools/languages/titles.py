"""The games' titles in every language, by which Open a game knows the heading of exported text."""

import json
from pathlib import Path

from babel.messages.catalog import Catalog

from engine import text
from engine.features.learn.exported import TITLES_FILE
from engine.rules.catalog import all_games


class _Translated(text.Language):
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def translation(self, message: str) -> str:
        found = self._catalog.get(message)
        return str(found.string) if found and found.string and not found.fuzzy else message


def add_titles(catalogs: list[Catalog]) -> None:
    """A title that is no longer used stays, since people have files that hold it."""
    file, english = Path(TITLES_FILE), text.language
    keys = json.loads(file.read_bytes())
    try:
        for text.language in (english, *map(_Translated, catalogs)):
            keys |= {game.title(): game.key for game in all_games()}
    finally:
        text.language = english
    file.write_bytes(json.dumps(keys, ensure_ascii=False, indent=0).encode() + b"\n")
