"""Downloads of a class, made up in memory."""

import io
import zipfile

from tests.support.threads import perform


def bot(mark="", header=""):
    """`mark` makes it differ from other students' bots."""
    return f"{header}\ndef move(board):\n    return board.legal_moves[0]  # {mark}\n".lstrip()


def as_bytes(data):
    return data.encode() if isinstance(data, str) else data


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for path, data in files.items():
            archive.writestr(path, data or "")
    return packed.getvalue()


def write(folder, files):
    """None stands for an empty folder."""
    for path, data in files.items():
        (folder / path if data is None else (folder / path).parent).mkdir(
            parents=True, exist_ok=True
        )
        if data is not None:
            (folder / path).write_bytes(as_bytes(data))


def request_for(files):
    """From a dict by path, or from pairs where two have one path."""
    pairs = list(files.items()) if isinstance(files, dict) else files
    fields = {f"file{n}": as_bytes(data) for n, (_, data) in enumerate(pairs) if data is not None}
    return {"paths": [path for path, _ in pairs], **fields}


def dropped(files):
    """The students and the unused files, as the page is given them."""
    batches = [perform("handins.read", request_for(files))]
    while batches[-1]["left"]:
        batches.append(perform("handins.more", {}))
    return tuple([each for b in batches for each in b[key]] for key in ("students", "unused"))
