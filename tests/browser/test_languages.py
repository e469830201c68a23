"""Choosing a language, loading it alone, and finding all of the page in it."""

import re

from playwright.sync_api import expect

from tests.support.tour import CUT_OFF, LADDER_STOPS, PAGE_SIZE, cramped_at_double_size, tour
from tools.languages.catalogs import read
from tools.site.languages import catalog_files

PHONE = {"width": 360, "height": 640}
# All that could be seen or heard, on show or not, but for code and the names of languages.
ALL_TEXT = """() => [...document.querySelectorAll("title, body *, meta[name=description]")]
  .filter((each) => !each.closest("script, script-py, py-config, noscript, iframe, code, kbd"))
  .filter((each) => !each.closest("[translate=no], body [lang]"))
  .flatMap((each) => [
    ...[...each.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
    ...[...each.attributes]
      .filter(({ name }) => /^(aria-(label|description|valuetext)|data-note)$/.test(name)
        || ["title", "placeholder", "alt", "label", "content"].includes(name))
      .map(({ value }) => value),
    ...["::before", "::after"]
      .map((part) => getComputedStyle(each, part).content.match(/^"(.*?)"/)?.[1] ?? ""),
  ]).join(" ")"""
ENGLISH = re.compile(r"\b(?!NEAT)[A-Za-z]{3,}")


def words(code, message):
    return read(code)[message].string


def languages_fetched(host):
    return {found[1] for path in host.requests if (found := re.search(r"languages/(\w+)", path))}


def tour_on_a_phone(tab):
    """At each stop nothing is cut off, and a board fits and is not mirrored."""
    faults = []
    for stop in tour(tab):
        faults += [(stop, each) for each in tab.page.evaluate(CUT_OFF)]
        if stop in ("play", "ultimate", "a large board", "online", "evolving", "a loss", "a rung"):
            assert tab.page.evaluate(PAGE_SIZE) == [360, 640], stop
            parts = (tab("#rows"), tab.square("a1"), tab.square("b1"))
            lefts = [part.bounding_box()["x"] for part in parts]
            assert lefts == sorted(lefts)
            assert lefts[1] < tab("#columns i").first.bounding_box()["x"] < lefts[2]
        if stop in LADDER_STOPS:
            faults += [(stop, each) for each in cramped_at_double_size(tab)]
        yield stop
    assert faults == []


def disguised(translation):
    """With an invisible word joiner after each Latin letter, as in "Python", outside its
    placeholders. It looks the same, and only text that was never translated passes for English."""
    if isinstance(translation, str):
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda at: at[1] or at[0] + "\u2060", translation)
    return tuple(map(disguised, translation))


def test_long_words_fit_a_phone(new_tab, host):
    host.hold_back_python()
    tab = new_tab(locale="de", viewport=PHONE)
    assert {tab("html").get_attribute("dir") for _ in tour_on_a_phone(tab)} == {"ltr"}


def test_right_to_left_fits_a_phone_and_leaves_no_english(new_tab, host):
    host.hold_back_python()
    tab, catalog = new_tab(locale="ar", viewport=PHONE), read("ar")
    for message in list(catalog)[1:]:
        message.string = disguised(message.string)
    for path, data in catalog_files(catalog).items():
        tab.page.route("**/" + path, lambda route, _, data=data: route.fulfill(body=data))
    found = {stop: ENGLISH.findall(tab.page.evaluate(ALL_TEXT)) for stop in tour_on_a_phone(tab)}
    assert {stop: left for stop, left in found.items() if left} == {}
    assert tab("html").get_attribute("dir") == "rtl"


def test_the_address_outranks_settings_and_that_the_browser_and_workers_speak_it_too(new_tab, host):
    tab = new_tab(locale="es-MX").open("?opponent=friend")
    tab.play("b2")
    assert (tab("html").get_attribute("lang"), languages_fetched(host)) == ("es", {"es"})
    expect(tab("#undo")).to_have_text(words("es", "Undo"))
    broken = {"name": "a.json", "mimeType": "", "buffer": b'{"format": "tictactoe-backup",'}
    tab.visit("settings")("#backup-file").set_input_files(broken)
    cause = words("es", "it is not valid JSON: it is damaged or cut off on line {n}")
    expect(tab("#notice")).to_contain_text(cause.format(n=1))

    tab('#languages [value="zh"]').click()
    expect(tab('#languages [value="zh"]')).to_have_attribute("aria-pressed", "true")
    expect(tab("#heading")).to_have_text(words("zh", "Settings"))
    expect(tab("#language-zh")).to_be_focused()
    assert tab.visit("play").marks() == {"b2": "X"}

    other = new_tab(beside=tab).open("?LANG=de-AT&screen=learn&view=tree#moves=")
    expect(other("#minimax-count")).to_have_text("549.946")
    expect(other.visit("settings").reload()("#heading")).to_have_text(words("de", "Settings"))
    expect(other.open("?lang=tlh")("html")).to_have_attribute("lang", "zh")


def test_a_language_that_the_game_lacks_gives_english_and_fetches_none(new_tab, host):
    tab = new_tab(locale="fr-FR").open().visit("settings")
    assert (tab("html").get_attribute("lang"), languages_fetched(host)) == ("en", set())


def test_the_loading_screen_and_its_faults_are_translated(new_tab, host):
    host.stalled.add(".wasm")
    tab = new_tab(locale="ar")
    tab.page.goto(host.url, wait_until="commit")
    expect(tab("#status")).to_have_text(words("ar", "Loading…"))
    host.refused.add(".wasm")
    host.resume()
    expect(tab("#status")).to_have_text(words("ar", "Not loaded"))
    assert ENGLISH.findall(tab("#load-failed").text_content()) == ["micropython", "wasm"]
    tab.page.close()
    tab.errors.clear()


def test_a_catalog_that_stalls_or_came_wrong_does_not_keep_the_game_away(new_tab, host):
    host.as_html.add("de.json")
    tab = new_tab(locale="de").open()
    expect(tab("#notice")).to_contain_text("so this is in English")
    host.as_html.clear()
    assert tab.reload()("html").get_attribute("lang") == "de"
    host.stalled.add("es.json")
    expect(tab.open("?lang=es")("#notice")).to_contain_text("so this is in English")


def test_it_works_offline_and_another_language_says_why_it_cannot(new_tab, host):
    tab = new_tab(locale="de", offline=True, saved={"preferences": {"offline": False}}).open()
    expect(tab("html")).to_have_attribute("data-offline", "partial")
    assert (languages_fetched(host), host.asked_for("manifest-es")) == ({"de"}, [])
    host.stop()
    tab.open("?screen=settings")('#languages [value="es"]').click()
    expect(tab("#notice")).to_contain_text(words("de", "there is no connection"))
    expect(tab("#language-title")).to_have_text(words("de", "Language"))
    expect(tab.open("?lang=ar")("#notice")).to_contain_text("so this is in English")
    expect(tab("html")).to_have_attribute("dir", "ltr")
    tab.errors.clear()
