import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.manifest import ITEMS
from engine.app.saves.items import ITEM_PREFIX, STORAGE_KEY
from engine.documents import BadDocument
from engine.evolution import snapshot
from engine.features.backup import items
from engine.features.backup.file import FORMAT, MAX_TEXT_BYTES
from engine.features.backup.service import read, read_backup
from engine.players.experiments import MAX_EXPERIMENTS
from engine.players.records import RUNS
from engine.work import finish
from tests.support.friends import Player, play_by_link
from tests.support.headless import Browser, with_streak
from tools.bench.saves import large_saves

VERSION_1 = (Path(__file__).parents[2] / "fixtures" / "backup-1.json").read_text(encoding="utf-8")

AS_EXPORTED = json.loads(VERSION_1) | {"version": 2}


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
    assert json.loads(exported(tab)) == AS_EXPORTED
    assert tab.asked("Download")[-1].name == "tictactoe-2027-03-01.json"


def test_version_2_opens_whole():
    file = (Path(__file__).parents[2] / "fixtures" / "backup-2.json").read_bytes()
    tab = restore(Browser().open(), file)
    assert tab.tally() == (10, 0, 11)
    assert tab.press("screen.name", "Ann", "Bob")["match"] == {"goal": "First to 5", "score": "1–0"}
    tab.go("?screen=learn&view=games").browser.run()
    assert tab["past-games"]["summary"] == "23 games"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_an_editor_is_the_same(encoding):
    text = json.dumps(json.loads(VERSION_1), indent=4, ensure_ascii=False).replace("\n", "\r\n")
    data = text.encode(encoding)
    in_parts = [data[start : start + 999] for start in range(0, len(data), 999)]
    assert finish(read_backup(in_parts)) == finish(read_backup([VERSION_1.encode()]))


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"format": "tictactoe-champion"}, "not a file of saved data"),
        ({"version": 3}, "newer version"),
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
        ({"text_records": {"history/0": '{"version":1}'}}, '"history/0" cannot be used'),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(fields, cause):
    tab = with_streak(3).open()
    before = dict(tab.store.texts)
    assert cause in offer(tab, changed(**fields)).notice
    assert (tab.question, tab.store.texts, tab.browser.records) == (None, before, {})


def test_one_worker_checks_file_after_file_and_is_released_when_idle():
    tab = Browser().open().press("backup.browse")
    assert len(tab.asked("StartWorker")) == 1
    for file in (b"a photo", changed(version=3), VERSION_1.encode()):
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
    assert "Nothing was imported" in tab.notice
    assert (tab.store.texts, tab.browser.records, tab.streak) == (before, {}, 3)


@pytest.mark.slow
@pytest.mark.parametrize("size", [990_000, 2_000_000])
def test_whatever_is_exported_can_be_imported(size):
    browser = Browser(large_saves(size))
    tab = browser.open()
    browser.store.texts.update({ITEM_PREFIX + "rating": "7", ITEM_PREFIX + "coach": "{"})
    file = exported(tab)
    assert json.loads(exported(restore(Browser().open(), file))) == json.loads(file)


def test_however_large_the_training_is_all_of_it_is_in_the_file():
    tab = restore(Browser().open(), VERSION_1.encode())
    population = tab.browser.records["population/neat"] = bytes(range(256)) * 125_000
    file = exported(tab)
    parts = [file[start : start + 8_000_000] for start in range(0, len(file), 8_000_000)]
    assert len(file) > 40_000_000 and tab.notice.endswith(".json.")
    assert finish(read_backup(parts))[1]["population/neat"] == population


def test_the_limit_is_above_all_that_can_be_stored():
    binary = len(RUNS) * snapshot.MAX_BYTES + MAX_EXPERIMENTS * 2 * snapshot.MAX_BYTES
    assert binary * 4 / 3 + MAX_TEXT_BYTES < FORMAT.max_bytes


