"""The first load and the workers' downloads, from hosts and over lines that misbehave."""

import gzip
from functools import partial

import pytest
from playwright.sync_api import expect

from engine.app.languages import LANGUAGES
from tests.support.webdriver import until

EXPERT_OPENS = "?game=4x4&line=3&level=best&side=O"  # which a search soon solves
IPAD = """
Object.defineProperty(Navigator.prototype, "platform", { get: () => "MacIntel" });
Object.defineProperty(Navigator.prototype, "maxTouchPoints", { get: () => 5 });
"""
# Ahead of worker.js: an iPad's worker says that it is a Mac, and this notes any use of wasm-gc.
IPAD_WORKER = """
Object.defineProperty(WorkerNavigator.prototype, "platform", { get: () => "MacIntel" });
self.smallModules = 0;
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct: (Module, [bytes]) => ((self.smallModules += 1), new Module(bytes)),
});
"""


@pytest.mark.parametrize("code", [code for code, _name in LANGUAGES])
def test_the_first_load_is_at_most_400_kb_and_fetches_nothing_twice(tab, host, site_root, code):
    tab.open("?lang=" + code)
    files = [site_root / path.lstrip("/") for path in host.requests]
    files = [file / "index.html" if file.is_dir() else file for file in files]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 400_000
    assert [file.name for file in files if files.count(file) > 1 and file.suffix != ".svg"] == []
    expect(tab("#too-old")).to_be_hidden()


def test_html_paints_the_board_and_a_stall_offers_a_retry(tab, host):
    host.stalled.add("micropython.wasm")
    tab.page.clock.install()
    tab.page.goto(host.url, wait_until="commit")
    expect(tab("[data-cell]:visible")).to_have_count(9)
    expect(tab("#status")).to_have_text("Loading…")
    while tab("#load-failed").is_hidden():
        tab.page.clock.fast_forward(11_000)
    expect(tab("#load-problem")).to_contain_text("stalled")
    expect(tab("#retry")).to_be_visible()
    assert tab("html").get_attribute("data-ready") is None
    host.resume()
    expect(tab.ready()("#load-failed")).to_be_hidden()


def test_a_first_load_that_fails_gives_the_cause_and_a_retry(tab, host):
    """Each retry meets the next fault, so it must have got past the answer that went before."""
    host.is_always_asked = True
    load = partial(tab.page.goto, host.url)
    for fault, file, cause in (
        (host.as_html, "core.js", "a web page came in place of core.js"),
        (host.as_html, "pyscript.toml", "a web page came in place of pyscript.toml"),
        (host.as_html, "page.bin", "a web page came in place of page.bin"),
        (host.refused, "engine.tgz", "host refuses engine.tgz (error 404)"),
        (host.refused, "micropython.js", "host refuses micropython.js (error 404)"),
        (host.dropped, "main.py", "there is no connection"),
        (host.cut_off, "micropython.wasm", "damaged"),
    ):
        fault.add(file)
        with tab.page.expect_navigation(wait_until="networkidle"):
            load()
        expect(tab("#load-problem")).to_contain_text(cause)
        fault.clear()
        load = tab("#retry").click
    load()
    tab.ready().play("a1")
    tab.errors.clear()


def test_without_webassembly_it_says_so(new_tab, host):
    tab = new_tab(before_load="delete window.WebAssembly")
    with tab.page.expect_event("pageerror"):  # PyScript's, which may come after the message
        tab.page.goto(host.url)
    expect(tab("#load-problem")).to_contain_text("WebAssembly switched off")
    tab.errors.clear()


def test_an_old_browser_is_called_too_old(new_tab, host):
    tab = new_tab(before_load="CSS.supports = () => false")
    tab.page.goto(host.url)
    expect(tab("#too-old")).to_contain_text("Safari 16.4")
    expect(tab("#too-old")).to_be_visible()


def test_a_huge_link_is_refused_and_the_game_starts(tab):
    tab.open("#moves=" + "b2," * 500_000)
    expect(tab("#notice")).to_contain_text("That link is too long")
    assert len(tab.page.url) < 200
    tab.play("a1")


def test_a_worker_that_cannot_load_gives_the_cause_and_play_goes_on(new_tab, host):
    """The browser keeps the bad answers, and the worker that starts in the end goes round them."""
    host.is_always_asked = True
    tab = new_tab(before_load="localStorage.clear()")  # so that each load starts a game
    faults = (
        (host.refused, "pyodide.asm.js", "host refuses pyodide.asm.js (error 404)"),
        (host.dropped, "pyodide.asm.wasm.*.5.bin", "there is no connection"),
        (host.cut_off, "python_stdlib.zip.*.1.bin", "python_stdlib.zip"),
        (host.as_html, "pyodide.asm.wasm.*.2.bin", "pyodide.asm.wasm arrived cut off or changed"),
    )
    for fault, file, cause in faults:
        fault.add(file)
        expect(tab.open(EXPERT_OPENS)("#notice")).to_contain_text(cause)
        tab.wait_for_turn()
        assert list(tab.marks().values()) == ["X"]
        fault.clear()
    tab.use_the_worker()
    modules = {path.rpartition("/")[2].split(".")[2] for path in host.asked_for("/engine.search.")}
    assert modules == {"grid"} and host.asked_for("/engine.players.") == []
    tab.errors.clear()


def test_a_search_that_cannot_be_downloaded_can_be_retried(tab, host):
    host.dropped.add("search.json")
    tab.open(EXPERT_OPENS)
    expect(tab("#status")).to_have_text("Computer cannot move")
    host.dropped.clear()
    tab("#search-failed button").click()
    tab.wait_for_turn()
    tab.errors.clear()


def test_an_ipad_runs_pyodide_without_wasm_gc(new_tab):
    def opened_on(device):
        tab = new_tab(before_load=device)
        tab.page.route(
            "**/worker.js",
            lambda route: route.fulfill(
                response=(real := route.fetch()), body=IPAD_WORKER + real.text()
            ),
        )
        with tab.page.expect_worker() as started:
            tab.open(EXPERT_OPENS)
        return tab, lambda: started.value.evaluate("self.smallModules ?? 0")

    ipad, modules_on_ipad = opened_on(IPAD)
    ipad.use_the_worker()
    few = modules_on_ipad()
    ipad.page.close()  # or it would think on
    _, modules_elsewhere = opened_on(None)
    until(lambda: few < modules_elsewhere())  # long before its Python is up
