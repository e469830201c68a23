"""The large files that the wheel carries ready-built, and that a checkout builds when asked."""

import functools
import sysconfig
import threading
from pathlib import Path

from .site.folder import Site, read_site, write_site
from .site.preview import published_at

ROOT = Path(__file__).resolve().parent.parent  # which holds `engine` too
IS_CHECKOUT = (ROOT / "pyscript.toml").is_file()
BUILT = ROOT / ".cache" if IS_CHECKOUT else ROOT / "tictactoe" / "built"

_lock = threading.Lock()


class SetUpError(Exception):
    """Something that is needed could not be had. The message says what."""


def _site_files() -> Site:
    if not IS_CHECKOUT:
        return read_site(BUILT / "site")
    from tools.site.assemble import assemble

    return assemble()


def site_folder() -> Path:
    """It holds the site as it is now."""
    if IS_CHECKOUT:
        build(BUILT / "site")
    return BUILT / "site"


def build(folder: Path, url: str | None = None) -> None:
    """Writes the site. `url` is the address at which the folder will be published."""
    site = _site_files()
    write_site(published_at(url, site) if url else site, folder)


def sandbox_runtime() -> tuple[Path, Path]:
    """Deno, and the folder of all that it is to run."""
    with _lock:
        return _sandbox_runtime()


@functools.cache
def _sandbox_runtime() -> tuple[Path, Path]:
    if not IS_CHECKOUT:
        from deno import find_deno_bin

        return Path(find_deno_bin()), BUILT / "sandbox"
    from tools.checkout import venv_python
    from tools.site.sandbox import sandbox_folder

    deno = venv_python("sandbox").with_name("deno" + sysconfig.get_config_var("EXE"))
    return deno, sandbox_folder()
