import json
from pathlib import Path

from playwright.sync_api import expect

from engine.players.audited import untrained
from engine.players.champion import champion_data, read_champion
from engine.players.records import read_audited
from tests.support import lab
from tests.support.training import SMALL

BROKEN_WORDS = """(headings) => headings.flatMap(({ firstChild: text }) =>
  [...text.data.matchAll(/\\p{L}+/gu)].filter((word) => {
    const range = new Range();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1;
  }).map(String))"""
UNBEATABLE = Path(__file__).parents[1] / "fixtures" / "unbeatable-champion.json"
SPILLS_SIDEWAYS = "document.documentElement.scrollWidth > innerWidth"
# A rule of the page's that shares a shape's class would resize it.
KEEP_THEIR_SIZE = """all => all.every(box =>
  !box.checkVisibility() || Math.abs(box.getBBox().width - box.getAttribute("width")) < 0.1)"""


def upload(tab, content):
    file = {"name": "champion.json", "mimeType": "application/json", "buffer": content}
    tab("#champion-file").set_input_files(file)


def test_the_replay_and_the_heat_map_need_no_worker(new_tab):
    tab = new_tab(saved={"training": {"generations_per_game": 0}}).open(lab.ADDRESS)
    tab.play("b2")
    tab.wait_for_turn()
    game = tab.marks()
    tab("#beat-it").click()
    expect(tab("#status")).to_have_text("You would win!")
    order = {tab.square(name).get_attribute("data-note"): name for name in tab.marks()}
    assert tab.accessibility_faults() == []
    tab("#return-board").click()
    assert tab.marks() == game

    tab("#new-game").click()  # leaving counts as a loss
    lowered = lab.number(tab, "#your-rating")
    assert lowered < 1500
    tab.play(" ".join(order[step] for step in sorted(order)[::2]))
    expect(tab("#status")).to_have_text("You win!")
    expect(tab("#badge")).to_have_text("Practice")
    assert (lab.number(tab, "#your-rating"), tab.page.workers) == (lowered, [])

    lab.show_view(tab, "rating")
    expect(tab("#figure-rating tbody td:first-child")).to_have_text(["Gave up"])
    lab.show_view(tab, "network")
    tab("#show-heat").click()
    expect(tab("#board [data-heat]")).to_have_count(9)
    expect(tab("#badge")).to_have_text("Practice")
    assert "the network's choice" in tab("#board [data-favourite]").get_attribute("aria-label")
    tab.play_out()
    assert lab.number(tab, "#your-rating") == lowered
    tab("#new-game").click()
    expect(tab("#board [data-heat]")).to_have_count(0)


def test_champions_files_settings_and_every_view_of_the_lab(new_tab):
    """In one tab, so that they share a worker."""
    records = lab.trained_records("neat", 6) | lab.trained_records("des-hyperneat", 6)
    tab = lab.open_with(new_tab(saved={"training": SMALL}), records)
    use_champions_files_and_settings(tab)
    look_at_every_view(tab)


def look_at_every_view(tab):
    tab.page.set_viewport_size({"width": 320, "height": 640})
    tab.go(lab.ADDRESS + "&algorithm=des-hyperneat", "#board")
    lab.rests_at(tab, 6)
    lab.hold_a_game(tab, "des-hyperneat")
    lab.rests_at(tab, 8)
    views = {
        "progress": ["losses", "lines", "fitness", "species"],
        "network": ["network", "substrate", "pattern", "quadtree", "graph"],
        "algorithms": ["comparison"],
        "rating": ["rating"],
        "champions": [],
        "settings": [],
    }
    lab.show_view(tab, "")
    expect(tab("#stage-inside figcaption")).to_contain_text("Its substrate")
    for width, height in ((1366, 657), (360, 640)):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.evaluate("scrollTo(0, 0)")
        for part in ("#stage-board", "#stage-learner svg", "#stage-curve svg", "#train"):
            expect(tab(part)).to_be_in_viewport(ratio=1)
    tab("#stage-scrubber").press("Home")
    expect(tab("#stage-lines")).to_have_text("622")
    tab("#stage-share").click()
    expect(tab("#share-link")).to_be_in_viewport()
    assert tab.accessibility_faults() == []
    tab.page.set_viewport_size({"width": 320, "height": 640})
    for view, figures in views.items():
        lab.show_view(tab, view)
        for name in figures:
            expect(tab(f"#figure-{name} .picture svg")).to_be_visible()
            if name != "rating":
                tab(f"#figure-{name} summary").click()
            expect(tab(f"#figure-{name} th").first).to_be_visible()
        assert not tab.page.evaluate(SPILLS_SIDEWAYS)
        assert tab(".picture rect").evaluate_all(KEEP_THEIR_SIZE)
    expect(tab("#reading-comparison")).to_contain_text("NEAT has")
    expect(tab("#figure-comparison .legend li")).to_have_text(["NEAT", "DES-HyperNEAT"])

    # One pass of axe for each colour scheme, with every view and the draft on show.
    lab.set_field(tab, "seed", 7)
    tab("#advanced-settings").evaluate("details => details.open = true")
    lab.show_view(tab, "algorithms")
    tab.choose("compare-by", "seconds")
    expect(tab("#figure-comparison .picture")).to_contain_text("Seconds of training")
    tab("#lab").evaluate("""lab => lab.querySelectorAll("#lab-trials, .drawers > details").forEach(
      part => (part.hidden = false, part.removeAttribute("data-action"), part.open = true))""")
    for scheme in ("light", "dark"):
        tab.page.emulate_media(color_scheme=scheme)
        assert tab.accessibility_faults() == []


