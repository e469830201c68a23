"""The Lab's stage, with evolution on it."""

import json
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from engine.app.address import Address
from engine.evolution.snapshot import read_snapshot
from engine.learning.link import read_link
from engine.learning.positions import OPEN, POSITIONS
from tests.support.training import Browser, unbroken

QUICK = {"population": 100, "swiss_rounds": 7}  # the defaults, which soon reach a proof


def on_stage(algorithm="neat", is_moving=False, more="", **settings):
    tab = Browser(**settings).open(algorithm, more=more)
    tab.reduces_motion = not is_moving
    tab.visit("lab").browser.wait(5)
    return tab


def show_of(tab):
    return tab.app.features.loaded["lab"]._stage.show


def watch(tab, until):
    """Every view, as time passes."""
    views, browser = [], tab.browser
    while not until():
        browser.happen(min(browser.queue, key=lambda entry: entry[0]))
        views.append(tab.view.panels)
    return views


def train_to(tab, generation):
    views = watch(tab.press("lab.train"), lambda: tab["stage"]["step"] >= generation)
    tab.press("lab.train").browser.wait(5)
    return views


def changes(views, panel, key):
    values = [view[panel][key] for view in views]
    return values[:1] + [now for before, now in pairwise(values) if now != before]


@pytest.mark.parametrize(("more", "lines"), [("", 622), ("&misere=1", 380)])
def test_it_opens_on_the_untrained_network_losing_with_no_worker(more, lines):
    tab = on_stage(more=more)
    assert (tab["stage"]["step"], tab["stage"]["losing_lines"]) == (0, lines)
    assert tab["stage-game"]["caption"] == "It loses as O" and not tab.threads
    assert all(len(ElementTree.fromstring(svg)) > 5 for svg in tab["stage-pictures"].values())
    assert (tab["evolving"]["stage_id"], tab["evolving"]["strip_id"]) == ("train", None)
    assert tab.browser.queue == []  # it comes to rest
    assert tab.visit("play")["evolving"]["strip_id"] == "train"


def test_a_win_by_the_line_on_the_stage_is_practice_and_another_is_not():
    tab = on_stage()
    moves = show_of(tab).game.match.moves
    assert not tab.training.shown.has_network(tab.training.latest)
    tab.press("lab.challenge")
    for cell in moves[::2]:
        tab.move(cell)
    assert tab.match.moves == moves and tab.app.home.is_practice


def test_every_generation_is_shown_and_each_game_is_the_champions_own():
    tab = on_stage(is_moving=True)
    show, games = show_of(tab), {}

    def has_reached():
        games.setdefault(show.game, show._drawing._network)
        return tab["stage"]["step"] >= 12

    views = watch(tab.press("lab.train"), has_reached)
    assert changes(views, "stage", "step") == list(range(13))
    assert len(games) > 3 and "It plays O" in changes(views, "stage-game", "caption")
    for game, network in games.items():
        assert game.is_lost or game.is_held
        for turn in range("XO".index(game.seat), len(game.match.moves), 2):
            assert network.move(game.match.first(turn).position) == game.match.moves[turn]
    tab.press("lab.train").browser.wait(5)
    assert tab["stage"]["losing_lines"] == tab.training.latest.losing_lines
    assert tab.browser.population() == unbroken("neat", tab.trainer.generation)


def test_less_motion_shows_only_how_each_game_ends():
    captions = changes(train_to(on_stage(), 6), "stage-game", "caption")
    assert captions and not any("It plays" in caption for caption in captions)


@pytest.mark.parametrize("way", ["switch", "background", "elsewhere"])
def test_training_waits_for_nobody_at_full_speed_or_out_of_sight(way):
    tab = on_stage().press("lab.train")
    tab.browser.wait(1)
    tab.browser.run(events=2000)
    assert tab.trainer.status["generation"] < 6  # and it waits for time to pass
    tab.is_in_background = way == "background"
    if way == "switch":
        tab.press("lab.speed", "full-speed", "1")
    elif way == "elsewhere":
        tab.visit("play")
    tab.browser.now += 0.3
    tab.browser.run(until=lambda: tab.trainer.generation >= 15)
    assert tab.trainer.generation >= 15
    assert tab.reload().visit("lab")["stage"]["is_full_speed"] == (way == "switch")


def test_play_counts_every_generation_too():
    tab = Browser().open().train()
    views = watch(tab, lambda: tab["training"]["generation"] >= 8)
    assert changes(views, "training", "generation") == list(range(9))


@pytest.mark.slow
def test_the_milestones_are_said_and_marked_on_the_way_to_the_proof():
    tab = on_stage(is_moving=True, **QUICK).press("lab.train")
    views = watch(tab, lambda: tab["stage"]["is_proven"])
    tab.browser.wait(5)
    stage, run = tab["stage"], read_snapshot(tab.browser.records["population/neat"])
    assert (stage["step"], stage["play_style"]) == (run.unbeatable_at, "primary")
    assert tab["stage-game"]["caption"] == "Now it holds" and len(tab.asked("Celebrate")) == 1
    for words in ("no longer lose as X", "learned to block", "though it passes up wins"):
        assert sum(words in text for text in tab.spoken) == 1
    assert any("new, ringed" in text for text in changes(views, "stage-game", "learner_caption"))
    curve = tab["stage-pictures"]["curve"]
    assert len(re.findall('"pin"', curve)) == sum(row["is_reached"] for row in stage["milestones"])

    numbers = [row["number"] for row in stage["milestones"]]
    assert numbers == [1, 2, 3, 4, ""]
    assert any("lost a milestone" in text for text in changes(views, "stage", "sentence"))

    views = watch(tab.reload(), lambda: not tab.browser.queue)
    assert tab["stage-pictures"]["curve"] == curve and tab["stage"] == stage and not tab.threads
    assert all("random" not in view["stage"]["sentence"] for view in views if view["stage"]["step"])
    assert not tab.asked("Celebrate") and not any("Proven" in text for text in tab.spoken)


