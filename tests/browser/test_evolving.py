import pytest
from playwright.sync_api import expect

from tests.support import lab
from tests.support.training import SMALL, timeless

# Counts requests for persistent storage and tasks given to helpers, notes when a helper is ready,
# and lets a test wind on the workers' watchdogs rather than wait for them.
PROBES = """
window.persistAsked = window.tasksShared = 0;
navigator.storage.persist = async () => ++window.persistAsked > 0;

const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, transfer) {
  if (message.operation === "evolution.open") window.coordinator = this;
  const helps = window.coordinator && this !== coordinator;
  if (message.operation === "evolution.evaluate" && helps) window.tasksShared++;
  if (message.operation === "evolution.warm" && helps) {
    this.addEventListener("message", ({ data }) => {
      if (data.kind === "done") document.documentElement.dataset.helperReady = "";
    });
  }
  post.call(this, message, transfer);
};

const ticks = new Map(), [set, clear] = [setInterval, clearInterval];
window.setInterval = (tick, ms) => {
  const id = set(tick, ms);
  if (ms === 1000) ticks.set(id, tick);
  return id;
};
window.clearInterval = (id) => (ticks.delete(id), clear(id));
window.passSeconds = (seconds) => {
  const running = [...ticks.keys()];
  while (seconds--) running.forEach((id) => ticks.get(id)?.());
};
"""
CRASH = "setTimeout(() => { throw new Error('killed by the test'); })"


def test_it_plays_trains_reloads_offline_and_resumes(new_tab, host):
    phone = {"viewport": {"width": 360, "height": 640}, "reduced_motion": "reduce"}
    tab = new_tab(offline=True, saved={"training": SMALL}, before_load=PROBES, **phone)
    tab.open(lab.ADDRESS)
    untrained = lab.number(tab, "#losing-lines")
    assert (lab.number(tab, "#generation"), tab.page.workers) == (0, [])
    assert tab.play_out() == "X"
    assert tab("html").get_attribute("data-evolving") == "learning"
    buttons = tab("#result .buttons").bounding_box()
    assert lab.learnt(tab) >= 2
    expect(tab("#change")).to_contain_text("Now it plays")
    assert tab("#result .buttons").bounding_box() == pytest.approx(buttons, abs=2)
    assert tab.accessibility_faults() == []
    assert lab.number(tab, "#your-rating") > 1500
    assert 0 < lab.number(tab, "#losing-lines") < untrained
    assert tab.page.evaluate("persistAsked") == (lab.learnt(tab) >= 10)

    tab("#train").click()
    expect(tab("#train")).to_have_text("Pause")
    lab.generation_passes(tab, max(10, lab.number(tab, "#generation")))
    generation, lines = lab.pause(tab), lab.number(tab, "#losing-lines")
    assert tab.page.evaluate("persistAsked") == 1
    assert tab.spoken()[-1] == f"Generation {generation} has {lines} losing lines."

    tab.wait_until_offline_ready()
    host.stop()
    tab.open(lab.ADDRESS + "&side=O")
    lab.rests_at(tab, generation)
    expect(tab('[data-cell][data-mark="X"]')).to_have_count(1)
    assert lab.number(tab, "#losing-lines") == lines
    tab.play_out()
    later = lab.learnt(tab)
    assert later >= generation + 2
    lab.show_view(tab, "progress")
    expect(tab("#reading-lines")).to_contain_text(f"now has {lab.number(tab, '#losing-lines')} ")


def test_a_saved_champion_plays_when_no_worker_can_start(new_tab, host):
    host.as_html.add("worker.js")
    tab = lab.open_with(new_tab(saved={"training": SMALL}), lab.trained_records())
    lab.rests_at(tab, 2)
    assert tab.play_out()
    expect(tab("#training-problem")).to_contain_text("worker.js could not be loaded")
    lab.hold_a_game(tab)
    tab.errors.clear()


def test_a_run_is_the_same_on_any_workers_and_outlives_silent_and_dead_ones(new_tab, host):
    """First on one worker, and then again with a pool. Headless tests add swaps and reloads."""
    algorithm = "es-hyperneat"  # HyperNEAT follows, and other tests train the other two

    def population_at(generation):
        lab.rests_at(tab, generation)
        return timeless(lab.stored(tab)["population/" + algorithm])

    def earn_generations(up_to):
        lab.hold_a_game(tab, algorithm)
        return population_at(up_to)

    host.stalled.add("worker.zip.*.1.bin")
    tab = new_tab(saved={"training": {**SMALL, "generations_per_game": 6}}, before_load=PROBES)
    tab.open(lab.ADDRESS + "&algorithm=" + algorithm)
    lab.hold_a_game(tab, algorithm)
    while not host.asked_for("worker.zip"):
        tab.page.wait_for_timeout(50)
    host.stalled.clear()
    tab.page.evaluate("passSeconds(125)")  # the first worker never reported ready
    unbroken = population_at(6)
    assert len(tab.page.workers) == 1
    assert tab("html[data-helper-ready]").count() == 0

    lab.reset(tab)
    lab.set_field(tab, "generations_per_game", 3)
    tab('#run-settings [name="workers"]').select_option("2")
    lab.apply(tab)
    earn_generations(3)
    expect(tab("html[data-helper-ready]")).to_have_count(1)
    assert earn_generations(6) == unbroken
    assert tab.page.evaluate("tasksShared") >= 2

    lab.switch_to(tab, "hyperneat")
    tab.visit("play")("#train").click()
    expect(tab("#training-state")).to_have_text("Training on 2 workers…")
    coordinator, helper = tab.page.workers[-2:]
    for worker in (helper, coordinator):
        with tab.page.expect_worker():
            worker.evaluate(CRASH)
        lab.generation_passes(tab, lab.number(tab, "#generation"))
    generation = lab.pause(tab)
    assert tab("#training-problem").text_content() == ""
    assert lab.sound_generation(lab.stored(tab), "hyperneat") == generation
    tab.errors[:] = [error for error in tab.errors if "killed by the test" not in error]
