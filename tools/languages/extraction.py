"""Every message of the product, as Babel finds them in its Python, markup and scripts."""

import functools
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file

from ..checkout import ROOT
from . import markup

_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "Nn_": (1, 2)}
_SOURCES = (
    "index.html",
    "page/static/*.js",
    "engine/**/*.py",
    "page/**/*.py",
    "page/screens/*/*.html",
)
_METHODS = {".py": "python", ".js": "javascript", ".html": markup.extract}


def sources() -> list[Path]:
    return [file for pattern in _SOURCES for file in sorted(ROOT.glob(pattern), key=Path.as_posix)]


@functools.cache
def template() -> Catalog:
    """A place has no line number, or most changes to the code would change every PO file."""
    catalog = Catalog()
    for file in sources():
        for _line, message, comments, _context in extract_from_file(
            _METHODS[file.suffix],  # type: ignore[arg-type]
            file,
            _KEYWORDS,
            comment_tags=["Translators:"],
            strip_comment_tags=True,
        ):
            place = (file.relative_to(ROOT).as_posix(), None)
            added = catalog.add(message, locations=[place], auto_comments=comments)  # type: ignore[list-item]
            added.flags -= {"python-format"}  # Babel takes "% of" for a placeholder
    return catalog
