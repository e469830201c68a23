"""The learners on Play, in the saves, in a backup and in the arena."""

import json

import pytest

from engine.app.saves.items import DAMAGED, ITEM_PREFIX
from engine.features.learners.feature import Learners
from engine.learning.audit import Audit
from engine.learning.course import Point
from engine.players import LEARNERS
from engine.players.perfect import best_moves
from tests.features.backup.test_backup import exported, offer, restore
from tests.support.arena import listed, ticked
from tests.support.headless import Browser
from tools.checkout import ROOT

SAVED = json.loads((ROOT / "tests/fixtures/learners-1.json").read_bytes())


def opened(name="menace", browser=None, rest=""):
    tab = (browser or Browser()).open(f"?opponent={name}{rest}")
    tab.browser.run()
    return tab


def finish(tab):
    tab.play_out()
    tab.browser.run()
    return tab


def pupil(tab):
    return tab.app.home.pupil


@pytest.mark.parametrize("rest", ["", "&misere=1&side=o"])
@pytest.mark.parametrize("name", LEARNERS)
def test_a_finished_game_teaches_it_and_the_strip_is_exact(name, rest):
    tab = opened(name, rest=rest)
    first = tab["learner"]["losing_lines"]
    assert tab["learner"]["games"] == 0 and not tab.app.saves.text(pupil(tab).item)
    lesson = finish(tab)["learner"]["lesson"]
    result = {"win": "It lost.", "loss": "It won.", "draw": "It drew."}[tab.view.outcome]
    assert lesson.startswith(result) and lesson in tab.spoken
    assert tab.new_game()["learner"]["last_lesson"] == "Last game: " + lesson
    course = pupil(tab.reload()).course
    tab.browser.run()
    lines = Audit(tab.match.game, course.learner.policy()).losing_lines
    assert (tab["learner"]["games"], tab["learner"]["losing_lines"]) == (1, lines)
    assert [point.losing_lines for point in course.history] == [first, lines]
    assert course.learner.table != course.learner.blank_table()


@pytest.mark.parametrize("name", LEARNERS)
def test_three_draws_lead_to_another_game_only_once_it_cannot_be_beaten(name, monkeypatch):
    async def perfect(self, board):
        return best_moves(board.match.game, board.match.position)[0]

    monkeypatch.setattr(Learners, "move", perfect)
    tab = opened(name)
    for _game in range(3):
        tab.new_game().play_out(lambda _cells: best_moves(tab.match.game, tab.match.position)[0])
        tab.browser.run()
    assert (tab.tally(), tab["result"]["step_up"]) == ((0, 3, 0), "")
    proven = pupil(tab).course.copy()
    proven.history[-1] = Point(3, 0, 0, 0, "unbeatable")
    pupil(tab).put(proven)
    assert tab.catch_up()["result"]["step_up"] == "Try Ultimate"


def test_q_learning_does_not_lose_in_the_same_way_twice():
    tab = opened("q-learning")
    learner = pupil(tab).course.learner
    loss = Audit(learner.game, learner.policy()).seats["O"].shortest_loss(tab.match)
    for cell in loss.moves[::2]:
        tab.place(cell).await_reply()
    assert tab["learner"]["lesson"] == "It lost. 2 moves get new values."
    tab.new_game().place(loss.moves[0]).await_reply().place(loss.moves[2]).await_reply()
    assert tab.match.moves != loss.moves[:4]


def test_only_a_games_first_ending_teaches_it():
    browser = Browser()
    tab, other = opened(browser=browser), opened(browser=browser)
    table = pupil(finish(tab)).course.learner.table
    finish(tab.press("coach.undo"))
    assert tab["learner"]["lesson"] == "It learns only from a game's first ending."
    tab.reload().browser.run()
    for each in (tab, other):
        assert (each["learner"]["games"], pupil(each).course.learner.table) == (1, table)


def test_training_never_overwrites_what_another_tab_has_taught_it():
    browser = Browser()
    tab, other = opened(browser=browser), opened(browser=browser)
    training = tab.app.start(pupil(tab).train(30))
    table = (other.play_out() and pupil(other)).course.learner.table
    tab.catch_up().browser.run()
    assert training.is_done and pupil(tab).course.learner.table == table
    tab.app.start(pupil(tab).train(30))
    tab.catch_up().browser.run()
    assert other["learner"]["games"] == 31
    assert [point.games for point in pupil(other).course.history] == [0, 1, 31]


@pytest.mark.parametrize("name", LEARNERS)
def test_version_1_opens_whole(name):
    course = pupil(opened(name, Browser(SAVED))).course
    file = json.loads((ROOT / f"tests/fixtures/learner-v1-{name}.json").read_bytes())
    table = {key: course.learner.table[at] for key, at in course.learner.entries()}
    assert table == file["table"] and [point.games for point in course.history] == [0, 50]


@pytest.mark.parametrize(
    ("damage", "games"),
    [({"table": "1 x"}, 0), ({"seed": -1}, 0), ({"game": "classic-misere"}, 0)]
    + [({"history": "0 0 9 nan"}, 50), ({"seconds": "long"}, 50)],
)
def test_damage_is_reported_and_costs_no_more_than_it_must(damage, games):
    tab = opened(browser=Browser({"learners/menace": SAVED["learners/menace"] | damage}))
    assert (tab["play"]["storage_problem"], tab["learner"]["games"]) == (DAMAGED, games)


def test_a_save_from_a_newer_version_is_left_untouched():
    tab = finish(opened(browser=Browser({"learners/menace": {"version": 2}})))
    assert "newer version" in tab["learner"]["problem"] and tab["learner"]["games"] == 1
    assert tab.store.texts[ITEM_PREFIX + "learners/menace"] == '{"version": 2}'


def test_a_backup_names_them_and_restores_them():
    file = exported(Browser(SAVED).open())
    tab = offer(opened(), file)
    assert "Matchboxes after 50 games; Q-learning after 50 games." in tab.question.text
    restore(tab.answer(False), file).go("?opponent=q-learning").browser.run()
    assert tab.app.saves.get("learners/q-learning") == SAVED["learners/q-learning"]
    assert tab["learner"]["games"] == 50


def test_they_enter_the_arena_of_their_own_game_and_learn_nothing_there():
    left_out = {"left_out": "level-easy level-medium level-hard level-best", "games": 2}
    tab = Browser(SAVED | {"arena": left_out}).open("?screen=lab&view=arena")
    tab.browser.run()
    assert ticked(tab) == ["Matchboxes after 50 games", "Q-learning after 50 games"]
    tab.press("screen.run").browser.run()
    assert len(tab["bouts"]["rows"]) == 2
    assert {name: tab.app.saves.get(name) for name in SAVED} == SAVED
    assert len(listed(tab.choose_game("classic-misere"))) == 4


def test_see_inside_leads_to_the_lab():
    tab = opened().go("?screen=lab&view=arena").visit("play").press("learners.look")
    tab.browser.run()
    assert tab.address == "?screen=lab&view=menace" and tab["stage-table"]["name"] == "menace"
    assert tab.back().screen == "play"


def test_see_inside_shows_what_the_players_own_game_taught_it():
    tab = opened()
    tab.play_out()
    lesson, marks = tab["learner"]["lesson"], tab.match.marks()
    tab.press("learners.look").browser.wait(5)
    assert tab["stage-game"]["learner_caption"] == lesson
    assert [square["mark"] or "" for square in tab["stage-game"]["squares"]] == marks
