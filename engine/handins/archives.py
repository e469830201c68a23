"""Opens zips as folders, within limits. Nothing is ever written out of one."""

import contextlib
import io
import re
import stat
import struct
import zipfile
import zlib
from functools import partial
from typing import IO

from engine.handins.tree import File, Folder, folder_of, is_litter, parts_of, too_many_files
from engine.text import _

MAX_ZIP_BYTES = 100_000_000
MAX_ENTRIES = 10_000
MAX_EXPANDED_BYTES = 250_000_000
MAX_RATIO = 100  # of what it expands to, to its size, once that is over `ANY_RATIO_BYTES`
ANY_RATIO_BYTES = 20_000_000
MAX_NESTING = 4
MAX_DEPTH = 40  # of folders
ALL_ZIPS = 4  # together, a download's zips may hold this many times what one may
_MAX_DIRECTORY_BYTES = 5_000_000
_KEPT_OPEN = MAX_NESTING + 1
_ENCRYPTED, _UTF8 = 0x1, 0x800
_UNICODE_PATH = 0x7075
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, UnicodeError, OverflowError)


class _RefusedError(Exception):
    """Not a ValueError, which is one of the ways in which zipfile says that a zip is damaged."""


class Archives:
    """The zips of one download. Only the few that were read last are held open."""

    def __init__(self) -> None:
        self._open: dict[File, tuple[zipfile.ZipFile, IO[bytes]]] = {}
        self._nesting: dict[File, int] = {}  # of the zips that are inside others
        self._entries_left = ALL_ZIPS * MAX_ENTRIES
        self._bytes_left = ALL_ZIPS * MAX_EXPANDED_BYTES

    def unpacked(self, file: File) -> Folder:
        """If it is refused, the folder is empty and has the cause as its `fault`."""
        try:
            return folder_of(file.stem, file.path, self._entries(file))
        except _RefusedError as error:
            cause = str(error)
        except OSError as error:
            cause = error.strerror or str(error)
        except (*_DAMAGE, ValueError, NotImplementedError):
            cause = _("it is damaged, or is not a zip")
        folder = Folder(file.stem, file.path)
        folder.fault = cause
        return folder

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1][1].close()

    def _entries(self, file: File) -> list[tuple[list[str], File | None]]:
        nesting = self._nesting.get(file, 0) + 1
        if nesting > MAX_NESTING:
            raise _RefusedError(_("it is inside {n} other zips", n=MAX_NESTING))
        if file.size > MAX_ZIP_BYTES:
            raise _RefusedError(_("the zip is over {n} MB", n=MAX_ZIP_BYTES // 10**6))
        members = _members(self._zip(file))
        self._check_size(file, [info for _parts, info in members])
        entries: list[tuple[list[str], File | None]] = []
        for parts, info in members:
            if info.filename.endswith(("/", "\\")):
                entries.append((parts, None))
                continue
            _check_data(self._zip(file), info)
            path = "/".join([file.path, *parts])
            member = File(parts[-1], path, info.file_size, partial(self._read, file, info))
            if member.suffix == ".zip":
                self._nesting[member] = nesting
            entries.append((parts, member))
        return entries

    def _check_size(self, file: File, members: list[zipfile.ZipInfo]) -> None:
        size = sum(max(info.file_size, info.compress_size) for info in members)
        limit = min(MAX_EXPANDED_BYTES, max(ANY_RATIO_BYTES, MAX_RATIO * file.size))
        if len(members) > MAX_ENTRIES:
            raise _RefusedError(too_many_files(MAX_ENTRIES))
        if size > limit:
            raise _RefusedError(_("the zip expands to over {n} MB", n=limit // 10**6))
        if size > self._bytes_left or len(members) > self._entries_left:
            raise _RefusedError(_("the zips hold too much together, so open fewer at once"))
        self._bytes_left -= size
        self._entries_left -= len(members)

    def _read(self, file: File, info: zipfile.ZipInfo) -> IO[bytes]:
        try:
            with self._zip(file).open(info) as stream:
                return io.BytesIO(stream.read(info.file_size))
        except (*_DAMAGE, _RefusedError):  # it has been changed since it was checked
            raise OSError(_("it is damaged, or is not a zip")) from None

    def _zip(self, file: File) -> zipfile.ZipFile:
        if file not in self._open:
            with contextlib.ExitStack() as failing:
                stream = failing.enter_context(file.open())
                if _directory_bytes(stream, file.size) > _MAX_DIRECTORY_BYTES:
                    raise _RefusedError(too_many_files(MAX_ENTRIES))
                self._open[file] = (zipfile.ZipFile(stream), stream)
                failing.pop_all()
        self._open[file] = self._open.pop(file)
        if len(self._open) > _KEPT_OPEN:
            self._open.pop(next(iter(self._open)))[1].close()
        return self._open[file][0]


def _directory_bytes(stream: IO[bytes], size: int) -> int:
    """zipfile reads the whole list of entries at once, however many it claims to have."""
    stream.seek(max(size - 2**16 - 100, 0))
    tail = stream.read()
    end = tail.rindex(b"PK\5\6")
    if end >= 76 and tail[end - 20 : end - 16] == b"PK\6\7":  # Zip64 has a record of its own
        return int.from_bytes(tail[end - 36 : end - 28], "little")
    return int.from_bytes(tail[end + 12 : end + 16], "little")


def _members(archive: zipfile.ZipFile) -> list[tuple[list[str], zipfile.ZipInfo]]:
    """With the parts of each one's path, and without links and litter."""
    members = []
    for info in archive.infolist():
        name = _name_of(info)
        parts = parts_of(name)
        if ".." in parts or (parts and re.match(r"[/\\]|[A-Za-z]:[/\\]", name)):
            raise _RefusedError(_("the zip names a path outside itself: {path}", path=name[:80]))
        if len(parts) > MAX_DEPTH:
            raise _RefusedError(_("its folders are over {n} deep", n=MAX_DEPTH))
        if parts and not any(map(is_litter, parts)) and not stat.S_ISLNK(info.external_attr >> 16):
            members.append((parts, info))
    return members


def _name_of(info: zipfile.ZipInfo) -> str:
    """A name that is not flagged should be in code page 437, but many tools write UTF-8."""
    if info.flag_bits & _UTF8:
        return info.filename
    extra = info.extra
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and length > 5:
            return extra[9 : 4 + length].decode()
        extra = extra[4 + length :]
    try:
        return info.filename.encode("cp437").decode()
    except UnicodeError:
        return info.filename


def _check_data(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> None:
    """zipfile stops at the size that an entry claims, so one that is larger fails its checksum.
    It sets no such bound on bzip2 or LZMA."""
    if info.flag_bits & _ENCRYPTED:
        raise _RefusedError(_("the zip needs a password"))
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _RefusedError(_("the zip is compressed in an unusual way, so unpack it first"))
    if info.header_offset < 0:
        raise zipfile.BadZipFile
    with archive.open(info) as stream:
        while stream.read(2**20):
            pass