def test_the_scrubber_goes_back_to_a_champion_to_watch_share_or_play():
    tab = on_stage()
    train_to(tab, 8)
    earlier = read_snapshot(tab.browser.records["population/neat"]).champions[1]
    tab.press("lab.train").press("lab.scrub", "1").browser.wait(5)
    assert not tab.trainer.continuous and tab["stage-evolution"]["place"] == 1
    assert tab["stage"]["step"] == earlier.generation
    assert tab["stage"]["losing_lines"] == show_of(tab).audit.losing_lines
    assert tab["stage"]["losing_lines"] == sum(earlier.audit.losing_lines)
    assert "share" not in tab.press("lab.share").press("lab.scrub", "1").view.panels
    tab.browser.wait(5)
    link = tab.press("lab.share")["share"]["link"]
    tab.press("lab.challenge").browser.run()
    network = tab.training.chosen.champion.network
    assert tab.screen == "play" and tab.training.chosen.generation == earlier.generation
    assert "share" not in tab.view.panels and len(link) < 2000
    shared = read_link(Address(link, tab.pairs).fragment["network"])
    assert list(shared.table) == [network.move(position) for position in POSITIONS[:OPEN]]


def test_start_again_asks_first_and_takes_a_new_seed():
    tab = on_stage()
    train_to(tab, 4)
    generation = tab.trainer.generation
    assert tab.press("lab.start_again").answer(False).trainer.generation == generation
    views = watch(tab.press("lab.start_again").answer(), lambda: tab["stage"]["step"] == 3)
    assert changes(views, "stage", "step") == [0, 1, 2, 3]
    settings = tab.trainer.settings()
    assert settings["seed"] != 1 and settings["population"] == 10


def test_the_stage_follows_another_tab_that_trains_and_then_resets():
    tab = on_stage()
    other = tab.browser.open().hold()
    tab.browser.wait(8)
    assert (tab["stage"]["step"], show_of(tab).audit.losing_lines) == (
        2,
        other.training.latest.losing_lines,
    )
    other.look_at("settings").reset().browser.wait(8)
    assert (tab["stage"]["step"], show_of(tab).audit.losing_lines) == (0, 622)


@pytest.mark.parametrize("algorithm", ["hyperneat", "des-hyperneat"])
def test_a_hyperneat_shows_its_substrate_also_after_a_reload(algorithm):
    tab = on_stage(algorithm)
    train_to(tab, 2)
    for _visit in range(2):
        assert tab["stage-game"]["learner_caption"].startswith("Its substrate")
        tab.reload().browser.wait(5)


def test_every_address_of_the_lab_leads_to_its_subject():
    tab = on_stage()
    for view in ("progress", "network", "experiments", "algorithms", "champions", "rating"):
        assert tab.go("?screen=lab&view=" + view)["lab"]["is_" + view]
    assert tab.press("lab.unfold", "settings")["lab"]["is_trials"]
    assert tab.address == "?screen=lab&view=settings"
    assert tab.go("?screen=lab&view=nonsense")["lab"]["is_stage"]


def test_a_worker_that_cannot_start_is_named_on_the_stage_and_train_tries_again():
    tab = on_stage()
    tab.stillborn = 3
    tab.press("lab.train").browser.wait(10)
    assert tab["stage"]["sentence"].startswith("The trainer stopped")
    assert tab["stage"]["button"] == "Train"
    assert changes(train_to(tab, 2), "stage", "step") == [0, 1, 2]


@pytest.mark.parametrize("course", [None, 7, {"points": [[1, 2]], "marks": {}, "champions": []}])
def test_a_save_with_no_sound_curve_gets_it_from_the_worker_and_shows_no_false_one(course):
    tab = on_stage()
    train_to(tab, 5)
    curve, records = tab["stage-pictures"]["curve"], tab.browser.records
    records["run/neat"] = json.dumps(json.loads(records["run/neat"]) | {"course": course})
    watch(tab.reload(), lambda: tab["stage"]["step"])
    assert len(show_of(tab).course.points) == 1
    tab.browser.wait(400)
    assert tab["stage-pictures"]["curve"] == curve and tab.browser.queue == []


def test_the_stage_lets_go_of_an_earlier_champion_that_has_been_pruned():
    tab = on_stage()
    train_to(tab, 8)
    tab.press("lab.scrub", "1").browser.wait(5)
    del tab.trainer.status["course"]["champions"][1]
    tab.catch_up().browser.wait(5)
    assert tab["stage"]["step"] == tab.trainer.generation
    assert show_of(tab).audit.losing_lines == tab.training.latest.losing_lines
