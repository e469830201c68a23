"""Long use leaves no error, no illegal state, and no growth in memory or listeners."""

import base64
import json
from pathlib import Path

import pytest

from tests.support import lab
from tests.support.webdriver import until

WALK = Path(__file__).with_name("random_walk.js").read_text(encoding="utf-8")
# A file picker would wait for a person, and another language would reload the page.
LEAVE_ALONE = "[type=file], [data-presses], #languages [lang]:not([lang=en])"
# The interpreter's own heap lives in this memory, which grows and never shrinks.
WATCH_WASM_MEMORY = """
for (const name of ["instantiate", "instantiateStreaming"]) {
  const original = WebAssembly[name];
  WebAssembly[name] = async (...values) => {
    const made = await original(...values);
    const exported = Object.values((made.instance ?? made).exports);
    window.wasmMemory = exported.find(value => value instanceof WebAssembly.Memory);
    return made;
  };
}"""
PLAY_GAMES = """async count => {
  const click = selector => document.querySelector(selector).click();
  for (let game = 0; game < count; game++) {
    const name = game % 25 === 0 ? "ultimate" : ["classic", "4x4", "classic", "5x5"][game % 4];
    click("#matchup");
    click(`[name=game][value="${name}"]`);
    click("#sheet-done");
    click("#new-game");
    while (!board.dataset.result) click("[data-legal]");
    await new Promise(resolve => setTimeout(resolve));
  }
}"""


def footprint(tab):
    devtools = tab.page.context.new_cdp_session(tab.page)
    for _ in range(3):  # Python and JavaScript each hold objects until the other has let go
        devtools.send("HeapProfiler.collectGarbage")
        tab.page.keyboard.press("Shift")
    counters = devtools.send("Memory.getDOMCounters")
    return {
        "listeners": counters["jsEventListeners"],
        "nodes": counters["nodes"],
        "javascript": devtools.send("Runtime.getHeapUsage")["usedSize"],
        "python": tab.page.evaluate("wasmMemory.buffer.byteLength"),
    }


@pytest.mark.parametrize(
    ("first", "then"), [(5, 15), pytest.param(100, 400, marks=pytest.mark.long)]
)
def test_many_games_across_the_boards(new_tab, first, then):
    tab = new_tab(before_load=WATCH_WASM_MEMORY, sound=True).open("?opponent=friend")
    tab.page.evaluate(PLAY_GAMES, first)
    early = footprint(tab)
    tab.page.evaluate(PLAY_GAMES, then)
    # On a busy machine the last games' work is still under way. A leak would never go.
    until(lambda: footprint(tab)["listeners"] <= early["listeners"])
    late = footprint(tab)
    print(early, late)
    scores = tab.saved()["scores"].values()
    assert sum(score["won"] + score["drawn"] + score["lost"] for score in scores) == first + then
    assert late["listeners"] <= early["listeners"]
    assert late["python"] <= early["python"] * 1.1
    assert late["javascript"] <= early["javascript"] + 2_000_000


def test_a_large_export_stays_out_of_the_pages_heap(new_tab):
    tab = new_tab(before_load=WATCH_WASM_MEMORY).open("?screen=settings")
    lab.store(tab, {"population/neat": bytes(range(256)) * 4000, "results/0": b""})
    before = footprint(tab)["python"]
    with tab.page.expect_download() as download:
        tab("#export-backup").click()
    records = json.loads(Path(download.value.path()).read_bytes())["binary_records"]
    assert {name: base64.b64decode(text) for name, text in records.items()} == lab.stored(tab)
    assert footprint(tab)["python"] == before


@pytest.fixture
def walker(new_tab):
    saved = {"training": {"population": 20, "workers": 1}}  # they share the machine with the walk
    return new_tab(saved=saved, before_load=WATCH_WASM_MEMORY, sound=True).open()


def walk(tab, seed, steps):
    """Fails at any illegal state, and gives the names of the controls that it used."""
    return set(tab.page.evaluate(WALK, {"seed": seed, "steps": steps, "leaveAlone": LEAVE_ALONE}))


def test_a_short_random_walk(walker):
    assert len(walk(walker, 1, 150)) > 10


@pytest.mark.long
def test_a_random_walk_of_5000_clicks_and_keys(walker):
    used = walk(walker, 1, 2500)
    early = footprint(walker)
    used |= walk(walker, 2, 2500)
    late = footprint(walker)
    print(early, late, sorted(used))
    assert used >= {"undo", "hint", "show-values", "share", "train", "export-backup", "confirm-yes"}
    assert used >= {"play", "challenges", "learn", "lab", "settings", "Back", "Forward"}
    assert late["listeners"] <= early["listeners"] + 30
    assert late["python"] <= early["python"] * 1.25
    assert late["javascript"] <= early["javascript"] + 4_000_000
