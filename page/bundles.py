"""A bundle is a JSON map from path to text: many files in a single download.

Bytecode, in a .mpy file, is in Base64.
"""

import os

from pyscript import window
from ubinascii import a2b_base64  # the one in binascii is written in Python, and slow


def unpack(bundle: object) -> "dict[str, str]":
    """Takes it as the browser parsed it, which is much quicker. Writes its code and data into the
    interpreter's in-memory file system, ready to import, and gives every file's text."""
    files = {path: getattr(bundle, path) for path in window.Object.keys(bundle).join().split(",")}
    folders = {path.rsplit("/", up)[0] for path in files for up in range(1, path.count("/") + 1)}
    for folder in sorted(folders):
        if not os.path.exists(folder):
            os.mkdir(folder)
    for path, text in files.items():
        if not path.endswith((".css", ".html")):
            with open(path, "wb") as file:
                file.write(a2b_base64(text) if path.endswith(".mpy") else text.encode())
    return files
