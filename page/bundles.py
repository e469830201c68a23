"""A bundle is a JSON map from path to text: many source files in a single download."""

import os


def unpack(files: "dict[str, str]") -> None:
    """Writes them into the interpreter's in-memory file system, ready to import."""
    folders = {path.rsplit("/", up)[0] for path in files for up in range(1, path.count("/") + 1)}
    for folder in sorted(folders):
        if not os.path.exists(folder):
            os.mkdir(folder)
    for path, text in files.items():
        with open(path, "w") as file:
            file.write(text)
