import pytest

from engine.app.evolving.draft import Draft
from engine.players.training_settings import GAUNTLET, preset_of
from tests.support.training import SMALL, Browser, unbroken


@pytest.fixture
def tab():
    tab = Browser().open()
    tab.win()
    tab.browser.run()
    return tab


def test_harmless_settings_apply_at_once(tab):
    draft = Draft(tab.opponent)
    draft.edit("generations_per_game", " 7 ")
    draft.edit("preset", "demo")
    draft.edit("workers", "3")
    settings = tab.trainer.settings()
    assert (settings["generations_per_game"], preset_of(settings)) == (7, "demo")
    assert (tab.trainer.preferences.workers(), draft.restart_warning()) == (3, "")


def test_a_restart_waits_and_says_what_it_will_do(tab):
    draft, before = Draft(tab.opponent), dict(tab.browser.records)
    draft.edit("seed", "4000000000")
    tab.browser.run()
    assert "seed 4000000000 instead of" in draft.restart_warning()
    assert "2 generations of training" in draft.restart_warning()
    assert (tab.browser.records, tab.trainer.settings()["seed"] < 100) == (before, True)
    draft.restart()
    tab.win()
    tab.browser.run()
    assert tab.browser.population() == unbroken("neat", 2, {**SMALL, "seed": 4_000_000_000})


def test_a_switch_says_whether_it_starts_or_resumes(tab):
    draft = Draft(tab.opponent)
    draft.edit("algorithm", "hyperneat")
    assert "HyperNEAT starts from an untrained network" in draft.switch_warning()
    draft.discard()
    assert draft.switch_warning() == ""
    tab.switch("hyperneat")
    draft.edit("algorithm", "neat")
    assert "NEAT resumes at generation 2" in draft.switch_warning()


def test_a_bad_value_gets_the_cause_and_changes_nothing(tab):
    draft = Draft(tab.opponent)
    before = draft.shown()
    for text in ("", "-1", "2.5", "1e2", "9" * 5000, "ten", "²", "301"):
        draft.edit("population", text)
        assert "Population must be a whole number from" in draft.problem
    assert draft.shown() == before
    for name in GAUNTLET:
        draft.edit(name, "0")
    assert any(draft.shown()[name] for name in GAUNTLET)
