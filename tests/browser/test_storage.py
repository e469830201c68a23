import json

import pytest
from playwright.sync_api import expect

from tools.bench.saves import large_saves

BLOCK = """
const owners = { localStorage: window, indexedDB: window, serviceWorker: navigator };
for (const [name, owner] of Object.entries(owners)) {
  Object.defineProperty(owner, name, { get() { throw new DOMException("no", "SecurityError"); } });
}"""
FILL = """
for (let size = 1 << 22, n = 0; size; ) {
  try { localStorage.setItem(`filler${n++}`, "x".repeat(size)); } catch { size >>= 1; }
}"""
SCORES = '{"version":1,"scores":{"classic/friend":{"lost":7,"won":'


@pytest.mark.parametrize(
    ("profile", "message", "all_time"),
    [
        ({"before_load": BLOCK}, "blocking storage", ["1", "0", "0"]),
        ({"before_load": FILL}, "storage is full", ["1", "0", "0"]),
        ({"saved": SCORES + "12"}, "damaged", ["1", "0", "7"]),
    ],
    ids=["blocked", "full", "cut off"],
)
def test_bad_storage_never_stops_play(new_tab, profile, message, all_time):
    tab = new_tab(**profile).open("?opponent=friend")
    tab.play("a1 a2 b1 b2 c1")
    assert tab.result() == "X"
    expect(tab("#storage-problem")).to_contain_text(message)
    expect(tab(".tally .all-time")).to_have_text(all_time)


def test_saves_of_over_a_megabyte_open_export_and_import_whole(new_tab):
    text = large_saves(1_050_000)
    tab = new_tab(saved=text).open("?level=hard")
    expect(tab("#streak")).to_have_text("7")
    expect(tab("#storage-problem")).to_be_hidden()
    tab.visit("settings")
    with tab.page.expect_download() as download:
        tab("#export-backup").click()

    other = new_tab().open().visit("settings")
    other("#backup-file").set_input_files(download.value.path())
    other("#confirm-yes").click()
    expect(other("#notice")).to_have_text("Your saved data was restored.")
    assert other.saved()["scores"] == json.loads(text)["scores"]


def test_a_double_tap_out_of_a_shared_game_costs_nothing(new_tab):
    saved = {
        "scores": {"classic/medium": {"streak": 4, "best": 4}},
        "games": {"classic/medium": {"moves": "a1,a2", "side": "X"}},
    }
    tab = new_tab(saved=saved, viewport={"width": 360, "height": 640}).open()
    for button in ("#new-game", "#return-board"):
        tab.go("#moves=c3", "#return-board")
        tab(button).dblclick()
        expect(tab("#return-board")).to_be_hidden()
        expect(tab("#confirm")).to_be_hidden()
        expect(tab("#streak")).to_have_text("4")
