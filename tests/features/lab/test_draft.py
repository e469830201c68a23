import pytest

from engine.players.training_settings import GAUNTLET, preset_of
from tests.support.training import SMALL, Browser, unbroken


@pytest.fixture
def tab():
    tab = Browser().open().hold()
    return tab.look_at("settings")


def edit(tab, name, text):
    return tab.press("lab.edit", name, text)["draft"]


def test_harmless_settings_keep_the_population(tab):
    edit(tab, "generations_per_game", " 7 ")
    edit(tab, "preset", "demo")
    assert edit(tab, "workers", "3")["button"] == "Apply"
    settings = tab.press("lab.apply").trainer.settings()
    assert (settings["generations_per_game"], preset_of(settings)) == (7, "demo")
    assert (tab.trainer.preferences.workers(), tab.trainer.generation) == (3, 2)
    assert tab["draft"]["warning"] == ""


def test_cancel_changes_nothing_at_all(tab):
    before, saves = tab["draft"], dict(tab.browser.store.texts)
    edit(tab, "hunter", "50")
    edit(tab, "seed", "9")
    assert tab.press("lab.discard").spoken[-1] == "Nothing was changed."
    assert (tab["draft"], tab.browser.store.texts) == (before, saves)


def test_a_restart_waits_and_says_what_it_will_do(tab):
    before = dict(tab.browser.records)
    assert edit(tab, "seed", "4000000000")["button"] == "Start again"
    warning = tab.press("lab.apply").question.text
    tab.answer(False)
    tab.browser.run()
    assert "seed 4000000000" in warning and "2 generations of training" in warning
    assert (tab.browser.records, tab.trainer.settings()["seed"] < 100) == (before, True)

    tab.press("lab.apply").answer().visit("play").hold().browser.run()
    assert tab.browser.population() == unbroken("neat", 2, {**SMALL, "seed": 4_000_000_000})


def test_settings_stay_with_their_run_whether_applied_or_only_typed(tab):
    tab.set(population=12, seed=5, hunter=40).answer()
    edit(tab, "activation", "tanh")
    tab.switch("hyperneat").browser.run()
    names = ("population", "seed", "hunter", "activation")
    assert [tab.trainer.settings()[name] for name in names] == [10, 1, 96, "relu"]
    assert tab["draft"]["warning"] == ""
    assert [tab.switch("neat").trainer.settings()[name] for name in names] == [12, 5, 40, "relu"]


def test_a_switch_says_whether_it_starts_or_resumes(tab):
    def aim(name, value):
        return tab.press("lab.aim", name, value)["switch"]["warning"]

    tab.look_at("algorithms")
    assert "HyperNEAT starts from an untrained network" in aim("algorithm", "hyperneat")
    assert tab.press("lab.stay")["switch"]["warning"] == ""
    assert "Reverse NEAT starts from" in aim("lab-game", "classic-misere")
    assert tab.press("lab.switch").app.home.match.game.misere
    assert "NEAT resumes at generation 2" in aim("lab-game", "classic")


def test_a_bad_value_gets_the_cause_and_cannot_be_applied(tab):
    before = tab.trainer.settings()
    for text in ("", "-1", "2.5", "1e2", "9" * 5000, "ten", "²", "301"):
        assert edit(tab, "population", text)["warning"].startswith("Networks: give a whole number")
        assert tab.press("lab.apply").trainer.settings() == before
    tab.press("lab.discard").set(**dict.fromkeys(GAUNTLET, 0))
    assert "at least one opponent" in tab["draft"]["warning"]
    assert tab.trainer.settings() == before
    assert tab.set(random=5).trainer.settings()["hunter"] == 0
