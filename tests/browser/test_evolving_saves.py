import os
import random
import signal

from playwright.sync_api import expect

from tests.support import lab
from tests.support.training import SMALL

KILLS = int(os.environ.get("TAB_KILLS", "3"))  # each costs a start of Pyodide

# Once `stallAfter` is set, freezes the page after that many more puts: inside a transaction.
# `saved` is the generation of the last save that was committed.
STALL = """
const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...values) {
  const request = put.apply(this, values);
  if (values[1] === "run/neat")
    this.transaction.addEventListener("complete",
      () => (window.saved = JSON.parse(values[0]).generation));
  if (--window.stallAfter === 0) {
    console.log("stalled at " + window.saved);
    for (;;);
  }
  return request;
};
"""
# While `full` is set, the last record of each save is refused.
FULL = """() => {
  window.full = true;
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (value, name) {
    this.puts = (this.puts ?? 0) + 1;
    if (window.full && this.puts === 3) throw new DOMException("", "QuotaExceededError");
    return put.call(this, value, name);
  };
}"""
# As another tab does after each save. A listener opened later hears each after the page has.
ANNOUNCE_CHANGES = """(count) => new Promise((resolve) => {
  const [echo, channel] = [0, 1].map(() => new BroadcastChannel("tictactoe.records"));
  let heard = 0;
  echo.onmessage = () => ++heard === count && (echo.close(), resolve());
  for (let sent = 0; sent < count; sent++) channel.postMessage("changed");
})"""
BLOCKED = """
const refuse = () => { throw new DOMException("", "SecurityError"); };
Object.defineProperty(window, "indexedDB", { get: refuse });
Object.defineProperty(window, "localStorage", { get: refuse });
navigator.locks.request = async () => refuse();
"""


def kill(tab, browser):
    """Ends the tab's process, with no chance to finish anything. Of the renderers in the test's
    own browser, it is the one that has done the work."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    renderers = [process for process in processes if process["type"] == "renderer"]
    with tab.page.expect_event("crash"):
        busiest = max(renderers, key=lambda process: process["cpuTime"])
        os.kill(busiest["id"], getattr(signal, "SIGKILL", signal.SIGTERM))
    tab.page.close()


def train_to_a_bad_moment(tab, chance, is_saving):
    """Gives the generation that had been saved by then."""
    resumed = lab.number(tab, "#generation")
    tab.page.evaluate("generation => (window.saved = generation)", resumed)
    tab("#train").click()
    tab.page.wait_for_function(f"() => window.saved > {resumed}")
    if tab("#train").text_content() != "Pause":  # it has stopped at the proof
        tab("#train").click()
    if not is_saving:
        tab.page.wait_for_timeout(chance.uniform(0, 700))
        return tab.page.evaluate("saved")
    with tab.page.expect_console_message(lambda line: "stalled" in line.text) as stalled:
        tab.page.evaluate("puts => { window.stallAfter = puts; }", chance.randint(1, 3))
    return int(stalled.value.text.split()[-1])


def listeners_left_by_reads(tab, count):
    debugger = tab.page.context.new_cdp_session(tab.page)

    def listeners_after(reads):
        tab.page.evaluate(ANNOUNCE_CHANGES, reads)
        lab.stored(tab)  # a transaction behind all of the page's own
        debugger.send("HeapProfiler.collectGarbage")
        return debugger.send("Memory.getDOMCounters")["jsEventListeners"]

    before = listeners_after(1)
    return listeners_after(count) - before


def test_one_of_two_tabs_trains_the_other_takes_over_and_kills_lose_no_save(new_tab, browser):
    first = new_tab(saved={"training": SMALL}, before_load=STALL).open(lab.ADDRESS)
    lab.rests_at(first, 0)
    assert listeners_left_by_reads(first, 50) < 20

    second = new_tab(beside=first).open(lab.ADDRESS)
    first("#train").click()
    followed = lab.generation_passes(second, 0)
    second("#train").click()
    expect(second("#training-state")).to_contain_text("Another tab is training")
    lab.generation_passes(second, followed)
    assert second.page.workers == []

    first.page.close()
    expect(second("#training-state")).to_have_text("Training…")
    lab.generation_passes(second, lab.number(second, "#generation"))

    third = new_tab(beside=second).open(lab.ADDRESS)
    lab.show_view(third, "settings")
    lab.reset(third)
    lab.rests_at(second, 0)
    assert lab.stored(second) == {}
    third.page.close()

    tab, chance = second, random.Random(8)
    for round_ in range(KILLS):
        saved = train_to_a_bad_moment(tab, chance, is_saving=round_ % 2 == 0)
        kill(tab, browser)
        tab = new_tab(beside=tab).open(lab.ADDRESS)
        resumed = lab.number(tab, "#generation")
        assert lab.sound_generation(lab.stored(tab)) == resumed >= saved


def test_full_storage_keeps_the_last_save_whole_and_saves_when_it_can(new_tab):
    records = lab.trained_records()
    tab = lab.open_with(new_tab(saved={"training": SMALL}), records)
    tab.page.evaluate(FULL)
    tab.play_out()
    unsaved = lab.learnt(tab)
    expect(tab("#training-problem")).to_contain_text("not being saved: this browser's storage is")
    assert lab.stored(tab) == records

    tab.page.evaluate("window.full = false")
    tab("#new-game").click()
    tab.play_out()
    generation = lab.learnt(tab)
    expect(tab("#training-problem")).to_be_hidden()
    assert lab.sound_generation(lab.stored(tab)) == generation > unsaved > 2


def test_with_storage_blocked_it_still_plays_and_evolves(new_tab):
    tab = new_tab(before_load=BLOCKED).open(lab.ADDRESS)
    expect(tab("#training-problem")).to_contain_text("this browser is blocking storage")
    tab.play_out()
    lab.generation_passes(tab, 0)