def test_an_experiment_runs_across_a_reload_and_is_exported(new_tab):
    tab = new_tab(viewport={"width": 320, "height": 640}).open("?screen=lab&view=experiments")
    tab("#experiment-name").fill("<b>Small</b>")
    tab("#new-experiment summary").click()
    tab.choose_game("#experiment-game", "classic-misere")
    for name, value in (("generations", "٣٠"), ("seeds", "20"), ("population", "10")):
        tab(f'#new-experiment [name="{name}"]').fill(value)
    tab('#new-experiment [name="seeds"]').fill("21")
    expect(tab("#new-experiment .problem:visible")).to_have_count(1)
    assert tab.accessibility_faults() == []
    tab('#new-experiment [name="seeds"]').fill("20")
    expect(tab("#new-experiment .problem:visible")).to_have_count(0)
    tab("#start-experiment").click()
    expect(tab("#experiment-list")).to_contain_text(
        "Reverse NEAT · population 10 · 20 seeds · up to 30"
    )
    expect(tab("#experiment-0")).to_be_focused()
    expect(tab("#experiment-list")).to_contain_text("seeds became unbeatable")

    tab.reload()
    expect(tab("#experiment-list")).to_contain_text("Paused.")
    expect(tab("#figure-experiments .legend")).to_have_text("<b>Small</b>")
    assert not tab.page.evaluate(SPILLS_SIDEWAYS) and tab.accessibility_faults() == []
    tab("#figure-experiments summary").click()
    expect(tab("#figure-experiments th").first).to_be_visible()
    assert tab("#experiments :is(th, h3)").evaluate_all(BROKEN_WORDS) == []
    for button, start in (("Save as SVG", "<svg xmlns="), ("CSV", "\ufeffexperiment,game,")):
        with tab.page.expect_download() as download:
            tab("#experiments").get_by_role("button", name=button).click()
        assert Path(download.value.path()).read_text(encoding="utf-8").startswith(start)
    tab("#experiments").get_by_role("button", name="Delete").click()
    tab("#confirm-yes").click()
    expect(tab("#new-experiment")).to_be_visible()
    assert lab.stored(tab) == {}


def use_champions_files_and_settings(tab):
    lab.rests_at(tab, 6)
    latest = lab.number(tab, "#losing-lines")

    lab.show_view(tab, "champions")
    tab("#champion-list button").first.click()
    expect(tab("#generation")).to_have_text("0")
    assert lab.number(tab, "#losing-lines") > latest
    tab("#play-latest").click()
    expect(tab("#losing-lines")).to_have_text(str(latest))

    lab.show_view(tab, "champions")
    with tab.page.expect_download() as download:
        tab("#export-champion").click()
    exported = Path(download.value.path()).read_bytes()
    before = lab.stored(tab)
    served = read_audited(before["champion/neat"]).champion
    assert champion_data(read_champion(exported)) == champion_data(served)

    cyclic = champion_data(untrained("neat").champion)
    cyclic["nodes"][0]["from"][0] = cyclic["nodes"][0]["id"]
    for content, cause in (
        (exported[:200], "cut off"),
        (json.dumps(cyclic).encode(), "cycle"),
        (b" " * 1_000_001, "larger than the limit"),
    ):
        upload(tab, content)
        expect(tab("#notice")).to_contain_text(cause)
    assert lab.stored(tab) == before
    upload(tab, exported.decode().replace("\n", "\r\n").encode("utf-16"))
    expect(tab("#rival-note")).to_contain_text("an imported NEAT champion")
    assert lab.number(tab, "#losing-lines") == latest
    lab.show_view(tab, "champions")
    upload(tab, UNBEATABLE.read_bytes())
    expect(tab("#proof")).to_contain_text("Proven unbeatable at generation")
    expect(tab("#beat-it")).to_be_hidden()
    assert tab.play_out() != "X"
    tab("#play-latest").click()
    lab.rests_at(tab, 8)
    lab.show_view(tab, "champions")
    expect(tab("#import-list > div")).to_have_count(2)

    lab.show_view(tab, "settings")
    tab("#advanced-settings summary").click()
    lab.set_field(tab, "swiss_rounds", 99)
    expect(tab("#settings-draft")).to_contain_text("Swiss rounds: give a whole number")
    expect(tab('#run-settings input[name="swiss_rounds"][aria-invalid="true"]')).to_have_value("99")
    tab("#discard-settings").click()
    expect(tab("#run-settings")).to_be_focused()
    expect(tab('#run-settings input[name="swiss_rounds"]')).to_have_value("2")
    tab('#run-settings select[name="preset"]').select_option("demo")
    expect(tab('#run-settings input[name="rating_weight"]')).to_have_value("60")
    lab.set_field(tab, "population", 12)
    lab.apply(tab)
    expect(tab("#confirm-text")).to_contain_text("8 generations of training")
    tab("#confirm-yes").click()
    lab.rests_at(tab, 0)
    assert tab.page.evaluate("document.activeElement !== document.body")
    lab.hold_a_game(tab)
    lab.rests_at(tab, 2)
    settings = json.loads(lab.stored(tab)["run/neat"])["settings"]
    assert (settings["population"], settings["rating_weight"]) == (12, 60)
