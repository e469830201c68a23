"""The static site: assembled from a checkout, or carried ready-built by the wheel."""

from pathlib import Path

from ..checkout import CACHE, IS_CHECKOUT
from .folder import read_site, write_site

PREBUILT = Path(__file__).parent / "prebuilt"


def build(folder: Path) -> None:
    if IS_CHECKOUT:
        from .assemble import assemble

        write_site(assemble(), folder)
    else:
        write_site(read_site(PREBUILT), folder)


def current_site() -> Path:
    """A folder that holds the site as it is now."""
    if not IS_CHECKOUT:
        return PREBUILT
    build(CACHE / "site")
    return CACHE / "site"
