"""Saving the game for offline play."""

import pytest
from playwright.sync_api import expect

from tests.support.tab import CACHED

EXPERT_OPENS = "?game=4x4&line=3&level=best&side=O"  # which a search soon solves
BAR_PASSES = "share => document.querySelector('#search-progress').value > share"


@pytest.mark.whole_browser  # the headless shell finds no fault with any manifest
def test_a_bad_file_is_named_and_not_kept_and_saving_resumes_from_it(new_tab, host):
    host.as_html.add("python_stdlib.zip.*.2.bin")
    tab = new_tab(offline=True).open("?screen=settings")
    expect(tab("html")).to_have_attribute("data-offline", "failed")
    expect(tab("#offline-state")).to_contain_text("python_stdlib.zip arrived cut off or changed")
    [bad] = set(host.asked_for("python_stdlib")[1:])
    assert not any(bad in url for url in tab.page.evaluate(CACHED))
    host.as_html.clear()
    tab("#offline-retry").click()
    expect(tab("#offline-state")).to_have_text("Ready to play offline.")
    others = [path for path in host.asked_for(".bin") if path != bad]
    assert len(others) == len(set(others))
    devtools = tab.page.context.new_cdp_session(tab.page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}

    host.stop()
    tab.open("index.html?opponent=friend&game=4x4").play("a1 a2 b1 b2 c1 c2 d1")
    assert tab.result() == "X"
    tab.wait_until_offline_ready()


def test_saving_goes_on_after_each_thing_that_stops_it(new_tab, host):
    """A service worker that did not arrive, changed code, the switch, and the browser itself."""
    host.dropped.add("sw.js")
    host.changed.add("worker.js")
    tab = new_tab(offline=True, saved={"preferences": {"offline": False}})
    tab.page.clock.install()
    tab.open("?screen=settings")
    expect(tab("#offline-state")).to_contain_text("sw.js could not be loaded")
    host.dropped.clear()
    tab("#offline-retry").click()
    tab.errors.clear()
    expect(tab("#offline-state")).to_contain_text("worker.js arrived cut off or changed")
    host.changed.clear()
    tab("#offline-retry").click()
    expect(tab("html")).to_have_attribute("data-offline", "partial")
    assert host.asked_for("pyodide") == host.asked_for("numpy") == []

    host.stalled.add("pyodide.asm.wasm.*.3.bin")
    tab("#offline-switch").check()
    while len(host.asked_for("pyodide.asm.wasm")) < 3:
        tab.page.wait_for_timeout(50)
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    host.resume()
    tab.page.clock.fast_forward(60_000)
    tab.wait_until_offline_ready()
    parts = host.asked_for("pyodide.asm.wasm")
    assert len(parts) == len(set(parts)) + 1


def test_the_search_comes_first_and_a_host_may_refuse_types_and_change_files(new_tab, host):
    host.refused |= {".py", ".toml", ".whl", ".webmanifest"}
    host.changed |= {".png", ".svg", ".css"}
    host.headers = {"X-Frame-Options": "DENY", "Content-Security-Policy": "frame-ancestors 'none'"}
    host.stalled.add("pyodide.asm.wasm.*.9.bin")
    tab = new_tab(offline=True)
    tab.page.clock.install()
    tab.open(EXPERT_OPENS)
    tab.page.wait_for_function(BAR_PASSES, arg=0.4, polling=100)
    tab.page.clock.run_for(60_000)
    assert tab("#search-progress").evaluate("bar => bar.value") < 0.9  # it follows the bytes
    assert host.asked_for("numpy") == []
    host.resume()
    tab.wait_for_turn()
    tab.wait_until_offline_ready()
    assert host.asked_for("numpy")
    assert [error for error in tab.errors if "404" not in error] == []

    host.stop()
    page = tab.page.goto(host.url + "?game=5x5&line=3&level=best&side=O")
    assert page.from_service_worker and page.headers["x-frame-options"] == "DENY"
    tab.ready().wait_for_turn()
    assert list(tab.marks().values()) == ["X"]
    tab.errors.clear()


def test_saving_data_defers_pyodide_until_first_use(new_tab, host):
    save_data = "Object.defineProperty(navigator.connection, 'saveData', { value: true })"
    tab = new_tab(offline=True, before_load=save_data).open()
    expect(tab("html")).to_have_attribute("data-offline", "partial")
    assert host.asked_for("pyodide") == host.asked_for("numpy") == []
    host.paused.add(".bin")
    tab.open(EXPERT_OPENS)  # its bar moves within a part, though that comes by the service worker
    tab.page.wait_for_function(BAR_PASSES, arg=0.011, polling=100)
    host.resume()
    tab.use_the_worker()
    host.stop()
    tab.open("?game=5x5&line=3&level=best&side=O").use_the_worker()
