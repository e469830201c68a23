"""Setting an assignment, its link, and a student's work on it."""

import json
import random
import re
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.app.address import MAX_LENGTH
from engine.base32 import checksum
from engine.features.bots import latest_assignment
from engine.features.bots.assignment_link import write_link
from engine.features.bots.store import MAX_BOTS, STARTERS, starter
from tests.support.arena import settled
from tests.support.bots import FIRST, RAISES
from tests.support.headless import Browser

SAMPLE = json.loads((Path(__file__).parents[2] / "fixtures" / "assignments-1.json").read_bytes())
LINK = SAMPLE["link"]
FIELDS = ["0badc0de", "classic", "wins", "0", "Title", "Words", FIRST]


def form(title="Week 1", instructions="Take a win.", code=FIRST):
    tab = Browser(seed=1).open("?screen=lab").press("bots.teach")
    return tab.press("screen.type", title, instructions, code)


def link_of(tab):
    return tab.press("screen.share")["share"]["link"]


def forged(**changes):
    fields = [changes.get(f"at{n}", field) for n, field in enumerate(FIELDS)]
    return write_link(zlib.compress("\x1e".join(fields).encode()))


def as_version(digit):
    start, _, code = LINK.rpartition("=")
    return f"{start}={digit}{code[1:-4]}{checksum(digit + code[1:-4])}"


def test_a_long_task_in_any_script_arrives_whole_and_runs_nothing():
    folder = Path(__file__).parents[3] / "page" / "languages"
    texts = [(folder / f"{code}.po").read_text("utf-8") for code in ("ar", "zh", "de")]
    words = "\n\n".join(" ".join(re.findall('msgstr "(.{60,})"', text))[:600] for text in texts)
    code = "".join(starter(name) for name, _label in STARTERS)
    teacher = form("<i>Week</i> 1 🐍", words, code).press("screen.set", "blocks", "")
    teacher.choose_game("5x5").press("screen.set", "hard", "").reload()
    teacher.browser.wait(1)
    assert code.count("\n") > 100 and 0.3 < teacher["assignment-form"]["used"] < 1
    tab = settled(Browser().open(link_of(teacher)))
    assert (tab["assignment"]["title"], tab["assignment"]["instructions"]) == (
        "<i>Week</i> 1 🐍",
        words,
    )
    assert (tab["workbench"]["source"], tab["workbench"]["game"]["title"]) == (code, "5×5")
    assert not tab.asked("AskSandbox") and len(tab["workbench"]["bots"]) == 1
    latest = latest_assignment(teacher.press("screen.new").app.saves)
    assert latest.counted == ["runs", "legal", "wins", "easy", "medium"]


def test_a_gomoku_assignment_counts_open_threes_and_opens_at_its_game():
    teacher = form().choose_game("gomoku").press("screen.set", "hard", "")
    tab = settled(Browser().open(link_of(teacher)))
    assert tab["workbench"]["game"]["title"] == "Gomoku"
    counted = latest_assignment(teacher.app.saves).counted
    assert counted == ["runs", "legal", "wins", "blocks", "forks", "easy", "medium"]


def test_the_form_makes_no_link_that_would_not_open():
    assert "no title" in form(" ").press("screen.share").notice
    assert "80 characters" in form("t" * 81).press("screen.try").notice
    noise = random.Random(0).randbytes(5000).hex()
    tab = form(instructions=noise)
    tab.browser.wait(1)
    assert tab.press("screen.share").notice == tab["assignment-form"]["problem"]
    assert "too long" in tab.notice and "share" not in tab.view.panels
    while "share" not in tab.view.panels:
        noise = noise[:-100]
        tab.press("screen.type", "Week 1", noise, FIRST).press("screen.share")
    link = tab["share"]["link"]
    assert (
        len(link) > MAX_LENGTH - 500 and Browser().open(link)["assignment"]["instructions"] == noise
    )
    assert "share" not in tab.press("screen.set", "solutions", "1").view.panels  # it is out of date


