"""A bundle is a JSON map from path to text: many files in a single download.

Bytecode, in a .mpy file, is in Base64.
"""

import os

from ubinascii import a2b_base64  # the one in binascii is written in Python, and slow


def unpack(files: "dict[str, str]") -> None:
    """Writes them into the interpreter's in-memory file system, ready to import."""
    folders = {path.rsplit("/", up)[0] for path in files for up in range(1, path.count("/") + 1)}
    for folder in sorted(folders):
        if not os.path.exists(folder):
            os.mkdir(folder)
    for path, text in files.items():
        with open(path, "wb") as file:
            file.write(a2b_base64(text) if path.endswith(".mpy") else text.encode())
