import pytest

from engine.features.lab import whole_number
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
    assert (tab.training.plan.workers(), tab.trainer.generation) == (3, 2)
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


def test_another_game_or_algorithm_is_one_choice_away_and_each_run_waits(tab):
    def switch(name, value):
        tab.press("lab.switch", name, value).browser.run()
        return tab.trainer.name, tab["stage"]["step"]

    tab.look_at("")
    assert switch("algorithm", "hyperneat") == ("hyperneat", 0)
    assert switch("game", "classic-misere") == ("hyperneat-misere", 0)
    assert switch("algorithm", "nonsense") == ("hyperneat-misere", 0)
    assert switch("algorithm", "neat") == ("neat-misere", 0)
    assert switch("game", "classic") == ("neat", 2)


def test_half_a_number_stays_as_it_is_typed_and_its_fault_is_said_once(tab):
    for text in ("1", "1,", "1,0", "1,00", "1,000"):
        fields = edit(tab, "seed", text)["simple"][1]["fields"]
        assert [field["typed"] for field in fields if field["number"] == "seed"] == [text]
    spoken = len(tab.spoken)
    for text in ("a", "ab", "abc"):
        edit(tab, "seed", text)
    assert len(tab.spoken) == spoken + 1


def test_a_bad_value_gets_the_cause_and_cannot_be_applied(tab):
    before = tab.trainer.settings()
    for text in ("", "-1", "2.5", "1e2", "9" * 5000, "ten", "²", "301"):
        assert edit(tab, "population", text)["warning"].startswith("Networks: give a whole number")
        assert tab.press("lab.apply").trainer.settings() == before
    tab.press("lab.discard").set(**dict.fromkeys(GAUNTLET, 0))
    assert "at least one opponent" in tab["draft"]["warning"]
    assert tab.trainer.settings() == before
    assert tab.set(random=5).trainer.settings()["hunter"] == 0


def test_cancel_a_preset_and_apply_can_each_be_undone(tab):
    typed = edit(tab, "hunter", "50")
    assert tab.press("lab.discard").press("undo")["draft"] == typed
    assert edit(tab, "preset", "demo") != typed == tab.press("undo")["draft"]
    before = tab.trainer.settings()
    assert tab.press("lab.apply").trainer.settings()["hunter"] == 50
    assert tab.press("undo").trainer.settings() == before


def test_what_is_typed_outlasts_a_reload_and_a_look_at_another_run(tab):
    edit(tab, "hunter", "50")
    typed = edit(tab, "swiss_rounds", "many")
    assert tab.reload().look_at("settings")["draft"] == typed
    assert tab.switch("hyperneat").look_at("settings")["draft"]["warning"] == ""
    assert tab.switch("neat").look_at("settings")["draft"] == typed


@pytest.mark.parametrize("text", ["{", "[1]", '{"activation": "x", "seed": 5, "what": "1"}'])
def test_a_damaged_draft_is_no_draft(tab, text):
    tab.tab_store.texts["tictactoe.form/neat"] = text
    assert tab.reload().look_at("settings")["draft"]["warning"] == ""


def test_a_restart_asks_before_it_erases_a_population_that_cannot_be_read(tab):
    tab.browser.records["run/neat"] = tab.browser.records["population/neat"] = "damaged"
    assert tab.reload().look_at("settings").set(seed=5).question.title == "Start again?"


@pytest.mark.parametrize("text", ["٤٢", "۴۲", "４２", "४२", "๔๒", "42,0", "٤٢٫٠", " 42.00\u200f"])
def test_digits_are_taken_as_people_type_them(tab, text):
    assert tab.set(hunter=text).trainer.settings()["hunter"] == 42


@pytest.mark.parametrize("text", ["1,000", "1 000", "1\u202f000", "1'000", "١٬٠٠٠"])
def test_so_are_thousands(text):
    assert whole_number(text) == 1000


@pytest.mark.parametrize(
    "text", ["1.000", "4,2", "1 2", "1,00,0", ",0", "1-000", "١٫٥٠٠", "1,000.0"]
)
def test_a_number_that_is_not_whole_or_could_be_misread_is_not_guessed_at(text):
    assert whole_number(text) is None


def test_two_points_can_only_group_digits():
    assert whole_number("4.000.000") == 4_000_000
