import io
import json
import zipfile
from pathlib import Path

import pytest

from tests.features.backup.test_backup import changed, exported, offer, restore
from tests.support.bots import FIRST
from tests.support.classroom import (
    ADDRESS,
    act,
    broken,
    change_game,
    csv_of,
    drop,
    folders,
    key_of,
    picked,
    rename,
    rows,
    settled,
    teacher,
)
from tests.support.headless import Browser
from tests.support.sandbox import HANGS

FIXTURE = Path(__file__).parents[2] / "fixtures" / "backup-2-class.json"
CLASS = {
    "class/ada/bot.py": "import helper\n\ndef move(board):\n    return helper.pick(board)\n",
    "class/ada/helper.py": "def pick(board):\n    return 1 / 0  # <b>\n",
    "class/bo/bot.py": FIRST,
    "class/cy/essay.docx": "x",
    "class/di/bot.py": FIRST + HANGS,
}


@pytest.fixture(scope="module")
def marked_once():
    return act(teacher(CLASS), "classroom.mark")


@pytest.fixture
def marked(marked_once):
    browser = Browser(seed=1)
    browser.records.update(marked_once.browser.records)
    return teacher(browser=browser)


def test_each_student_is_marked_in_a_sandbox_that_is_then_ended(marked_once):
    tab = marked_once
    assert [int(score) > 0 for score in rows(tab, "score")] == [False, True, False, False]
    notes = [row[-1] for row in csv_of(tab)[1:]]
    assert "ZeroDivisionError" in notes[0] and "took more than" in notes[3]
    assert [cell["text"] for cell in tab["marks"]["totals"]][:3] == ["1/3", "1/3", "0/3"]
    assert "“It runs”, for 2" in tab["marks"]["summary"]
    starts = [type(each).__name__ for each in tab.asked("StartSandbox", "StopSandbox")]
    assert starts[:3] == ["StartSandbox", "StartSandbox", "StopSandbox"]
    assert (starts.count("StartSandbox"), tab.sandboxes) == (3, {})


def test_the_checks_that_count_and_the_game_change_without_marking_again(marked):
    before = rows(marked, "name", "score")
    for key in ("wins", "blocks", "forks", "unbeatable", "runs"):
        act(marked, "screen.set", key, "")
    assert csv_of(marked)[2] == ["bo", "100", "100", "100", ""]
    assert rows(act(marked, "screen.sort", "score"), "name") == ["bo", "ada", "cy", "di"]
    for key in ("wins", "blocks", "forks", "unbeatable"):
        act(marked, "screen.set", key, "1")
    assert "Classic are kept" in change_game(marked, "ultimate").notice
    assert marked["class-work"]["button"] == "Mark 3 students"
    assert sorted(rows(change_game(marked, "classic"), "name", "score")) == before
    assert not marked.asked("StartSandbox")


def test_a_row_opens_its_code_and_its_lost_games_by_their_own_addresses(marked):
    tab = act(marked, "screen.student", key_of(marked, "ada"))
    assert (tab["listing"]["line"], tab["listing"]["numbers"]) == (4, "1\n2\n3\n4")
    listing = tab.press("screen.file", "file", "helper.py")["listing"]
    assert (listing["line"], listing["text"] + "\n") == (2, CLASS["class/ada/helper.py"])
    act(tab, "screen.step", "1")
    assert (tab["navigation"]["heading"], tab["student"]["place"]) == ("bo", "2 of 4")
    loss = tab["student-checks"]["losses"][0]
    tab.press("screen.watch_check", loss["value"])
    entries = len(tab.history)
    tab.reload().browser.wait(20)
    assert (tab.view.status, "As X: " + tab.moves) == ("The bot loses", loss["label"])
    assert len(tab.history) == entries
    assert [settled(tab.back())["navigation"]["heading"] for _ in range(3)] == [
        "bo",
        "ada",
        "Class 1",
    ]
    assert "not on this device" in settled(tab.go(ADDRESS + "&class=0&student=x")).notice
    assert not tab.asked("StartSandbox")


def test_feedback_is_a_page_for_each_student_that_shows_nobody_else(marked):
    rename(rename(marked, "ada", "<script>../x"), "di", "bo")
    download = act(marked, "classroom.feedback").asked("Download")[-1]
    archive = zipfile.ZipFile(io.BytesIO(download.parts[0]))
    pages = {name: archive.read(name).decode() for name in archive.namelist()}
    own = ("script-x-feedback", "bo-feedback", "bo-feedback-2", "cy-feedback")
    assert list(pages) == [*(f"to-hand-back/{name}.html" for name in own), "all-to-print.html"]
    assert [page.count("<article>") for page in pages.values()] == [1, 1, 1, 1, 4]
    assert not any(tag in page for page in pages.values() for tag in ("<script", "<b>", "src="))
    page = pages["to-hand-back/bo-feedback.html"]
    assert "The next check to pass: “It takes a win”" in page and page.count("<svg") == 4
    assert f">{rows(marked, 'score')[1]}<span> / 100" in page
    act(act(marked, "screen.student", rows(marked, "key")[1]), "screen.feedback")
    assert marked.asked("Download")[-1].parts == [page.encode()]