def test_a_link_returns_to_the_students_work_in_any_tab_and_after_a_correction():
    teacher = form(instructions="Tkae a win.")
    first = link_of(teacher)
    tab = Browser().open(first).press("screen.edit", RAISES)
    assert tab.browser.open(first)["workbench"]["source"] == RAISES
    elsewhere = Browser(seed=2).open("?screen=lab&view=teach").press("screen.edit_link", first)
    assert elsewhere["assignment-form"]["instructions"] == "Tkae a win."
    second = link_of(elsewhere.press("screen.type", "Week 1", "Take a win.", "# new"))
    assert tab.go(second)["assignment"]["instructions"] == "Take a win."
    assert tab["workbench"]["source"] == RAISES and "Your work is kept" in tab.notice
    assert Browser().open(first).go(second)["workbench"]["source"] == "# new"  # it was untouched

    assert tab.press("screen.restart")["workbench"]["source"] == "# new"
    _work, kept = tab.reload()["workbench"]["bots"]
    assert tab.press("screen.pick", "bot", kept["value"])["workbench"]["source"] == RAISES
    assert tab["assignment"]["title"] == "Week 1"
    copy = link_of(teacher.press("screen.duplicate"))
    assert len(tab.go(copy)["workbench"]["bots"]) == 3


def test_the_student_has_only_the_checks_that_count_and_hands_in_under_a_name():
    tab = settled(Browser().open(forged()).press("screen.audit"))
    assert [row["key"] for row in tab["checks"]["rows"]] == ["runs", "legal", "wins"]
    marks = tab.app.screen.checker.marks
    assert tab["checks"]["score"] == f"Score: {marks.score(['runs', 'legal', 'wins'])} of 100"
    assert "findings" not in tab.view.panels
    tab.press("screen.hand_in").press("screen.save_file")
    assert "Type your name" in tab["hand-in"]["problem"] and not tab.asked("Download")
    (file,) = tab.press("screen.name_student", "Ada").press("screen.save_file").asked("Download")
    assert file.text == "# Name: Ada\n# Assignment: Title\n" + FIRST
    assert not tab["checks"]["is_stale"]
    assert settled(tab.press("screen.import", ("home.py", b"#")))["assignment"]["title"] == "Title"


@pytest.mark.parametrize("is_shown", [False, True])
def test_solutions_are_shown_only_if_the_teacher_chose_so(is_shown):
    tab = Browser().open(forged(at3=str(int(is_shown))))
    assert "tutorial" not in tab.view.panels and tab["new-bots"]["has_solutions"] == is_shown
    for action in ("tutorial", "step_help", "step_help", "use_step"):
        tab.press("screen." + action)
    assert bool(tab["tutorial"]["hint"]) == bool(tab["tutorial"]["code"]) == is_shown
    assert (tab["workbench"]["source"] != FIRST) == is_shown
    assert (tab.press("screen.add", "minimax")["workbench"]["name"] == "Minimax") == is_shown


def test_the_teacher_takes_a_starter_from_a_bot_tries_it_and_can_undo():
    tab = form().press("bots.write").press("screen.edit", "# Name: Ms Ng\n" + RAISES)
    _plain, own = tab.press("bots.teach")["assignment-form"]["starters"]
    tab.press("screen.take_starter", own["value"])
    assert tab["assignment-form"]["starter"] == RAISES
    assert tab.press("undo").press("screen.try")["workbench"]["source"] == FIRST
    assert not tab.press("back").press("screen.delete")["assignment-form"]["is_kept"]
    assert tab.press("undo")["assignment-form"]["title"] == "Week 1"
    assert "not the link of an assignment" in tab.press("screen.edit_link", "hello").notice


def test_it_opens_beside_a_full_set_of_bots_and_in_full_storage_or_says_why_not():
    def bots(**more):
        return {f"bots/{n}": {"name": "A", "source": "#", **more} for n in range(MAX_BOTS)}

    assert Browser(bots()).open(LINK)["assignment"]
    tab = Browser(bots(assignment={"id": "00000000"})).open(LINK)
    assert "delete one first" in tab.notice and tab["workbench"]["name"] == "A"
    browser = Browser()
    browser.store.refuses = ("write",)
    tab = browser.open(LINK)
    assert tab["workbench"]["is_unsaved"] and not tab["bots"]["is_at_risk"]
    assert tab.press("screen.edit", RAISES).go(LINK)["workbench"]["source"] == RAISES
    assert tab["bots"]["is_at_risk"]


