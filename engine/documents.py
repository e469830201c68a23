"""Data from outside, whether saves, files or peers: its JSON, its limits and its versions."""

import json

from engine.text import _

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeGuard

    Document = dict[str, Any]

MAX_DEPTH = 24


class BadDocument(ValueError):
    """Text or data that cannot be used. The message names the cause."""


class NewerVersion(BadDocument):
    """Not damaged, and so never to be mended, replaced or reset."""

    def __init__(self) -> None:
        super().__init__(_("it comes from a newer version of the game"))


class Format:
    """One kind of stored data. `migrations[n]` turns a document of version n + 1 into the next.

    A file also carries the `name`, so that one kind is not taken for another.
    """

    def __init__(
        self, name: str, max_bytes: int, migrations: "Sequence[Callable[[Document], Document]]" = ()
    ) -> None:
        self.name = name
        self.max_bytes = max_bytes
        self.version = len(migrations) + 1
        self._migrations = migrations

    def read(self, data: "bytes | str") -> "Document":
        """The document, at the present version. Raises BadDocument."""
        return self.migrated(parse(data, self.max_bytes))

    def read_record(self, record: object) -> "Document":
        """From the database, where a record that should be text may be missing, or bytes."""
        return self.read(record) if isinstance(record, str) else self.migrated(None)

    def migrated(self, document: object) -> "Document":
        if not isinstance(document, dict):
            raise BadDocument(_("it is damaged"))
        for migrate in self._migrations[check_version(document.get("version"), self.version) - 1 :]:
            document = migrate(document)
        return document

    def is_named_in(self, document: object) -> bool:
        return isinstance(document, dict) and document.get("format") == self.name


def check_version(version: object, newest: int) -> int:
    if type(version) is not int or version < 1:
        raise BadDocument(_('its "version" is missing or unknown'))
    if version > newest:
        raise NewerVersion()
    return version


class JsonReader:
    """Python's own. The page's is the browser's, since MicroPython's lets malformed text pass."""

    def loads(self, data: "bytes | str") -> "Any":
        """Raises BadDocument. A number too large for a float is null, as the browser writes it."""
        try:
            return json.loads(data, parse_float=_finite, parse_constant=_refuse_constant)
        except UnicodeError:
            raise BadDocument(_("it is not text in UTF-8 or UTF-16")) from None
        except RecursionError:
            raise _too_deep() from None
        except json.JSONDecodeError as error:
            cause = _("it is not valid JSON: it is damaged or cut off on line {n}", n=error.lineno)
            raise BadDocument(cause) from None
        except ValueError:
            raise BadDocument(_("it holds NaN, or another number that is out of range")) from None

    def members(self, text: str) -> "list[tuple[str, str]]":
        """An object's members, each still as JSON text. Raises BadDocument."""
        value = self.loads(text)
        if not isinstance(value, dict):
            raise BadDocument(_("it is damaged"))
        return [(name, json.dumps(member)) for name, member in value.items()]


reader = JsonReader()


def parse(data: "bytes | str", max_bytes: int) -> "Any":
    """The value in JSON text, or in a file of it in UTF-8 or UTF-16. Raises BadDocument."""
    check_size(len(data), max_bytes)
    value = reader.loads(data)
    level = [value]
    for _depth in range(MAX_DEPTH + 1):
        level = [each for each in level if isinstance(each, (dict, list))]
        if not level:
            return value
        level = [v for each in level for v in (each.values() if isinstance(each, dict) else each)]
    raise _too_deep()


def check_size(size: int, max_bytes: int) -> None:
    if not 0 <= size <= max_bytes:  # on the page, a size past 32 bits arrives negative
        amount, unit = (
            (max_bytes // 10**6, "MB") if max_bytes >= 10**6 else (max_bytes // 1000, "KB")
        )
        raise BadDocument(_("it is larger than the limit of {n} {unit}", n=amount, unit=unit))


def is_whole(value: object, low: int, high: int) -> "TypeGuard[int]":
    """Whether `value` is an int, and not a bool, from `low` to `high` inclusive."""
    return type(value) is int and low <= value <= high


def is_number(value: object, low: float, high: float) -> "TypeGuard[float]":
    """Whether `value` is an int or float in range, which NaN never is."""
    return isinstance(value, (int, float)) and type(value) is not bool and low <= value <= high


def _finite(text: str) -> "float | None":
    return float(text) if abs(float(text)) < float("inf") else None


def _refuse_constant(name: str) -> None:
    raise ValueError(name)


def _too_deep() -> BadDocument:
    return BadDocument(_("it is nested deeper than the limit of {n} levels", n=MAX_DEPTH))