def test_the_question_names_everything_that_would_go():
    ann, bob = Player(1), Player(2)
    play_by_link(ann, bob, "b2 a1")
    ann.choose("opponent", "friend").press("screen.name", "Ann", "Bob")
    ann.app.saves.put("arena-results/1", {"total": 2})
    lost, now = offer(ann, VERSION_1.encode()).question.text.split("\n\n")[:2]
    assert lost == "1 unfinished game will be lost or changed."
    assert "1 game with a friend online" in now and "two players' names" in now
    assert "an arena's results" in now


def test_the_question_counts_a_game_on_the_ladder():
    tab = Browser().open().press("ladder.play", "chick").await_reply()
    tab.place(tab.match.legal_moves()[0])
    assert offer(tab, VERSION_1.encode()).question.text.startswith("1 unfinished game")


def test_the_question_tells_of_a_move_or_an_edit_made_since_the_backup():
    ann, bob = Player(1), Player(2)
    play_by_link(ann, bob, "b2")
    file = exported(ann.press("bots.write"))
    assert offer(ann, file).question.text.startswith("Now:")
    ann.answer(False).press("screen.edit", "# mine").go(bob.place("a1").link())
    assert offer(ann, file).question.text.startswith(
        "1 unfinished game will be lost or changed. 1 bot will be lost or changed."
    )


@pytest.mark.parametrize("has_other_tab", [False, True])
def test_an_import_that_is_killed_at_any_point_is_done_whole_or_not_at_all(has_other_tab):
    class Killed(Exception):
        pass

    outcomes = []
    while len(outcomes) < 3 or outcomes[-1] != "not killed":
        tab = with_streak(3).open("?screen=settings")
        browser, before, writes = tab.browser, json.loads(exported(tab)), [0]
        other = browser.open("?screen=settings") if has_other_tab else None
        offer(tab, VERSION_1.encode())

        def write(tell_tabs=browser.store.changed, writes=writes):
            tell_tabs()
            writes[0] += 1
            if writes[0] == len(outcomes) + 1:
                raise Killed

        browser.store.changed = write
        try:
            tab.answer().browser.run(until=lambda tab=tab: tab.asked("Reload"))
            outcomes.append("not killed")
        except Killed:
            outcomes.append("killed")
        browser.store.changed = browser._saves_changed
        tab.close()
        survivor = other or browser.open()
        browser.wait(5)
        assert json.loads(exported(survivor)) in (before, AS_EXPORTED)
        assert not [key for key in [*browser.store.texts, *browser.records] if "importing" in key]
    assert len(outcomes) > 10


def test_a_tab_killed_as_the_database_takes_the_import_leaves_it_to_the_next_visit():
    tab = offer(with_streak(3).open(), VERSION_1.encode()).answer()
    browser, send = tab.browser, tab.send
    tab.send = lambda event: tab.close() if browser.records else send(event)
    browser.run()
    assert browser.records and browser.open().streak == 3
    browser.wait(3)
    assert browser.tabs[0].notice == "Your saved data was restored."
    assert json.loads(exported(browser.tabs[0])) == AS_EXPORTED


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
        assert "newer version" in tab.notice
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
        assert (
            "finished game"
            in finish(read({"file": io.BytesIO(changed(**{field: value}))}, None))["contents"]
        )
    except BadDocument as error:
        assert str(error)


def test_an_export_reads_no_record_twice():
    tab = with_streak(1).open()
    exported(tab)
    names = [name for request in tab.asked("ReadRecords") for name in request.names]
    assert "history" in names and len(names) == len(set(names))


def test_the_items_that_it_looks_into_are_in_the_manifest():
    names = {items.BOTS.rstrip("/"), items.REMOTE_GAMES, items.REMOTE_PEOPLE, *items.PRIVATE}
    names.add(items.CLASSES.partition("/")[0])
    names.update(name for _words, listed in items.LISTED for name in listed)
    assert names <= set(ITEMS)
