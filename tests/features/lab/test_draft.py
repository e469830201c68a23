import pytest

from engine.players.training_settings import GAUNTLET, preset_of
from tests.support.training import SMALL, Browser, unbroken


@pytest.fixture
def tab():
    tab = Browser().open()
    tab.win()
    tab.browser.run()
    return tab.visit("lab").press("lab.choose", "lab-view", "settings")


def edit(tab, name, text):
    return tab.press("lab.edit", name, text)["draft"]


def test_harmless_settings_apply_at_once(tab):
    edit(tab, "generations_per_game", " 7 ")
    edit(tab, "preset", "demo")
    assert edit(tab, "workers", "3")["restart_warning"] == ""
    settings = tab.trainer.settings()
    assert (settings["generations_per_game"], preset_of(settings)) == (7, "demo")
    assert tab.trainer.preferences.workers() == 3


def test_a_restart_waits_and_says_what_it_will_do(tab):
    before = dict(tab.browser.records)
    warning = edit(tab, "seed", "4000000000")["restart_warning"]
    tab.browser.run()
    assert "seed 4000000000" in warning and "2 generations of training" in warning
    assert (tab.browser.records, tab.trainer.settings()["seed"] < 100) == (before, True)

    tab.press("lab.restart").win().browser.run()
    assert tab.browser.population() == unbroken("neat", 2, {**SMALL, "seed": 4_000_000_000})


def test_a_switch_says_whether_it_starts_or_resumes(tab):
    warning = edit(tab, "algorithm", "hyperneat")["switch_warning"]
    assert "HyperNEAT starts from an untrained network" in warning
    assert tab.press("lab.discard")["draft"]["switch_warning"] == ""
    warning = edit(tab.switch("hyperneat"), "algorithm", "neat")["switch_warning"]
    assert "NEAT resumes at generation 2" in warning


def test_a_bad_value_gets_the_cause_and_changes_nothing(tab):
    before = tab["draft"]
    for text in ("", "-1", "2.5", "1e2", "9" * 5000, "ten", "²", "301"):
        assert "Population must be a whole number from" in edit(tab, "population", text)["problem"]
    assert tab["draft"] | {"problem": "", "edited": ""} == before

    for name in GAUNTLET:
        edit(tab, name, "0")
    assert any(tab["draft"][name] for name in GAUNTLET)
