"""The evolving opponent and its lab in a real tab."""

import base64
import re

from playwright.sync_api import expect

from engine.players.audited import untrained
from engine.players.champion import write_champion
from engine.players.records import check_records, read_audited, read_summary
from engine.rules import cell_name, make_game
from engine.rules.match import Match
from tests.support.training import Browser, harmless_move, perform

ADDRESS = "?opponent=evolving"

_OPEN = """const database = await new Promise((resolve) => {
  const request = indexedDB.open("tictactoe", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("records");
  request.onsuccess = () => resolve(request.result);
});
const transaction = database.transaction("records", "readwrite");
const store = transaction.objectStore("records");
const finished = new Promise((resolve) => (transaction.oncomplete = resolve));
"""
_READ = """const keys = store.getAllKeys(), values = store.getAll();
await finished;
database.close();
const encode = (buffer) => [btoa(Array.from(new Uint8Array(buffer), (byte) =>
  String.fromCharCode(byte)).join(""))];
return keys.result.map((key, at) =>
  [key, typeof values.result[at] === "string" ? values.result[at] : encode(values.result[at])]);
"""
_WRITE = """for (const [name, value] of Object.entries(records)) {
  const decode = () => Uint8Array.from(atob(value[0]), (byte) => byte.charCodeAt()).buffer;
  store.put(typeof value === "string" ? value : decode(), name);
}
await finished;
database.close();
"""


def stored(tab):
    """Every record in IndexedDB, as text or bytes."""
    pairs = tab.page.evaluate("async () => {" + _OPEN + _READ + "}")
    return {
        n: value if isinstance(value, str) else base64.b64decode(value[0]) for n, value in pairs
    }


def store(tab, records):
    plain = {
        name: value if isinstance(value, str) else [base64.b64encode(value).decode()]
        for name, value in records.items()
    }
    tab.page.evaluate("async (records) => {" + _OPEN + _WRITE + "}", plain)


def open_with(tab, records, address=ADDRESS):
    """Opens the game with these already stored. Any small file gives the site's origin."""
    tab.page.goto(tab.url + "icons/icon.svg")
    store(tab, records)
    return tab.open(address)


def trained_records(algorithm="neat", generations=2):
    """A small saved run, made without a browser."""
    browser = Browser(generations_per_game=generations)
    browser.open(algorithm).hold()
    browser.run()
    return browser.records


def sound_generation(records, algorithm="neat"):
    """Checks that a run's three records are whole and of one moment, and returns its generation."""
    check_records(records)
    run = perform("check", {"snapshot": records["population/" + algorithm]})
    champion = read_audited(records["champion/" + algorithm])
    audit = perform("audit", {"file": write_champion(champion.champion)})["champion"]
    assert read_summary(records["run/" + algorithm]).generation == run["generation"]
    assert (audit, champion.losing_lines) == (run["champion"], audit["losing_lines"])
    return run["generation"]


def number(tab, selector):
    expect(tab(selector)).to_have_text(re.compile(r"^\d+$"))
    return int(tab(selector).text_content())


def generation_passes(tab, generation):
    """Waits for a later generation than this one, and returns it."""
    while (shown := number(tab, "#generation")) <= generation:
        expect(tab("#generation")).not_to_have_text(str(shown))
    return shown


def rests_at(tab, generation):
    expect(tab("#generation")).to_have_text(str(generation))
    expect(tab("#evolving[data-training]")).to_have_count(0)


def pause(tab):
    tab("#train").click()
    expect(tab("#evolving[data-training]")).to_have_count(0)
    return number(tab, "#generation")


def go_to(tab, screen):
    if tab("html").get_attribute("data-screen") != screen:
        tab.visit(screen)


def hold_a_game(tab, algorithm="neat"):
    """One that the player does not win, so that it earns its generations and no more."""
    go_to(tab, "play")
    record = stored(tab).get("champion/" + algorithm)
    network = (read_audited(record) if record else untrained(algorithm)).champion.network
    tab("#new-game").click()
    match = Match(make_game("classic"))
    while not match.result:
        match = match.played(harmless_move(match, network))
        tab.play(cell_name(match.game, match.moves[-1]))
        match = match if match.result else match.played(network.move(match.position))
    expect(tab("#board")).to_have_attribute("data-result", match.result)


def learnt(tab):
    """Waits until the next opponent is seated, and gives its generation."""
    expect(tab("html")).to_have_attribute("data-evolving", "ready")
    return number(tab, "#generation")


def show_view(tab, view):
    """By its tab, and then its drawer."""
    go_to(tab, "lab")
    is_trial = view in ("experiments", "settings")
    tab.choose("lab-view", "experiments" if is_trial else view and "progress")
    if view:
        drawer = tab(f"#drawer-{view}")
        if drawer.get_attribute("open") is None:
            tab(f"#drawer-{view} > summary").click()
        tab.page.wait_for_url(re.compile(f"view={view}"))


def set_field(tab, name, value):
    tab(f'#run-settings input[name="{name}"]').fill(str(value))
    tab.page.keyboard.press("Enter")


def apply(tab):
    tab("#apply-settings").click()


def switch_to(tab, algorithm):
    show_view(tab, "")
    tab('#stage-options [name="algorithm"]').select_option(algorithm)
    expect(tab("#lab-title")).to_have_text(re.compile(f"· {algorithm}$", re.IGNORECASE))


def reset(tab):
    show_view(tab, "settings")
    tab("#reset-population").click()
    tab("#confirm-yes").click()
    rests_at(tab, 0)
