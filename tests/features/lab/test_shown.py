"""No way in which the lab shows how to beat a network gives a rated win, or a streak."""

import pytest

from engine.players.audited import AuditedChampion, untrained
from engine.players.records import write_audited
from engine.rules.symmetry import symmetries
from tests.support.arena import settled
from tests.support.training import Browser

LINE = untrained("neat").losing_line["O"][::2]


@pytest.fixture
def tab():
    """Its network stays as it is."""
    return Browser(generations_per_game=0).open()


def play(tab, cells):
    for cell in cells:
        tab.await_reply().move(cell)
    return tab


def counted(tab):
    return [match.outcome for match in tab.training.rating.matches()], tab.streak


def is_practice_win(tab):
    is_won = tab.match.result == tab.app.home.side
    return is_won and tab["play"]["badge"] == "Practice" and counted(tab) == ([], 0)


def successor(tab):
    """Another network by its audit, that falls for the same line."""
    report = untrained("neat").report
    report["champion"] = dict(report["champion"], rating=1200)
    tab.training.choose(AuditedChampion(report))
    tab.visit("play").app.home.restart()
    return tab


def test_a_win_of_the_players_own_is_rated_even_after_a_look_at_every_view(tab):
    for view in ("progress", "network", "champions"):
        tab.look_at(view)
    assert counted(tab.visit("play").win()) == (["won"], 1)


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize("more", ["", "&misere=1"])
def test_copying_the_line_is_practice_every_time(side, more):
    tab = Browser(generations_per_game=0).open(side=side, more=more)
    assert tab.press("lab.beat").press("lab.try")["play"]["badge"] == "Practice"
    assert "a win is practice" in tab["training"]["rival_note"]
    assert is_practice_win(tab.win()) and is_practice_win(tab.win())


def test_a_reload_or_another_tab_is_no_way_round(tab):
    waiting = tab.browser.open()
    tab.press("lab.beat").press("back").reload().browser.run()
    assert is_practice_win(tab.win()) and is_practice_win(waiting.win())


def test_the_game_is_marked_from_its_first_reply(tab):
    assert tab.press("lab.beat").press("back").move(8)["play"]["badge"] == "Practice"


def test_a_later_network_is_rated_unless_the_line_or_its_mirror_image_is_played(tab):
    tab.press("lab.beat").press("back")
    wins = 0
    for turn in symmetries(3):
        wins += play(successor(tab), [turn[cell] for cell in LINE]).match.result == "X"
    assert wins > 1 and "won" not in counted(tab)[0]
    assert "You have seen this way" in play(successor(tab), LINE[:2]).notice
    assert counted(successor(tab).choose("side", "O").win())[0][-1] == "won"


def test_in_reverse_a_later_network_gives_no_rated_win_either():
    tab = Browser(generations_per_game=0).open(more="&misere=1").press("lab.beat").press("back")
    tab.training.playing.rating += 50
    assert is_practice_win(tab.win())


def test_a_game_under_way_keeps_the_streak_and_its_win_is_practice(tab):
    play(tab.win().new_game(), LINE[:1]).press("lab.beat").press("back")
    assert (tab.question, tab.app.home.at_stake) == (None, True)
    play(tab, LINE[1:])
    assert (tab.match.result, tab["play"]["badge"]) == ("X", "Practice")
    assert counted(tab) == (["won"], 1)


def test_looking_is_no_way_out_of_a_game(tab):
    tab.win().new_game().move(4).press("lab.beat").press("lab.try")
    assert (tab.app.home.at_stake, tab["play"]["badge"]) == (True, "")
    tab.new_game()
    assert counted(tab) == (["won", "left"], 0)


def test_a_win_with_the_heat_map_cannot_be_copied_even_if_it_is_left_unfinished(tab):
    play(tab.press("lab.heat"), LINE[:2])
    assert is_practice_win(tab.win())


def test_the_probe_counts_once_it_shows_a_move_that_loses(tab):
    before = tab.look_at("network")["probe"]
    assert tab.press("lab.probe", str(LINE[0])).answer(False)["probe"] == before
    assert not tab.training.shown.has_network(tab.training.playing)
    assert tab.press("lab.probe", "clear").answer().notice == ""
    assert "now practice" in tab.press("lab.probe", str(LINE[0])).notice
    assert is_practice_win(tab.visit("play").win())


def test_the_picture_of_losses_names_no_square_until_it_is_asked_to():
    tab = Browser().open().hold().look_at("progress")
    hidden, before = tab["figures"]["losses"], counted(tab)
    assert tab["lab"]["hides_squares"] and ">b2<" not in hidden.svg
    assert {row[1:3] for row in hidden.table()[1:]} == {("?", "?")}
    shown = tab.press("lab.name_squares").look_at("progress")["figures"]["losses"]
    assert ">b2<" in shown.svg and shown.caption == hidden.caption
    tab.visit("play").win()
    assert (tab.match.result, counted(tab)) == ("X", before)


def test_a_champion_that_is_picked_out_has_one_note_and_one_button_under_the_board(tab):
    tab.press("lab.beat").press("back").training.choose(tab.training.first)
    panel = tab.win().new_game()["training"]
    assert "a win is practice" in panel["rival_note"] and panel["is_chosen"]
    assert (tab["change"]["begun"], panel["activity"], panel["can_be_beaten"]) == ([], "", False)
    assert "Your own population" in tab.visit("lab")["training"]["activity"]


def after_an_arena(tab):
    tab.browser.records["champion/neat"] = write_audited(untrained("neat"))
    tab.press("arena.open").browser.run()
    tab.press("screen.run").browser.run()
    return tab


def test_the_arenas_export_asks_first_if_it_shows_how_to_beat_a_champion(tab):
    assert (
        "beat NEAT, generation 0"
        in settled(after_an_arena(tab).press("screen.export")).question.text
    )
    assert not tab.answer(False).asked("Download")
    assert not tab.training.shown.has_network(tab.training.playing)
    settled(tab.press("screen.export")).answer().press("screen.export").browser.run()
    assert len(tab.asked("Download")) == 2
    assert is_practice_win(tab.visit("play").win())


def test_reviewing_a_game_that_it_lost_makes_only_that_line_practice(tab):
    after_an_arena(tab).press("screen.pair", "4")
    games = settled(tab.press("screen.more").press("screen.more").press("screen.more"))["bouts"][
        "rows"
    ]
    lost = [game["number"] for game in games if "(X) beat NEAT" in game["title"]]
    line = tab.press("screen.review", lost[0]).app.board.whole_match.moves[::2]
    assert not tab.training.shown.has_network(tab.training.playing)
    assert is_practice_win(play(tab.visit("play"), line))


def steps(tab):
    return tab.view.panels.get("line-to-copy", {}).get("steps")


def test_the_line_to_copy_stays_for_that_game(tab):
    tab.press("lab.beat").press("lab.try")
    for cell in LINE:
        assert steps(tab.visit("lab").visit("play")) == "Play a1, b1 and then c1."
        tab.move(cell)
    assert (tab.match.result, steps(tab), steps(tab.new_game())) == ("X", None, None)


def test_it_waits_for_a_game_that_counts_whose_price_is_named(tab):
    tab.move(4).press("lab.beat").press("lab.try")
    assert "counts as a loss" in tab.notice and not steps(tab)
    assert steps(tab.new_game())
