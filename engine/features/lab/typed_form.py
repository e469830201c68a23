"""What has been typed into a form and not yet used. It is this tab's, and outlasts a reload."""

import json

from engine.documents import BadDocument, parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from engine.app.device import Store

_PREFIX = "tictactoe.form/"
_MAX_BYTES = 10_000


def read_typed(store: "Store", form: str) -> "dict[str, str]":
    try:
        texts = parse(store.get(_PREFIX + form) or "{}", _MAX_BYTES)
    except (OSError, BadDocument):
        return {}
    fields = texts.items() if isinstance(texts, dict) else ()
    return {name: text for name, text in fields if isinstance(text, str)}


def write_typed(store: "Store", form: str, texts: "dict[str, str]") -> None:
    try:
        store.set(_PREFIX + form, json.dumps(texts) if texts else None)
    except OSError:
        pass  # it then lasts only as long as the page
