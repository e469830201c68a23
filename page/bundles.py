"""A bundle is a JSON map from path to text: many source files in a single download."""

import json
import os


def unpack(text: str) -> None:
    """Writes a bundle into the interpreter's in-memory file system, ready to import."""
    sources = json.loads(text)
    folders = {path.rsplit("/", up)[0] for path in sources for up in range(1, path.count("/") + 1)}
    for folder in sorted(folders):
        if not os.path.exists(folder):
            os.mkdir(folder)
    for path, source in sources.items():
        with open(path, "w") as file:
            file.write(source)
