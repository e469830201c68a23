"""Files of results. Each replaces only a file of its own kind, and whole or not at all."""

import codecs
import os
import re
import secrets
import shutil
import signal
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from engine.documents import BadDocument
from engine.players.champion import MAX_BYTES, read_champion
from engine.spreadsheet import BYTE_ORDER_MARK

# A name that ends in one of these says what the file holds. Any other, such as .txt, does not.
_TELLING_SUFFIXES = {".csv", ".json", ".py", ".pyw", ".ipynb", ".js", ".sh", ".bat", ".cmd", ".exe"}
_TELLING_SUFFIXES |= {".tsv", ".xls", ".xlsx", ".ods", ".doc", ".docx", ".pdf", ".md", ".html"}
_TELLING_SUFFIXES |= {".toml", ".yaml", ".yml", ".xml", ".zip", ".gz", ".png", ".jpg", ".svg"}
_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class Kind(NamedTuple):
    noun: str  # such as "a champion"
    suffix: str
    read: Callable[[bytes], object]  # raises BadDocument for the contents of any other kind


CHAMPION = Kind("a champion", ".json", read_champion)


def csv_kind(noun: str, header: Sequence[str]) -> Kind:
    """A CSV that starts with those columns."""

    def read(data: bytes) -> None:
        if _columns(data)[: len(header)] != list(header):
            raise BadDocument(f"its first columns are not {', '.join(header)}")

    return Kind(noun, ".csv", read)


def _columns(data: bytes) -> list[str]:
    """A spreadsheet may have saved it again, in its own encoding, quotes and separators."""
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
    header = next((line for line in text.splitlines() if not line.startswith("sep=")), "")
    return [column.strip('" ').lower() for column in re.split("[,;\t]", header)]


def check(path: Path, kind: Kind) -> bytes:
    """Raises OSError unless the path can be written, and is absent, empty or of that kind.

    It changes nothing, and gives what the file holds, up to the size of the largest champion.
    """
    target = _target(path)
    try:
        data = _contents(path)
        _try_folder(target.parent)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror or error}") from None
    if data:
        try:
            kind.read(data)
        except BadDocument as error:
            raise OSError(
                f"will not write over {path}, which is not {kind.noun}: {error}"
            ) from None
        return data
    for suffix in (path.suffix.lower(), target.suffix.lower()):
        if suffix != kind.suffix and suffix in _TELLING_SUFFIXES:
            cause = f"{kind.noun} belongs in a {kind.suffix} file, not a {suffix} file"
            raise OSError(f"will not write {path}: {cause}")
    return data


def _target(path: Path) -> Path:
    """Where any links lead. `Path.resolve` would raise RuntimeError at a loop of them."""
    return Path(os.path.realpath(path))


def _contents(path: Path) -> bytes:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        return b""
    if not stat.S_ISREG(mode):
        raise OSError("it is not an ordinary file")
    with path.open("r+b") as file:  # which fails if it is read-only, or a spreadsheet has locked it
        return file.read(MAX_BYTES + 1)


def _try_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise OSError(f"there is no folder {folder}")
    draft = _draft_in(folder)
    try:
        draft.touch(exist_ok=False)
    except PermissionError:
        raise OSError("its folder is read-only") from None
    draft.unlink()


def _draft_in(folder: Path) -> Path:
    return folder / f".tictactoe-{secrets.token_hex(8)}.part"


def write(path: Path, kind: Kind, text: str) -> None:
    """Whole or not at all. A link stays a link, and the file keeps its mode. Raises OSError."""
    check(path, kind)
    if kind.suffix == ".csv":
        text = BYTE_ORDER_MARK + text.removeprefix(BYTE_ORDER_MARK)
    target = _target(path)
    draft = _draft_in(target.parent)
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            file.write(text.encode(errors="replace"))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)


def write_beside(path: Path, kind: Kind, text: str) -> Path:
    """Under the first free name of name-2, name-3 and so on, which it gives. Raises OSError."""
    for number in count(2):
        free = path.with_name(f"{path.stem}-{number}{kind.suffix}")
        with suppress(FileExistsError):
            free.touch(exist_ok=False)  # so that no other run can take the name
            break
    try:
        write(free, kind, text)
    except BaseException:
        free.unlink()
        raise
    return free


def save(path: Path, kind: Kind, text: str, objection: Callable[[bytes], str] | None = None) -> str:
    """Writes to the path, or else beside it, and gives the words for where it went and why.

    `objection` is given a file of this kind that is there, and says why it must be kept, if so.
    """
    try:
        data = check(path, kind)
        cause = objection(data) if data and objection else ""
        if not cause:
            write(path, kind, text)
            return str(path)
    except OSError as error:
        cause = str(error)
    return f"{write_beside(path, kind, text)} ({cause})"


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For saving results, which a second Ctrl-C would lose. Only in the main thread."""
    handlers = {each: signal.signal(each, signal.SIG_IGN) for each in _STOP_SIGNALS}
    try:
        yield
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
