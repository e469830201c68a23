import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.saves import ITEM_PREFIX, STORAGE_KEY
from engine.documents import BadDocument
from engine.features.backup.service import read, read_backup
from tests.support.headless import Browser, with_streak
from tools.bench.saves import large_saves

VERSION_1 = (Path(__file__).parents[2] / "fixtures" / "backup-1.json").read_text(encoding="utf-8")


def changed(**fields):
    return json.dumps(json.loads(VERSION_1) | fields).encode()


def exported(tab):
    tab.press("backup.export").browser.run()
    return tab.asked("Download")[-1].text.encode()


def offer(tab, file):
    tab.press("backup.import", file).browser.run(until=lambda: tab.question)
    return tab


def restore(tab, file):
    app = offer(tab, file).answer().app
    tab.browser.run(until=lambda: tab.app is not app)
    return tab


def test_version_1_opens_whole():
    tab = offer(with_streak(1).open(), VERSION_1.encode())
    assert "Now: 1 finished game; a best streak of 1; no training." in tab.question.text
    assert "In the file: 18 finished games; a best streak of 7; 1 in" in tab.question.text
    assert "NEAT at generation 2" in tab.question.text
    assert restore(tab.answer(False), VERSION_1.encode()).notice == "Your saved data was restored."
    assert json.loads(exported(tab)) == json.loads(VERSION_1)
    assert tab.asked("Download")[-1].name == "tictactoe-2027-03-01.json"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_is_the_same(encoding):
    text = json.dumps(json.loads(VERSION_1), indent=4).replace("\n", "\r\n")
    assert read_backup(text.encode(encoding)) == read_backup(VERSION_1.encode())


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"format": "tictactoe-champion"}, "not a file of saved data"),
        ({"version": 2}, "newer version"),
        ({"saves_version": 2}, "newer version"),
        ({"version": "1"}, '"version" is missing or unknown'),
        ({"saves": []}, '"saves" is missing or damaged'),
        ({"saves": {"scores": "oops"}}, '"scores" is missing or damaged'),
        ({"saves": {"scores": {"classic/easy": 7}}}, '"scores/classic/easy" is missing or damaged'),
        ({"saves": {"games": [], "puzzles": {}}}, '"games" is missing or damaged'),
        ({"saves": {"rating": None}}, '"rating" is missing or damaged'),
        ({"saves": {"a": "x" * 6_000_000}}, "larger than the limit of 6 MB"),
        ({"binary_records": {"population/neat": "A"}}, "not valid Base64"),
        ({"binary_records": {"population/neat": "AAAA"}}, "not a saved population"),
        ({"text_records": {"saves": ""}}, "cannot be used"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(fields, cause):
    tab = with_streak(3).open()
    before = dict(tab.store.texts)
    assert cause in offer(tab, changed(**fields))["backup"]["message"]
    assert (tab.question, tab.store.texts, tab.browser.records) == (None, before, {})


def test_one_worker_checks_file_after_file_and_is_released_when_idle():
    tab = Browser().open().press("backup.browse")
    assert len(tab.asked("StartWorker")) == 1
    for file in (b"a photo", changed(version=2), VERSION_1.encode()):
        offer(tab, file).browser.wait(40)
    assert tab.question
    assert not tab.asked("StopWorker")
    tab.answer(False).browser.wait(40)
    assert len(tab.asked("StopWorker")) == 1


def test_the_question_warns_of_damaged_scores():
    tab = offer(Browser().open(), changed(saves={"scores": {"classic/easy": {"won": "many"}}}))
    assert "scores are damaged" in tab.question.text


@pytest.mark.parametrize("quota", [300, 1])
def test_a_restore_that_storage_refuses_is_undone(quota):
    tab = with_streak(3).open()
    before, tab.store.quota = dict(tab.store.texts), quota
    offer(tab, VERSION_1.encode()).answer().browser.run()
    assert "Nothing was imported" in tab["backup"]["message"]
    assert (tab.store.texts, tab.browser.records, tab.streak) == (before, {}, 3)


@pytest.mark.slow
@pytest.mark.parametrize("size", [990_000, 2_000_000])
def test_whatever_is_exported_can_be_imported(size):
    browser = Browser(large_saves(size))
    tab = browser.open()
    browser.store.texts.update({ITEM_PREFIX + "rating": "7", ITEM_PREFIX + "coach": "{"})
    file = exported(tab)
    assert json.loads(exported(restore(Browser().open(), file))) == json.loads(file)


def test_a_run_that_would_make_the_file_too_large_is_left_out_and_named():
    tab = restore(Browser().open(), VERSION_1.encode())
    records = tab.browser.records
    records["run/hyperneat"] = records["run/neat"]
    records["champion/hyperneat"] = records["champion/neat"]
    records["population/hyperneat"] = bytes(24_000_000)
    assert json.loads(exported(tab)) == json.loads(VERSION_1)
    assert "32 MB, so this is not in it: HyperNEAT at generation 2." in tab["backup"]["message"]


@pytest.mark.parametrize("hears", [True, False])
def test_new_game_in_an_older_tab_leaves_an_imported_streak_alone(hears):
    browser = Browser()
    older = browser.open().play("b2 a1")
    restore(browser.open(), exported(with_streak(9).open()))
    assert (older.catch_up() if hears else older).new_game().streak == 9


def test_data_from_a_newer_version_is_neither_exported_nor_replaced():
    tab = Browser('{"version":3}').open()
    for action in (("backup.export",), ("backup.import", VERSION_1.encode())):
        tab.press(*action).browser.run()
        assert "newer version" in tab["backup"]["message"]
    assert (tab.asked("Download", "Confirm"), tab.store.texts) == (
        [],
        {STORAGE_KEY: '{"version":3}'},
    )


@given(
    st.sampled_from(sorted(json.loads(VERSION_1))),
    st.recursive(
        st.none() | st.integers() | st.text(),
        lambda inner: st.dictionaries(st.sampled_from(["scores", "run/neat", "won"]), inner),
        max_leaves=6,
    ),
)
def test_any_field_is_read_or_refused(field, value):
    try:
        assert "finished game" in read({"file": changed(**{field: value})}, None)["contents"]
    except BadDocument as error:
        assert str(error)
