"""A bundle is a JSON map from path to text: many source files in a single download."""

import json
import os


def unpack(text: str) -> None:
    """Writes a bundle into the interpreter's in-memory file system, ready to import."""
    for path, source in json.loads(text).items():
        folders = path.split("/")[:-1]
        for depth in range(len(folders)):
            folder = "/".join(folders[: depth + 1])
            if not os.path.exists(folder):
                os.mkdir(folder)
        with open(path, "w") as file:
            file.write(source)
