"""Static files, with {{names}} in them for the build to fill."""

import re
from pathlib import Path

from ..checkout import ROOT

STATIC = ROOT / "page" / "static"


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def fill(template: str, values: dict[str, str]) -> str:
    return re.sub(r"\{\{(\w+)\}\}", lambda found: values[found[1]], template)


def compact(markup: str) -> str:
    """Without its comments and indentation, which the first load need not carry."""
    return re.sub(r"\n\s+", "\n", re.sub(r"<!--.*?-->", "", markup, flags=re.DOTALL))
