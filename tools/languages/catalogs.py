"""The PO files: reading them, bringing them up to date, and saying what is wrong with them."""

import gettext
import string
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, write_po

from engine.app.languages import LANGUAGES
from tictactoe.terminal import tell

from ..checkout import ROOT
from .extraction import template
from .titles import add_titles

TRANSLATED = [code for code, _name in LANGUAGES if code != "en"]
COUNTS = range(200)  # enough to meet every form of a plural


def po_file(code: str) -> Path:
    return ROOT / "page" / "languages" / f"{code}.po"


def read(code: str) -> Catalog:
    try:
        with po_file(code).open(encoding="utf-8-sig") as file:
            return read_po(file, abort_invalid=True)
    except (PoFileError, UnicodeDecodeError) as error:
        raise ValueError(f"{code}.po is not a PO file in UTF-8: {error}") from None


def write(catalog: Catalog, file: Path) -> None:
    with file.open("wb") as out:
        write_po(out, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def update() -> int:
    """The translate verb. A message that has changed keeps its old translation, marked fuzzy."""
    status = 0
    for code in TRANSLATED:
        catalog = read(code) if po_file(code).exists() else Catalog(code, fuzzy=False)
        catalog.update(template(), update_creation_date=False)
        for message in catalog:
            message.flags -= {"python-format"}
        write(catalog, po_file(code))
        for fault in faults(read(code)):
            tell(f"{code}.po: {fault}")
            status = 1
    add_titles([read(code) for code in TRANSLATED])
    return status


def faults(catalog: Catalog) -> Iterator[str]:
    wanted = {message.id: message for message in template() if message.id}
    found = {message.id: message for message in catalog if message.id}
    yield from (f"{key!r} is no longer used" for key in found if key not in wanted)
    for key, original in wanted.items():
        message = found.get(key)
        if not message or message.fuzzy or not all(forms_of(message)):
            yield f"{key!r} is not translated"
        elif _files(message) != _files(original):
            yield f"{key!r} has moved to another file"  # which decides when it is downloaded
        elif not _has_right_placeholders(message, catalog):
            yield f"{key!r} has the wrong placeholders"


def forms_of(message: Message) -> list[str]:
    return (
        list(message.string) if isinstance(message.string, tuple | list) else [message.string or ""]
    )


def form_numbers(catalog: Catalog) -> list[int]:
    """Which form each of the counts takes."""
    return list(map(gettext.c2py(catalog.plural_expr), COUNTS))


def _files(message: Message) -> set[str]:
    return {file for file, _line in message.locations}


def _has_right_placeholders(message: Message, catalog: Catalog) -> bool:
    """A form that stands for one count alone may spell it out."""
    if isinstance(message.id, str):
        return _placeholders(forms_of(message)[0]) == _placeholders(message.id)
    wanted, numbers = _placeholders(message.id[1]), form_numbers(catalog)
    return all(
        _placeholders(form) in (wanted, wanted - {"count"} if numbers.count(n) == 1 else wanted)
        for n, form in enumerate(forms_of(message))
    )


def _placeholders(text: str) -> set[str]:
    try:
        fields = list(string.Formatter().parse(text))
    except ValueError:
        return {"{"}
    return {
        name + (spec or "") + (cast or "") for _, name, spec, cast in fields if name is not None
    }
