"""Cuts a large file into small gzipped parts, which page/static/worker.js joins again.

So a slow download is kept as it arrives, and depends on neither the host's compression nor its
knowing the file's type.
"""

import functools
import gzip
import hashlib
import io
import zipfile
from pathlib import Path

from .folder import Site

PART_BYTES = 250_000  # five seconds at 400 kbit/s
_RUNS = (".py", ".so")
_UNUSED_FOLDERS = {"tests", "testing", "f2py", "_pyinstaller", "_examples"}


@functools.cache
def parts_of(path: str, contents: bytes) -> Site:
    """In order. Their names carry a hash, so that no cache can mix the parts of two builds."""
    packed = gzip.compress(contents, 6, mtime=0)
    stem = f"{path}.{hashlib.sha256(packed).hexdigest()[:8]}"
    starts = range(0, len(packed), PART_BYTES)
    return {f"{stem}.{n}.bin": packed[at : at + PART_BYTES] for n, at in enumerate(starts, 1)}


@functools.cache
def what_runs(wheel: Path) -> bytes:
    """A zip of its code alone, left for gzip to compress as one."""
    trimmed = io.BytesIO()
    with zipfile.ZipFile(wheel) as source, zipfile.ZipFile(trimmed, "w") as target:
        for name in sorted(source.namelist()):
            if name.endswith(_RUNS) and _UNUSED_FOLDERS.isdisjoint(name.split("/")):
                target.writestr(zipfile.ZipInfo(name), source.read(name))
    return trimmed.getvalue()
