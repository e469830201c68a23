"""Zips as different tools write them, and those that are refused."""

import stat
import struct
import unicodedata
import zipfile

import pytest

from engine.handins import archives
from tests.support.downloads import bot, dropped, zipped

GOOD = {"Ada/bot.py": bot("a"), "Bo/bot.py": bot("b")}


def patched(data, offset, shape, value):
    """At that offset in the last entry of its directory."""
    data = bytearray(data)
    struct.pack_into(shape, data, data.rindex(b"PK\1\2") + offset, value)
    return bytes(data)


def link():
    info = zipfile.ZipInfo("Bo/secret.py")
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


REFUSED = {
    "over 1 MB": lambda: zipped({"a.bin": bytes(10**6)}, zipfile.ZIP_STORED),
    "over 50 files": lambda: zipped({f"{n}.py": "" for n in range(51)}),
    "has over 50": lambda: zipped({f"venv/{n:0200}": "" for n in range(100)}),
    "expands to over 2 MB": lambda: zipped({"bot.py": bytes(3 * 10**6)}),
    "damaged": lambda: patched(zipped(GOOD | {"a.bin": bytes(3 * 10**6)}), 24, "<I", 10),
    "is damaged": lambda: zipped(GOOD)[:-30],
    "not a zip": lambda: b"",
    "password": lambda: patched(zipped(GOOD), 8, "<H", 1),
    "unusual way": lambda: zipped(GOOD, zipfile.ZIP_BZIP2),
    "outside itself: ../a.py": lambda: zipped(GOOD | {"../a.py": ""}),
    "outside itself: /a.py": lambda: zipped(GOOD | {"/a.py": ""}),
    "outside itself: C:": lambda: zipped(GOOD | {"C:\\a.py": ""}),
    "outside itself: __MACOSX": lambda: zipped(GOOD | {"__MACOSX\\..\\..\\a.py": ""}),
    "over 40 deep": lambda: zipped({"a/" * 2000 + "bot.py": ""}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_zip_is_refused_and_inside_a_download_costs_only_its_student(cause, monkeypatch):
    limits = {"MAX_ZIP_BYTES": 10**6, "MAX_ENTRIES": 50, "ANY_RATIO_BYTES": 2 * 10**6}
    for name, value in (limits | {"_MAX_DIRECTORY_BYTES": 20_000}).items():
        monkeypatch.setattr(archives, name, value)
    bad = REFUSED[cause]()
    with pytest.raises(ValueError, match=f"^9B.zip: .*{cause}"):
        dropped({"9B.zip": bad})
    for path in ("Cy.zip", "Cy/work.zip", "Cy_3_assignsubmission_file/a.zip", "Cy_3_4_a.zip"):
        students, (unused,) = dropped({"9B.zip": zipped(GOOD | {path: bad})})
        assert [each["name"] for each in students] == ["Ada", "Bo"]
        assert (unused["name"], unused["path"]) == ("Cy", f"9B.zip/{path}")
        assert cause in unused["cause"]


def test_zips_within_zips_are_limited_in_depth_and_in_all(monkeypatch):
    data = zipped(GOOD)
    for _ in range(archives.MAX_NESTING):
        data = zipped({"a.zip": data})
    with pytest.raises(ValueError, match="inside 4 other zips"):
        dropped({"a.zip": data})
    monkeypatch.setattr(archives, "MAX_EXPANDED_BYTES", 10_000)
    students, unused = dropped({f"{n}.zip": zipped({"bot.py": bot("x" * 9000)}) for n in "abcde"})
    assert len(students) == 4 and "too much together" in unused[0]["cause"]


@pytest.mark.parametrize(
    "written",
    ["José".encode("cp437"), "José".encode(), unicodedata.normalize("NFD", "José").encode()],
)
def test_a_name_that_is_not_flagged_as_utf8_comes_out_right(written):
    stand_in = "Q" * len(written)
    data = zipped({f"{stand_in}\\bot.py": bot(), "Bo\\": None}).replace(stand_in.encode(), written)
    students, unused = dropped({"9B.zip": data})
    assert [each["name"] for each in students + unused] == ["José", "Bo"]


def test_a_link_in_a_zip_is_left_out():
    students, unused = dropped({"9B.zip": zipped(GOOD | {link(): "../Ada/bot.py"})})
    assert list(students[1]["files"]) == ["bot.py"] and not unused


def test_no_change_to_one_byte_of_a_zip_is_an_internal_error():
    data, outcomes = zipped({"Ada/bot.py": bot()}), set()
    for at in range(len(data)):
        try:
            students, _ = dropped({"a.zip": data[:at] + b"\xff" + data[at + 1 :]})
            outcomes.add(len(students))
        except ValueError as error:
            outcomes.add(str(error)[:7])
    assert outcomes == {0, 1, "a.zip: "}
