"""Loading, offline play and updates."""

import gzip

import pytest
from playwright.sync_api import expect

from tests.support.host import Host
from tools.site.assemble import assemble
from tools.site.folder import write_site

CACHED = """async () => {
  const caches_ = await Promise.all((await caches.keys()).map(name => caches.open(name)));
  return (await Promise.all(caches_.map(cache => cache.keys()))).flat().map(({ url }) => url);
}"""
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise(resolve => worker.onstatechange = resolve);
  }
}"""


def test_the_first_load_is_at_most_400_kb(tab, host, site_root):
    tab.open()
    files = [site_root / path.lstrip("/") for path in host.requests]
    files = [file / "index.html" if file.is_dir() else file for file in files]
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 400_000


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


@pytest.mark.parametrize(
    "file", ["core.js", "micropython.wasm", "pyscript.toml", "main.py", "engine.tgz", "page.json"]
)
def test_a_page_in_place_of_a_script_is_reported_and_not_cached(new_tab, host, file):
    tab = new_tab()
    host.as_html.add(file)
    tab.page.goto(host.url)
    expect(tab("#load-problem")).to_contain_text("missing or damaged")
    host.as_html.clear()
    tab("#retry").click()
    tab.ready().play("a1")
    tab.errors.clear()


def test_offline_after_one_visit_with_nothing_bad_cached(new_tab, host):
    tab = new_tab(offline=True)
    host.as_html.add("python_stdlib.zip")
    tab.open()
    expect(tab("html")).to_have_attribute("data-offline", "failed")
    assert not any("python_stdlib" in url for url in tab.page.evaluate(CACHED))
    host.as_html.clear()
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    tab.wait_until_offline_ready()
    expect(tab("#offline-state")).to_have_text("Ready to play offline.")
    devtools = tab.page.context.new_cdp_session(tab.page)
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}

    host.stop()
    tab.open("index.html?opponent=friend&game=4x4").play("a1 a2 b1 b2 c1 c2 d1")
    assert tab.result() == "X"
    tab.wait_until_offline_ready()


def test_saving_data_defers_pyodide_until_first_use(new_tab, host):
    save_data = "Object.defineProperty(navigator.connection, 'saveData', { value: true })"
    tab = new_tab(offline=True, before_load=save_data).open()
    expect(tab("html")).to_have_attribute("data-offline", "partial")
    assert not any("pyodide" in path or "numpy" in path for path in host.requests)
    tab.open("?game=4x4&level=best&side=O").wait_for_turn()
    assert any("pyodide.asm.wasm" in url for url in tab.page.evaluate(CACHED))


class TestUpdate:
    @pytest.fixture
    def host(self, tmp_path):
        write_site(assemble("old"), tmp_path / "a" / "b")
        host = Host(tmp_path)
        yield host
        host.stop()

    def test_arrives_whole_and_interrupts_nothing(self, new_tab, host, tmp_path):
        tab = new_tab(offline=True).open("?opponent=friend")
        tab.wait_until_offline_ready()
        tab.play("a1 b2")
        old = tab("html").get_attribute("data-app")

        write_site(assemble("new"), tmp_path / "a" / "b")
        host.as_html.add("worker.json")
        tab.page.evaluate(UPDATE)
        assert tab.reload()("html").get_attribute("data-app") == old
        host.as_html.clear()
        tab.page.evaluate(UPDATE)
        expect(tab("#update")).to_be_visible()

        # The open tab still runs the old version, features too, though the host has dropped it.
        asked = []
        tab.page.on("request", lambda request: asked.append(request.url))
        tab.visit("settings")
        expect(tab("#export-backup")).to_be_visible()
        tab.visit("play").play("c3")
        # The icons belong to no version, and the browser asks for one at each new address.
        assert {url.split("/")[5] for url in asked} - {"icons"} == {old}

        host.stop()
        asked.clear()
        tab.reload().wait_until_offline_ready()
        assert tab("html").get_attribute("data-app") != old
        assert tab.marks() == {"a1": "X", "b2": "O", "c3": "X"}
        assert [url for url in asked + tab.page.evaluate(CACHED) if old in url] == []
