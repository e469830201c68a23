"""Writes a site into a folder that may hold other people's files too."""

import base64
import hashlib
from pathlib import Path

Site = dict[str, bytes]  # contents by path, with forward slashes

RECORD = "site-files.txt"
# These name all the others, so they are written last: a host never serves half a version.
_ENTRY_POINTS = ("index.html", "sw.js")


def integrity(contents: bytes) -> str:
    """A file's hash, as the service worker and the page's policy write it."""
    return "sha256-" + base64.b64encode(hashlib.sha256(contents).digest()).decode()


def read_site(folder: Path) -> Site:
    return {path: (folder / path).read_bytes() for path in _recorded(folder)}


def write_site(site: Site, folder: Path) -> None:
    """Replaces or removes only what an earlier build recorded as its own."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, not a folder")
    earlier = _recorded(folder)
    changed = [path for path in site if not _holds(folder / path, site[path])]
    for path in changed:
        if path not in earlier and (folder / path).exists():
            raise ValueError(f"{folder / path} was not written by a build: choose another folder")
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, earlier | site.keys())
    for path in sorted(changed, key=lambda path: path in _ENTRY_POINTS):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(site[path])
    for path in earlier - site.keys():
        (folder / path).unlink(missing_ok=True)
        for parent in Path(path).parents[:-1]:
            if (folder / parent).is_dir() and not any((folder / parent).iterdir()):
                (folder / parent).rmdir()
    _record(folder, set(site))


def _holds(file: Path, contents: bytes) -> bool:
    return file.is_file() and file.read_bytes() == contents


def _recorded(folder: Path) -> set[str]:
    record = folder / RECORD
    paths = record.read_text(encoding="utf-8").splitlines() if record.is_file() else []
    inside = folder.resolve()
    return {path for path in paths if inside in (folder / path).resolve().parents}


def _record(folder: Path, paths: set[str]) -> None:
    (folder / RECORD).write_text("".join(f"{path}\n" for path in sorted(paths)), encoding="utf-8")
