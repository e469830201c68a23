import pytest

from engine.app.evolving.contender import Contender, untrained
from engine.app.evolving.heat import heat_notes
from engine.app.evolving.lesson import lesson_for
from engine.app.evolving.rating import MAX_MATCHES
from engine.players.champion import write_champion
from engine.rating import glicko2
from engine.rating.anchors import as_opponent
from tests.support.training import Browser, perform


@pytest.fixture
def tab():
    return Browser().open()


def outcomes(tab):
    return [match.outcome for match in tab.opponent.rating.matches()]


def test_the_first_opponent_is_as_a_worker_audits_it():
    first = untrained("neat")
    audited = Contender(perform("audit", {"file": write_champion(first.champion)}))
    assert (first.rating, first.losing_lines_as) == (audited.rating, audited.losing_lines_as)
    assert first.loss_chance_as == pytest.approx(audited.loss_chance_as, abs=1e-6)
    for side in "XO":
        assert first.losing_line[side]


def test_a_game_updates_the_rating_against_the_network_that_played_it(tab):
    first = tab.opponent.latest
    opening, *rest = first.losing_line["O"][::2]
    tab.play(opening)
    tab.trainer.train()
    tab.browser.run(until=lambda: tab.trainer.generation)
    assert tab.opponent.playing is first is not tab.opponent.upcoming
    for cell in rest:
        tab.play(cell)
    assert tab.session.match.result == "X"
    expected = glicko2.update(glicko2.UNRATED, [(as_opponent(first.rating), 1)])
    assert tab.opponent.rating.current() == expected
    tab.perform(tab.session.new_game())
    assert tab.opponent.playing is tab.opponent.upcoming


def test_practice_trains_the_network_but_is_not_rated(tab):
    opening, *rest = tab.opponent.latest.losing_line["O"][::2]
    tab.play(opening)
    tab.perform(tab.session.take_help())
    for cell in rest:
        tab.play(cell)
    tab.browser.run()
    assert (tab.session.match.result, outcomes(tab), tab.trainer.generation) == ("X", [], 2)
    assert outcomes(tab.browser.open()) == []


@pytest.mark.parametrize("way_out", ["new game", "side", "opponent"])
def test_leaving_a_game_is_a_loss(tab, way_out):
    tab.play(4)
    if way_out == "new game":
        tab.perform(tab.session.new_game())
    else:
        value = "O" if way_out == "side" else "friend"
        tab.perform(tab.session.change(tab.session.settings.changed(way_out, value)))
    assert outcomes(tab) == ["left"]
    assert tab.opponent.rating.current()[0] < glicko2.UNRATED[0]


def test_a_reload_resumes_a_game_but_an_address_with_the_other_side_loses_it(tab):
    tab.play(4)
    assert outcomes(tab.browser.open()) == []
    assert outcomes(tab.browser.open(side="O")) == ["left"]
    assert outcomes(tab.browser.open()) == ["left"]


def test_undoing_out_of_a_lost_position_is_a_loss(tab):
    match = tab.session.match
    for cell in (1, 4, 7, 0):  # O can now force a win
        match = match.played(cell)
    tab.session.match = match
    tab.opponent.follow()
    tab.perform(tab.session.go_to(match.first(2)))
    assert outcomes(tab) == ["left"]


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
    chosen = Contender(untrained("hyperneat").description, imported=True)
    tab.opponent.choose(chosen)
    tab.win()
    tab.browser.run()
    later = tab.browser.open()
    assert (later.opponent.upcoming.imported, later.trainer.generation) == (True, 2)
    assert later.opponent.rating.matches()[0].source == "imported"
    later.opponent.choose(None)
    tab.browser.run()
    assert tab.opponent.upcoming is tab.opponent.latest


@pytest.mark.parametrize("side", "XO")
def test_the_lesson_is_a_game_that_the_network_really_plays_and_loses(side):
    contender = untrained("neat")
    lesson = lesson_for(contender, side)
    while not (before := lesson.match).result:
        lesson.place(0)
        if before.turn != side:
            assert lesson.match.moves[-1] == contender.champion.network.move(before.position)
    assert (lesson.match.result, lesson.view().status) == (side, "You would win!")


def test_the_lesson_changes_sides_if_it_must():
    contender = untrained("neat")
    contender.losing_line = {**contender.losing_line, "X": None}
    assert lesson_for(contender, "O").recipe.startswith("It cannot lose while you are O.")
    contender.losing_line = {"X": None, "O": None}
    assert lesson_for(contender, "O") is None


def test_the_heat_map_is_hottest_where_the_network_plays(tab):
    tab.play(0)
    network, match = tab.opponent.playing.champion.network, tab.session.match
    notes = heat_notes(network, match)
    assert sorted(notes) == sorted(match.game.legal_moves(match.position))
    assert notes[network.move(match.position)].attributes == {
        "data-heat": "4",
        "data-favourite": "",
    }
