import pytest

from engine.app.app import App
from engine.bots import classes
from engine.features.classroom import intake
from engine.names import sort_key
from tests.support.classroom import (
    ADDRESS,
    act,
    broken,
    change_game,
    csv_of,
    drop,
    folders,
    key_of,
    rename,
    rows,
    settled,
    teacher,
)
from tests.support.downloads import zipped


def moodle(name, number):
    return f"{name}_{number}_assignsubmission_file/bot.py"


def test_a_drop_lists_everyone_and_runs_nothing():
    tab = teacher()
    assert tab["classroom"]["is_empty"] and not tab.browser.records
    files = {moodle("Zoe", 1): broken(1), moodle("Émile", 2): broken(2), "notes.pdf": "x"}
    drop(tab, {"all.zip": zipped(files | {"Al_3_assignsubmission_file/bot.docx": "x"})})
    assert rows(settled(tab.reload()), "name", "score", "note") == [
        ("Al", "0", "It is not a .py file."),
        ("Émile", "", "Not marked yet"),
        ("Zoe", "", "Not marked yet"),
    ]
    assert [each["path"].rpartition("/")[2] for each in tab["unused"]["files"]] == [
        "bot.docx",
        "notes.pdf",
    ]
    assert csv_of(tab)[1] == ["Al", *"0000000", "It is not a .py file."]
    assert "2 students are not marked yet" in tab.notice
    assert not tab.asked("StartSandbox")
    assert not [name for name in tab.app.saves.names() if name.startswith("bots/")]


def test_a_later_drop_adds_and_updates_and_can_be_undone():
    tab = act(rename(teacher(folders("ada", "bo")), "bo", "Bo Li"), "classroom.mark")
    before = {n: v for n, v in tab.browser.records.items() if n.count("/") == 3}
    drop(tab, folders("ada", "cy") | {"class/bo/bot.py": broken("mended")})
    assert tab.notice == (
        "1 student was added. 1 has a new hand-in, in place of the old: Bo Li. 1 was here already."
    )
    assert rows(tab, "name", "score") == [("ada", "0"), ("Bo Li", ""), ("cy", "")]
    assert rows(act(tab, "undo"), "name", "score") == [("ada", "0"), ("Bo Li", "0")]
    assert {n: v for n, v in tab.browser.records.items() if n.count("/") == 3} == before


def test_two_students_of_one_name_stay_two():
    tab = teacher({moodle("Bo Li", 1): broken(1), moodle("Ada", 9): broken()})
    drop(tab, {moodle("Bo Li", 2): broken(1)})
    drop(tab, {moodle("Bo Li", 2): broken(2)})
    assert rows(tab, "name", "source")[1:] == [("Bo Li", moodle("Bo Li", n)) for n in (1, 2)]
    assert tab.notice.startswith("1 has a new hand-in")


def test_the_first_download_again_does_not_undo_a_late_hand_in():
    tab = drop(teacher(folders("ada", "bo")), {"late/ada/bot.py": broken("mended")})
    assert drop(tab, folders("ada", "bo")).notice == "2 were here already."
    assert act(tab, "screen.student", key_of(tab, "ada"))["student"]["source"] == "late/ada/bot.py"


def test_one_nameless_file_after_another_replaces_nobody():
    tab = rename(teacher({"bot.py": broken(1)}), "bot", "Ada")
    drop(drop(tab, {"bot.py": broken(2)}), {"bot.py": broken(1)})
    assert rows(tab, "name") == ["Ada", "bot"] and tab.notice == "1 was here already."


def test_a_namesake_who_was_taken_for_an_update_can_be_told_apart():
    tab = act(teacher(folders("ada", "bo")), "classroom.mark")
    drop(tab, {"late/bo/bot.py": broken("another"), "late/cy/bot.py": broken()})
    act(act(tab, "screen.student", key_of(tab, "bo")), "screen.go_back")
    assert (tab["student"]["source"], tab["student"]["score"]) == ("class/bo/bot.py", "0")
    act(tab, "screen.split")
    assert rows(tab, "name", "score")[1:3] == [("bo", "0"), ("bo", "")]


def test_a_hand_in_that_cannot_be_used_never_replaces_one_that_can():
    tab = teacher({moodle("Ada", 1): broken(), "Bo_2_assignsubmission_file/a.docx": "x"})
    drop(tab, {"Ada_1_assignsubmission_file/a.docx": "x", moodle("Bo", 2): broken(2)})
    assert rows(tab, "note") == ["Not marked yet"] * 2
    assert [each["path"] for each in tab["unused"]["files"]] == [
        "Ada_1_assignsubmission_file/a.docx"
    ]
    assert "unused" not in act(tab, "screen.clear_unused").view.panels
    assert "unused" in act(tab, "undo").view.panels


def test_a_refused_drop_names_the_cause_and_changes_nothing(monkeypatch):
    tab = teacher(folders("ada", "bo"))
    before = dict(tab.browser.records)
    assert "outside itself" in drop(tab, {"a.zip": zipped({"../bot.py": broken()})}).notice
    monkeypatch.setattr(intake, "MAX_STUDENTS", 3)
    assert "up to 3 students" in drop(tab, folders("cy", "di")).notice
    assert tab.browser.records == before


