"""Packs the bundles as the site serves them."""

import base64
import gzip
import io
import json
import tarfile
from collections.abc import Iterable
from pathlib import Path

from tictactoe.site.folder import Site

from ..checkout import ROOT
from .bundles import page_bundles
from .bytecode import compiled


def bundle_files() -> dict[str, bytes]:
    """By path: the first load's two archives, and each feature's bundle."""
    contents = {name: for_micropython(files) for name, files in page_bundles().items()}
    first = {"engine.tgz": _tar(contents.pop("engine")), "page.bin": _joined(contents.pop("page"))}
    return {path: gzip.compress(data, mtime=0) for path, data in first.items()} | {
        # MicroPython does not join an escaped surrogate pair.
        f"bundles/{name}.json": json.dumps(as_bundle(files), ensure_ascii=False).encode()
        for name, files in contents.items()
    }


def for_micropython(files: Iterable[Path]) -> Site:
    """With bytecode in the place of Python."""
    found = read_files(files)
    for path in [path for path in found if path.endswith(".py")]:
        found[path.removesuffix(".py") + ".mpy"] = compiled(path, found.pop(path).decode())
    return found


def as_bundle(files: Site) -> dict[str, str]:
    return {
        path: (base64.b64encode(data) if path.endswith(".mpy") else data).decode()
        for path, data in files.items()
    }


def read_files(files: Iterable[Path]) -> Site:
    """With the same line endings on every system."""
    return {f.relative_to(ROOT).as_posix(): f.read_text("utf-8").encode() for f in sorted(files)}


def _tar(files: Site) -> bytes:
    """The same bytes for the same files. PyScript makes one folder at a time, so outer files
    come first."""
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(files, key=lambda path: (path.count("/"), path)):
            member = tarfile.TarInfo(path)
            member.size = len(files[path])
            archive.addfile(member, io.BytesIO(files[path]))
    return tar.getvalue()


def _joined(files: Site) -> bytes:
    """As main.py reads it."""
    folders = {folder.as_posix() for path in files for folder in Path(path).parents[:-1]}
    parts = [f"{folder} folder\n".encode() for folder in sorted(folders)]
    parts += [f"{path} {len(files[path])}\n".encode() + files[path] for path in sorted(files)]
    return b"".join(parts)