@pytest.mark.parametrize(
    "link",
    [
        LINK.upper(),
        LINK[:90] + "%0A%20" + LINK[90:] + ").Thanks!",
        LINK.replace("&", "&amp;").replace("#", "%23") + "?utm_source=lms",
        LINK[LINK.index("#") :],
    ],
    ids=range(4),
)
def test_what_apps_do_to_a_link_is_ignored(link):
    assert Browser().open(link)["assignment"]["title"] == "Zoë's first bot"


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (LINK.partition("#")[0], "cut short"),
        (LINK[:-1], "cut short"),
        (LINK[:80] + "…", "cut short"),
        (LINK[:80] + LINK[80:90][::-1] + LINK[90:], "damaged"),
        (as_version("2"), "newer version"),
        (forged(at1="chess"), "newer version"),
        (forged(at2="castles"), "newer version"),
        (forged(at0="../x"), "damaged"),
        (forged(at5="a\x1eb"), "damaged"),
        (forged(at5="a" * 10_001), "10,000 characters"),
        (forged(at6="#" * 4_000_000), "more than an assignment can"),
        (write_link(b"not zlib"), "damaged"),
        (write_link(zlib.compress(b"\xff")), "damaged"),
    ],
    ids=range(13),
)
def test_a_bad_link_is_refused_with_its_cause_and_saves_nothing(link, cause):
    tab = Browser().open(link)
    assert cause in tab.notice and tab["lab"]["is_code"]
    assert not [name for name in tab.app.saves.names() if name.startswith("bots")]


def test_the_stored_forms_open_and_are_in_the_backup():
    browser = Browser()
    browser.store.texts.update(SAMPLE["saves"])
    file = settled(browser.open().press("backup.export")).asked("Download")[0].text.encode()
    tab = settled(Browser().open().press("backup.import", file))
    assert "assignments that you have set" in tab.question.text
    settled(tab.answer()).open(LINK).press("screen.hand_in")
    assert (tab["workbench"]["source"], tab["hand-in"]["name"]) == (SAMPLE["work"], "Ada")
    assert (tab["tutorial"]["place"], tab["play"]["storage_problem"]) == ("Step 3 of 7", "")
    assert tab.press("bots.teach")["assignment-form"]["instructions"] == "Take a win.\n\n你好 🐍"


@settings(max_examples=30)
@given(
    st.sampled_from(["id", "title", "game", "checks", "starter", "solutions", "place", "step"]),
    st.sampled_from([None, -1, 99, "", "x y", [], {}]),
)
def test_damage_never_stops_the_page(field, value):
    browser = Browser()
    for key, text in SAMPLE["saves"].items():
        item = json.loads(text)
        item.get("assignment", item if "/" in key else {})[field] = value
        browser.store.texts[key] = json.dumps(item) if "/" in key else text
    tab = browser.open("?screen=lab&view=bots")
    assert tab["workbench"]["source"] == SAMPLE["work"]
    assert tab.press("bots.teach").press("screen.set", "wins", "")["assignment-form"]["is_kept"]


def test_a_link_for_another_game_leaves_the_work_on_the_first_alone():
    teacher = form()
    first, second = link_of(teacher), link_of(teacher.choose_game("5x5"))
    tab = Browser().open(first).press("screen.edit", RAISES)
    assert (
        tab.go(second)["workbench"]["source"] != RAISES
        and tab["workbench"]["game"]["title"] == "5×5"
    )
    assert tab.reload()["workbench"]["game"]["title"] == "5×5"
    assert (tab.go(first)["workbench"]["source"], tab["workbench"]["game"]["title"]) == (
        RAISES,
        "Classic",
    )
