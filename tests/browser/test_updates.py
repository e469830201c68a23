"""From one version to the next, and from the first release to this one."""

import threading
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support import lab
from tests.support.host import Host
from tests.support.tab import CACHED, Tab
from tictactoe.commands.serve import FOLDER, FolderHandler, SiteHandler, SiteServer
from tictactoe.site.folder import read_site, write_site
from tools.bench.releases import build_release
from tools.site.assemble import assemble

FIRST_RELEASE = "4914630"
WITHOUT_WORKERS_FILES = "Object.defineProperty(navigator.connection, 'saveData', { value: true })"
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise(resolve => worker.addEventListener("statechange", resolve));
  }
}"""
# As a page that is still loading does, it asks for files just as the update is ready.
UPDATE_WHILE_BUSY = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  for (let after = 0; after < 100; after += !registration.installing) {
    await fetch("index.html");
    await new Promise(resolve => setTimeout(resolve, after % 5));
  }
}"""


@pytest.fixture
def host(tmp_path):
    host = Host(tmp_path)
    host.publish = lambda site: write_site(site, tmp_path / "a" / "b")
    yield host
    host.stop()


@pytest.fixture(scope="module")
def newer(pytestconfig):
    folder = pytestconfig.getoption("sites")
    return read_site(folder / "newer") if folder else assemble("newer")


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The site as the first release's own command builds it."""
    site = tmp_path_factory.mktemp("released")
    build_release(FIRST_RELEASE, site)
    return site


def version(tab):
    return tab("html").get_attribute("data-app")


def test_an_update_arrives_whole_and_interrupts_nothing(new_tab, host, site, newer):
    host.publish(site)
    tab = new_tab(offline=True).open("?opponent=friend")
    tab.wait_until_offline_ready()
    tab.play("a1 b2")
    old = version(tab)

    host.publish(newer)
    host.as_html.add("worker.js")
    tab.page.evaluate(UPDATE)
    assert version(tab.reload()) == old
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
    assert version(tab) != old
    assert tab.marks() == {"a1": "X", "b2": "O", "c3": "X"}
    assert [url for url in asked + tab.page.evaluate(CACHED) if old in url] == []


def test_an_update_that_breaks_off_is_tried_again_and_fetches_only_what_was_in_use(
    new_tab, host, site, newer
):
    host.publish(site)
    tab = new_tab(offline=True, locale="de", saved={"preferences": {"offline": False}})
    tab.page.clock.install()
    expect(tab.open()("html")).to_have_attribute("data-offline", "partial")
    old = version(tab)
    host.publish(newer)
    host.dropped.add("lab.json")
    tab.page.evaluate(UPDATE)
    host.dropped.clear()
    tab.page.clock.fast_forward(30_000)
    expect(tab("#update")).to_be_visible()  # with no reload
    assert host.asked_for("pyodide") == host.asked_for("numpy") == []

    host.stop()
    expect(tab.open("?screen=settings")("#language-title")).to_have_text("Sprache")
    assert version(tab) != old and host.asked_for("languages/") == host.asked_for("languages/de")


def test_an_update_takes_over_from_a_worker_that_was_busy(new_tab, host, site, newer):
    host.publish(site)
    tab = new_tab(offline=True, saved={"preferences": {"offline": False}})
    expect(tab.open()("html")).to_have_attribute("data-offline", "partial")
    host.publish(newer)
    tab.page.evaluate(UPDATE_WHILE_BUSY)
    expect(tab("#update")).to_be_visible()


def play_in_the_release(tab):
    """Leaves a score, a game in progress and a population."""

    def visit(query):
        tab.page.goto(tab.url + query)
        tab("html[data-ready]").wait_for(state="attached")

    visit("?opponent=evolving")
    tab.wait_until_offline_ready()
    tab("#train").click()
    lab.generation_passes(tab, 1)
    tab("#train").click()
    visit("?opponent=friend")
    tab.play("a1 a2 b1 b2 c1")
    tab("#new-game").click()
    tab.play("b2 a1")


def test_the_first_release_upgrades_with_its_saves(new_tab, host, site, released):
    host.publish(read_site(released))
    tab = new_tab(offline=True, saved={"training": {"population": 10, "swiss_rounds": 2}})
    play_in_the_release(tab)
    old, marks = version(tab), tab.marks()

    host.publish(site)
    tab.page.reload()
    expect(tab("#update")).to_be_visible()
    host.stop()
    tab("#update button").click()
    assert version(tab.ready()) != old and tab.marks() == marks
    expect(tab("#tally-won .all-time")).to_have_text("1")
    tab.open("?opponent=evolving")("#train").click()
    expect(tab("#generation")).not_to_have_text("0")
    assert int(tab("#generation").text_content()) >= 2
    tab.wait_until_offline_ready()
    assert [url for url in tab.page.evaluate(CACHED) if old in url or ".whl" in url] == []


@contextmanager
def serving(folder, port, handler):
    with SiteServer(folder, port, handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_serving_leaves_the_port_to_the_next_app(browser, site_root, tmp_path):
    (tmp_path / "index.html").write_text("<title>Another app</title>")
    with browser.new_context() as context:
        context.add_init_script(WITHOUT_WORKERS_FILES)
        with serving(site_root / "a" / "b", 0, FolderHandler) as game:
            tab, port = Tab(context.new_page(), game.address), game.server_port
            tab.page.goto(tab.url + "?opponent=friend")
            tab.page.wait_for_url(f"**{FOLDER}?*opponent=friend*")
            expect(tab("html")).to_have_attribute("data-offline", "partial")
        with serving(tmp_path, port, SiteHandler):
            tab.page.goto(tab.url)
            assert tab.page.title() == "Another app"
