import pytest

from engine.app.saves.items import ITEM_PREFIX
from engine.features.training.rating import MAX_MATCHES
from engine.players import LEARNT_GAMES
from engine.players.audited import UNTRAINED_LINES, AuditedChampion, untrained
from engine.players.champion import write_champion
from engine.rating import glicko2
from engine.rating.anchors import as_opponent
from tests.support.training import Browser, perform


@pytest.fixture
def tab():
    return Browser().open()


def outcomes(tab):
    return [match.outcome for match in tab.training.rating.matches()]


@pytest.mark.parametrize("game", LEARNT_GAMES)
def test_the_first_opponent_is_as_a_worker_audits_it(game):
    first = untrained("neat", game)
    assert first.losing_lines == UNTRAINED_LINES[game]
    audited = AuditedChampion(perform("audit", {"file": write_champion(first.champion)}))
    assert (first.rating, first.losing_lines_as) == (audited.rating, audited.losing_lines_as)
    assert first.loss_chance_as == pytest.approx(audited.loss_chance_as, abs=1e-6)
    for side in "XO":
        assert first.losing_line[side]


def test_a_game_updates_the_rating_against_the_network_that_played_it(tab):
    first = tab.training.latest
    opening, *rest = first.losing_line["O"][::2]
    tab.move(opening)
    tab.train()
    tab.browser.run(until=lambda: tab.trainer.generation)
    assert tab.training.playing is first is not tab.training.upcoming
    for cell in rest:
        tab.move(cell)
    assert tab.match.result == "X"
    expected = glicko2.update(glicko2.UNRATED, [(as_opponent(first.rating), 1)])
    assert tab.training.rating.current() == expected
    tab.new_game()
    assert tab.training.playing is tab.training.upcoming


def test_practice_trains_the_network_but_is_not_rated(tab):
    opening, *rest = tab.training.latest.losing_line["O"][::2]
    tab.move(opening)
    tab.press("coach.values")
    for cell in rest:
        tab.move(cell)
    tab.browser.run()
    assert (tab.match.result, outcomes(tab), tab.trainer.generation >= 2) == ("X", [], True)
    assert outcomes(tab.browser.open()) == []


def test_leaving_a_game_is_a_loss_and_says_so(tab):
    assert outcomes(tab.move(4).new_game()) == ["left"]
    rating = round(tab.training.rating.current()[0])
    assert rating < glicko2.UNRATED[0]
    assert tab.notice == f"That counts as a loss for your rating, now {rating}."


def test_a_reload_another_side_or_another_opponent_only_sets_the_game_aside(tab):
    moves = tab.move(4).moves
    tab.choose("side", "O").choose("opponent", "friend").choose("opponent", "evolving")
    for each in (tab, tab.browser.open(), tab.browser.open(side="O")):
        assert (each.moves, outcomes(each)) == (moves, [])


@pytest.mark.parametrize("action", ["coach.undo", "coach.hint", "coach.values", "lab.heat"])
def test_help_in_a_lost_position_is_a_loss_once_the_player_has_agreed(action):
    browser = Browser()
    game = '{"moves": "b1,b2,b3,a1", "side": "X"}'  # O can now force a win
    browser.store.texts[ITEM_PREFIX + "games/classic/evolving"] = game
    tab = browser.open().press(action)
    assert "counts as a loss for your rating" in tab.question.text
    assert (outcomes(tab.answer(False)), tab["play"]["badge"]) == ([], "")
    assert outcomes(tab.press(action).answer()) == ["left"]
    assert "That counts as a loss" in tab.notice


def test_help_in_a_position_that_is_not_lost_costs_no_rating(tab):
    assert (tab.move(4).press("lab.heat").question, outcomes(tab)) == (None, [])


@pytest.mark.parametrize(("rating", "is_explained"), [(1677, False), (1750, True)])
def test_a_rating_above_the_perfect_players_is_explained(tab, rating, is_explained):
    tab.training.latest.rating = rating
    assert ("sets no traps" in tab.catch_up()["training"]["above_perfect"]) == is_explained


def test_games_in_two_tabs_both_count_and_history_is_bounded():
    browser = Browser(generations_per_game=0)
    first, second = browser.open(), browser.open()
    first.win()
    second.win()
    assert outcomes(second) == ["won", "won"]
    for _ in range(MAX_MATCHES):
        second.win()
    assert len(outcomes(second)) == MAX_MATCHES


def test_a_chosen_champion_outlasts_a_reload_and_training(tab):
    chosen = AuditedChampion(untrained("hyperneat").report, imported=True)
    tab.training.choose(chosen)
    tab.win()
    tab.browser.run()
    later = tab.browser.open()
    assert (later.training.upcoming.imported, later.trainer.generation) == (True, 2)
    assert later.training.rating.matches()[0].source == "imported"
    later.press("training.latest")
    tab.browser.run()
    assert tab.training.upcoming is tab.training.latest
