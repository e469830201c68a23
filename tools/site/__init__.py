"""The static site: assembled from a checkout, or carried ready-built by the wheel."""

from pathlib import Path

from ..checkout import CACHE, IS_CHECKOUT
from .folder import read_site, write_site
from .preview import published_at

PREBUILT = Path(__file__).parent / "prebuilt"


def build(folder: Path, url: str | None = None) -> None:
    """`url` is the address at which the folder will be published."""
    if IS_CHECKOUT:
        from .assemble import assemble

        site = assemble()
    else:
        site = read_site(PREBUILT)
    write_site(published_at(url, site) if url else site, folder)


def current_site() -> Path:
    """A folder that holds the site as it is now."""
    if not IS_CHECKOUT:
        return PREBUILT
    build(CACHE / "site")
    return CACHE / "site"
