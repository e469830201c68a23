"""The matchboxes and Q-learning on the Lab's stage, and the chart of every learner."""

import json
import re
from xml.etree import ElementTree

import pytest

from engine.evolution import trainer
from engine.evolution.behaviour import tables_of
from engine.evolution.gauntlet import play_gauntlet
from engine.features.lab.series import GAMES_A_NETWORK
from engine.features.lab.stage import learner as stage
from engine.learning.file import KINDS
from engine.players import LEARNERS, LEARNT_GAMES
from tests.features.lab.test_stage import changes, show_of, watch
from tests.support import training
from tests.support.headless import Browser
from tools.checkout import ROOT


def on_stage(name, browser=None, more=""):
    tab = (browser or Browser()).open(f"?screen=lab&view={name}{more}")
    tab.browser.wait(5)
    return tab


def learner_of(tab):
    return show_of(tab).pupil.course.learner


def texts(view, style):
    picture = ElementTree.fromstring(view["stage-pictures"]["learner"])
    return [each.text for each in picture if each.text and style in each.get("class").split()]


def first_game(tab):
    """The views of it, by their captions, up to what it teaches."""
    views = watch(tab.press("lab.train"), lambda: tab["stage"]["step"] == 1)
    return {view["stage-game"]["learner_caption"]: view for view in reversed(views)}


@pytest.mark.parametrize("name", LEARNERS)
def test_it_opens_on_a_game_that_beats_it_with_no_worker_and_learns_nothing(name):
    tab = on_stage(name, more="&misere=1")
    assert tab["stage-game"]["caption"] == "It loses as O" and show_of(tab).game.match.game.misere
    assert not (tab.threads or tab.browser.queue or learner_of(tab).games)
    assert tab["stage"]["losing_lines"] == show_of(tab).audit.losing_lines > 0


def test_the_box_is_opened_a_bead_is_drawn_and_beads_are_added():
    views = first_game(on_stage("menace"))
    opened = views["It opens the box for this position."]
    drawn = views["It draws a bead: a chance of 4 in 12."]
    assert texts(opened, "count") == ["4"] * 3
    assert texts(opened, "note") == ["304 boxes as X", "289 boxes as O"]
    assert ["drawn" in view["stage-pictures"]["learner"] for view in (opened, drawn)] == [0, 1]
    taught = views["It won. 4 boxes gain three beads each."]
    assert texts(taught, "count") == ["4 → 7", "3 → 6", "2 → 5", "1 → 4"]


def test_values_flow_back_from_the_end_at_the_rate_of_the_slider():
    views = first_game(on_stage("q-learning").press("lab.slide", "100", "100"))
    assert texts(views["It looks up what each move is worth."], "value") == ["0"] * 9
    assert "It explores, with a move at random." in views
    (taught,) = [view for caption, view in views.items() if "new values" in caption]
    assert texts(taught, "count") == ["0 → −90", "0 → +100"]


@pytest.mark.parametrize("name", LEARNERS)
def test_paced_or_not_and_whatever_interrupts_it_the_seed_gives_the_same_learner(name, monkeypatch):
    monkeypatch.setattr(stage, "ROUND", 24)
    tab = on_stage(name).press("lab.teacher", name, "perfect").press("lab.train")
    views = watch(tab, lambda: tab["stage"]["step"] == 8)
    assert changes(views, "stage", "step") == list(range(9)) and tab.browser.now > 20
    tab.visit("learn").browser.wait(60)
    assert learner_of(tab).games == 8  # it waits
    tab.visit("lab").press("lab.speed", "full-speed", "1").browser.wait(5)
    plain = KINDS[name](tab.match.game, 1)
    plain.settings["teacher"] = "perfect"
    for _game in range(24):
        plain.practise()
    assert learner_of(tab).table == plain.table and tab["stage"]["button"] == "Train"


def test_q_learning_stops_at_its_proof_and_can_then_be_played():
    tab = on_stage("q-learning")
    tab.app.start(show_of(tab).pupil.train(1000))
    tab.catch_up().browser.wait(1)
    tab.press("lab.speed", "full-speed", "1").press("lab.train").browser.wait(1)
    assert tab["stage"]["is_proven"] and tab["stage"]["button"] == "Train on"
    assert any(text.startswith("Proven unbeatable") for text in tab.spoken)
    tab.press("lab.challenge").browser.run()
    assert (tab.screen, tab["learner"]["losing_lines"]) == ("play", 0) and tab.play_out() != "X"


def test_start_again_asks_and_keeps_the_settings():
    saved = json.loads((ROOT / "tests/fixtures/learners-1.json").read_bytes())
    tab = on_stage("q-learning", Browser(saved)).press("lab.slide", "30", "50")
    assert "from 50 games" in tab.press("lab.start_again").question.text
    assert learner_of(tab.answer(False)).games == 50
    learner = learner_of(tab.press("lab.start_again").answer())
    assert (learner.games, learner.settings["exploration"]) == (0, 30) and learner.seed != 1
    assert tab["stage"]["button"] == "Pause"


def test_one_chart_has_evolution_and_the_learners_by_games():
    browser = training.Browser()
    tab = browser.open("neat")
    tab.win()
    browser.run()
    tab.go("?opponent=menace").play_out()
    tab.go("?screen=lab&view=algorithms").browser.wait(3)
    figure = tab["figures"]["comparison"]
    last = {row[0]: row[1] for row in figure.table()}
    games = tab.trainer.generation * tab.trainer.settings()["population"] * GAMES_A_NETWORK
    assert last == {"Name": "Games", "NEAT": games, "Matchboxes": 1}
    assert ">10⁴<" in figure.svg and ">10,000<" not in figure.svg
    assert re.search(r"NEAT has .* after about [\d,]+ games", figure.caption)


@pytest.mark.parametrize("game", LEARNT_GAMES)
def test_a_generation_counts_as_about_the_games_that_the_gauntlet_follows(game):
    run = trainer.start({"game": game, "population": 30})
    for _generation in range(4):
        behaviours = trainer.evaluate(run)
        followed = play_gauntlet(run.problem, tables_of(behaviours), []).lines.sum()
        assert followed == pytest.approx(30 * GAMES_A_NETWORK, rel=0.15)
        run = trainer.advance(run, behaviours)
