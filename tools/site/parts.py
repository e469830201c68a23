"""Cuts a large file into small gzipped parts, which page/static/downloads.js joins again.

So a slow download is kept as it arrives, and depends on neither the host's compression nor its
knowing the file's type.
"""

import gzip
import hashlib

from tictactoe.site.folder import Site

PART_BYTES = 250_000  # five seconds at 400 kbit/s


def parts_of(path: str, contents: bytes) -> Site:
    """In order. Their names carry a hash, so that no cache can mix the parts of two builds."""
    packed = gzip.compress(contents, 6, mtime=0)
    stem = f"{path}.{hashlib.sha256(packed).hexdigest()[:8]}"
    starts = range(0, len(packed), PART_BYTES)
    return {f"{stem}.{n}.bin": packed[at : at + PART_BYTES] for n, at in enumerate(starts, 1)}