def test_marking_stops_and_resumes_after_a_reload_and_goes_on_elsewhere():
    tab = teacher(folders("ada", "bo", "cy", "di", "ed")).press("classroom.mark")
    tab.browser.run(until=lambda: tab["class-work"]["words"] == "Marked 2 of 5")
    assert not act(tab, "classroom.mark").sandboxes
    left = rows(settled(tab.reload()), "score").count("")
    assert left in (2, 3) and tab["class-work"]["button"] == f"Mark {left} students"
    assert not tab.asked("StartSandbox")
    settled(tab.press("classroom.mark").visit("play"))
    writes = [list(each.changes) for each in tab.asked("WriteRecords")]
    assert len(tab.asked("StartSandbox")) == len(writes) == sum(map(len, writes)) == left
    assert rows(settled(tab.visit("lab")), "score") == ["0"] * 5


def test_a_sandbox_that_cannot_start_is_no_fault_of_a_student():
    tab = teacher(folders("ada", "bo", "cy"))
    tab.browser.missing.add("python")
    assert "Python could not run" in act(tab, "classroom.mark").notice
    assert rows(tab, "note") == ["Not marked yet"] * 3
    tab.browser.missing.clear()
    assert rows(act(tab, "classroom.mark"), "score") == ["0"] * 3


def test_two_tabs_keep_each_others_changes_and_mark_each_student_once():
    one = teacher(folders("ada", "bo"))
    other = teacher(browser=one.browser)
    one.press("classroom.take", picked(folders("cy", "di")))
    other.press("classroom.take", picked(folders("di", "ed")))
    rename(other.press("screen.set", "title", "9A"), "bo", "Bob")
    one.press("classroom.mark")
    other.press("classroom.mark").browser.run(
        until=lambda: "Another" in other["class-work"]["words"]
    )
    assert other["class-work"]["words"] == "Another tab is marking this class."
    settled(one)
    for tab in (one, other):
        assert rows(tab, "name", "score") == [(n, "0") for n in ("ada", "Bob", "cy", "di", "ed")]
        assert tab["navigation"]["heading"] == "9A"
    assert len(one.asked("StartSandbox") + other.asked("StartSandbox")) == 5


def test_marks_that_another_tab_makes_again_are_shown(marked):
    other, before = teacher(browser=marked.browser), rows(marked, "score")
    (name,) = [n for n, v in marked.browser.records.items() if "/marks/" in n and "time" in v]
    marked.browser.records[name.replace("marks", "code")] = json.dumps(
        {"version": 1, "entry": "bot.py", "files": {"bot.py": ""}}
    ).encode()
    act(act(marked, "screen.student", key_of(marked, "di")), "screen.mark")
    assert "no function called move" in csv_of(other)[4][-1] and rows(other, "score") == before


@pytest.mark.parametrize("refuses", [("write",), ("read", "write")])
def test_without_storage_a_class_is_still_marked_and_exported(refuses):
    browser = Browser()
    browser.refuses = refuses
    tab = act(teacher(folders("ada", "bo"), browser), "classroom.mark")
    assert tab["class-work"]["warning"].startswith("Not saved: storage is out of order")
    act(act(tab, "screen.new"), "screen.choose", "class", "0")
    assert [row[-2] for row in csv_of(tab)] == ["score", "0", "0"]
    browser.refuses = ()
    rename(tab, "bo", "Bob")
    assert rows(settled(tab.reload()), "name", "score") == [("ada", "0"), ("Bob", "0")]


def test_code_that_is_damaged_in_storage_can_be_dropped_in_again():
    tab = teacher(folders("ada", "bo"))
    tab.browser.records.update({name: b"{" for name in tab.browser.records if "/code/" in name})
    assert "saved copy is damaged" in rows(act(tab, "classroom.mark"), "note")[0]
    assert rows(drop(tab, folders("ada", "bo")), "note") == ["Not marked yet"] * 2


def test_a_class_is_in_the_backup(marked):
    file, marks = exported(marked), csv_of(marked)
    assert "lost" not in offer(marked, file).question.text
    tab = act(teacher({"x/ed/bot.py": broken(), "x/flo/bot.py": "#"}), "screen.set", "title", "9A")
    text = offer(tab, file).question.text
    assert text.startswith("1 class, with its code and marks, will be lost or changed.")
    assert "“9A” with 2 students" in text and "“Class 1” with 4 students" in text
    settled(restore(tab.answer(False), file).go(ADDRESS))
    assert (tab.browser.records, csv_of(tab)) == (marked.browser.records, marks)
    assert not [name for name in restore(tab, changed()).browser.records if "class" in name]


def test_the_first_classes_open_whole():
    tab = settled(restore(Browser().open(), FIXTURE.read_bytes()).go(ADDRESS))
    assert rows(tab, "name") == ["Ada Lovelace", "bo", "cy", "di"]
    assert [row[3] for row in csv_of(tab)] == ["wins", "0", "46", "0", ""]
    assert act(tab, "screen.student", key_of(tab, "bo"))["listing"]["text"] + "\n" == FIRST
    assert act(tab, "screen.step", "1")["student"]["note"] == "It is not a .py file."


@pytest.mark.parametrize("kind", ["roll", "marks", "code"])
def test_a_backup_with_a_damaged_class_is_refused(kind):
    document = json.loads(FIXTURE.read_bytes())
    for records in (document["text_records"], document["binary_records"]):
        records.update({name: "AAAA" for name in records if f"/{kind}" in name})
    tab = offer(Browser().open(), json.dumps(document).encode())
    assert f'"class/0/{kind}' in tab.notice and not tab.question