def test_a_removed_student_is_gone_from_storage_until_undo():
    tab = act(teacher(folders("ada", "bo")), "classroom.mark")
    count = len(tab.browser.records)
    act(act(tab, "screen.student", key_of(tab, "bo")), "screen.remove")
    assert (rows(tab, "name"), len(tab.browser.records)) == (["ada"], count - 2)
    assert rows(act(tab, "undo"), "name", "score") == [("ada", "0"), ("bo", "0")]


def test_a_name_is_corrected_in_place_and_stays_text():
    tab = rename(teacher(folders("ada", "bo")), "bo", "=1+1\u202e")
    assert [row[0] for row in csv_of(tab)[1:]] == ["'=1+1", "ada"]
    assert rows(rename(tab, "=1+1", " "), "name") == ["ada", "bo"]
    tab.press("screen.rename", key_of(tab, "bo")).press("screen.type_name", "slip")
    act(tab.press("screen.drop_name"), "screen.leave_name", key_of(tab, "bo"), "slip")
    assert rows(tab, "name", "is_named") == [("ada", True), ("bo", True)]


def test_names_sort_without_case_or_accents():
    names = ["adam", "Ärne", "Émile", "emma", "Łukasz", "Zoe", "анна", "Борис"]
    assert sorted(names, key=sort_key) == names != sorted(names)


def test_a_large_class_comes_in_pages_and_is_deleted_whole_after_a_question():
    tab = teacher(folders(*[f"Pupil {chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(70)]))
    assert (len(rows(tab, "name")), tab["marks"]["pages"]) == (40, "1–40 of 70")
    assert rows(act(tab, "screen.turn", "1"), "name")[-1] == "Pupil cr"
    assert rows(act(tab, "screen.sort", "name"), "name")[0] == "Pupil cr"
    assert not any("/code/" in name for name in tab.app.records._stored)
    assert "70 students" in act(tab, "screen.delete").question.text
    assert len(rows(settled(tab.answer(False)), "name")) == 40
    settled(act(tab, "screen.delete").answer())
    assert tab["classroom"]["is_empty"] and not tab.browser.records
    assert not [name for name in tab.app.saves.names() if name.startswith("classes/")]


def test_classes_are_apart_and_each_has_an_address():
    tab = act(teacher(folders("ada", "bo")), "screen.set", "title", "9A")
    drop(change_game(act(tab, "screen.new"), "4x4"), folders("cy", "di"))
    assert (tab.address, tab["navigation"]["heading"]) == (ADDRESS + "&class=1", "Class 2")
    assert rows(teacher(browser=tab.browser), "name") == ["cy", "di"]
    assert rows(settled(tab.browser.open(ADDRESS + "&class=0")), "name") == ["ada", "bo"]

    async def entrants():
        rosters = await (await tab.app.load("classroom")).rosters()
        code = await rosters[1].students[0].code()
        found.extend([[(each.title, each.game.key) for each in rosters], code.files])

    found = []
    tab.app.start(entrants())
    settled(tab.catch_up())
    assert found == [[("9A", "classic"), ("Class 2", "4x4")], {"bot.py": broken("cy").encode()}]


def test_a_new_class_begins_as_the_latest_assignment():
    tab = teacher()
    item = {"id": "0" * 8, "title": "Blocks", "game": "4x4", "checks": "wins blocks"}
    tab.app.saves.put("assignments/" + item["id"], item)
    drop(settled(tab.reload()), folders("ada", "bo"))
    assert (tab["classroom"]["title"], tab["classroom"]["game"]["title"]) == ("Blocks", "4×4")
    assert csv_of(tab)[0] == ["name", "runs", "legal", "wins", "blocks", "score", "note"]
    assert act(tab, "screen.new")["classroom"]["title"] == "Blocks (2)"


@pytest.mark.parametrize("record", ["class/0", "class/0/roll"])
@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"version":2}', "newer version")])
def test_a_class_that_cannot_be_read_is_left_alone(record, text, cause):
    tab = teacher(folders("ada", "bo"))
    tab.browser.records[record] = text
    before = dict(tab.browser.records)
    drop(settled(tab.reload()), folders("cy", "di"))
    assert cause in tab["classroom"]["problem"] and "Nothing was changed" in tab.notice
    assert tab.browser.records == before
    if act(tab, "screen.delete").question:
        settled(tab.answer())
    assert (classes.HEADS[0] in tab.browser.records) == (cause == "newer version")


def test_a_reload_shows_neither_the_labs_stage_nor_an_empty_class_on_the_way(monkeypatch):
    tab, seen, view = teacher(folders("ada")), [], App.view
    monkeypatch.setattr(App, "view", lambda app: seen.append(view(app)) or seen[-1])
    assert rows(settled(tab.reload()), "name") == ["ada"]
    assert not any("stage" in each.panels for each in seen)
    waits = [each.panels for each in seen if "class-work" in each.panels]
    assert all(each["class-work"]["is_reading"] or each["marks-rows"]["rows"] for each in waits)
