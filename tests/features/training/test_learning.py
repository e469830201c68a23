"""The opponent learns from the player's games, and says what changed."""

import json
import re
from pathlib import Path

import pytest

from engine.app.saves.items import DAMAGED, ITEM_PREFIX
from engine.features.training.change import change_in, first_difference
from engine.players.audited import AuditedChampion
from engine.rules import cell_name, make_game, parse_moves
from engine.rules.game import other_side
from engine.rules.match import Match
from engine.rules.symmetry import canonical, symmetries
from tests.support.training import Browser, perform

CLASSIC = make_game("classic")
PROVEN = (Path(__file__).parents[2] / "fixtures" / "unbeatable-champion.json").read_bytes()


def learner(**settings):
    return Browser(**{"population": 60, "generations_per_game": 1, **settings})


def match_of(moves):
    return Match(CLASSIC, parse_moves(CLASSIC, moves))


def shape(match):
    return canonical(symmetries(3), match.position)[0]


class Script:
    """A network that plays these games' moves."""

    def __init__(self, *games):
        matches = map(match_of, games)
        self.moves = {m.first(n).position: cell for m in matches for n, cell in enumerate(m.moves)}

    def move(self, position):
        return self.moves[position]


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize("more", ["", "&misere=1"])
def test_after_a_win_it_shows_the_move_that_changed_and_then_plays_it(side, more):
    tab = learner().open(side=side, more=more)
    assert tab["evolving"]["state"] == "ready"
    won = tab.win().match
    assert (won.result, tab["evolving"]["state"]) == (side, "learning")
    assert tab["change"]["ended"][0]["text"].startswith("Getting ready to learn")
    tab.browser.run()
    assert tab["evolving"]["state"] == "ready"
    before, now = first_difference(tab.training.latest.champion.network, won, other_side(side))
    squares = [cell_name(won.game, cell) for cell in (won.moves[len(before.moves)], now)]
    assert re.findall(r"\b[abc][123]\b", tab["change"]["ended"][0]["text"]) == squares
    assert tab["change"]["ended"][0]["text"] in tab.spoken[-1]
    tab.new_game().await_reply()
    assert tab["change"]["begun"]
    for count in range("XO".index(side), len(before.moves), 2):
        wanted = shape(before.first(count + 1))
        tab.move(min(c for c in tab.match.legal_moves() if shape(tab.match.played(c)) == wanted))
    assert shape(tab.match) == shape(before.played(now))
    assert bool(tab["change"]["begun"]) == (not before.moves)


def test_a_quick_next_game_waits_for_the_network_that_is_learning():
    tab = learner().open(side="O")
    tab.browser.run()
    first = tab.training.latest
    tab.win().new_game()
    tab.browser.wait(3)
    assert tab.training.playing is tab.training.latest is not first
    assert sum(text.startswith("New game") for text in tab.spoken) == 2  # it never started again


@pytest.mark.parametrize(
    ("now", "side", "words"),
    [
        ("a1 b1 a2 c1 a3", "X", "the same trick would beat it again"),
        ("a1 a2 b2 c3 b1 c1 b3", "O", "Nothing changed in that game"),
    ],
)
def test_it_says_so_when_nothing_changed(now, side, words):
    change = change_in(Script(now), match_of(now), side)
    assert words in change.text and change.card["now_path"] == ""


@pytest.mark.parametrize(
    ("now", "words"),
    [
        ("a1 b2", "It played b1 (dashed). Now it plays b2. That mends its mistake."),
        (
            "a1 b1 b2 c3 a2 c2",
            "It played a3 (dashed). Now it plays c2. You can still win from there.",
        ),
        ("a1 a2", "the same trick would beat it again"),  # b1 in a mirror
    ],
)
def test_only_a_move_that_saves_the_game_is_called_mended(now, words):
    won = match_of("a1 b1 b2 c3 a2 a3 c2")
    assert words in change_in(Script("a1 b1 b2 c3 a2 a3 c2", now), won, "X").text


def test_a_mirrored_game_and_a_rise_in_losing_lines_are_each_explained():
    drawn, won = "b2 a1 c3 c1 b1 b3 a2 c2 a3", "a1 b1 b2 c3 a2 a3 c2"
    assert "in a mirror" in change_in(Script(drawn, "b2 c1"), match_of(drawn), "X").text
    assert "opened other" in change_in(Script(drawn), match_of(drawn), "X", True).text
    assert "opens other" in change_in(Script(won, "a1 b2"), match_of(won), "X", True).text


def test_a_win_just_before_a_reload_is_still_learnt():
    browser = learner()
    tab = browser.open()
    won = tab.win().match
    tab.close()
    tab = browser.open()
    browser.run()
    assert first_difference(tab.training.latest.champion.network, won, "O")


def test_wins_belong_to_one_run_and_go_with_its_reset():
    tab = learner().open().win()

    def wins():
        return len(tab.training.plan.wins(tab.trainer.name, CLASSIC))

    assert wins() == 1
    tab.switch("hyperneat")
    assert wins() == 0
    tab.switch("neat").reset()
    assert wins() == 0


@pytest.mark.parametrize("wins", [7, ["a1,a1"], ["a1,b1"], [None]])
def test_damaged_wins_are_reported_and_training_goes_on(wins):
    tab = learner(**{"wins/neat": wins}).open().hold()
    tab.browser.run()
    assert (tab.trainer.generation, tab["play"]["storage_problem"]) == (1, DAMAGED)


def test_reverse_has_its_own_run_and_rating():
    browser = learner()
    tab = browser.open(more="&misere=1").win()
    browser.run()
    assert sorted(browser.records) == [
        f"{k}/neat-misere" for k in ("champion", "population", "run")
    ]
    assert tab["training"]["title"] == "Evolving · Reverse NEAT" and tab.training.rating.matches()
    file = json.loads(tab.press("lab.export").asked("Download")[-1].text)
    assert (file["game"], file["version"]) == ("classic-misere", 2)
    tab.choose("misere", "")
    browser.run()
    assert (tab["training"]["generation"], tab.training.rating.matches()) == (0, [])


def prove(tab):
    """As when training has just ended in a proof."""
    tab.training.choose(AuditedChampion(perform("audit", {"file": PROVEN})))
    tab.browser.run()
    return tab.catch_up()


def test_a_proof_takes_over_a_game_that_the_player_has_not_moved_in():
    tab = prove(learner().open(side="O").await_reply()).await_reply()
    assert tab.training.playing.losing_lines == 0
    assert tab.match.moves == (tab.training.playing.champion.network.move(CLASSIC.start),)
    assert tab["training"]["proof"].startswith("Proven unbeatable")
    assert tab.training.rating.matches() == []


@pytest.mark.parametrize("reloads", [False, True])
def test_a_game_against_an_earlier_network_is_not_called_proven_and_can_be_dropped(reloads):
    tab = learner().open(side="O").await_reply()
    prove(tab.move(4))
    if reloads:
        tab.reload().browser.run()
    panel = tab["training"]
    assert (panel["proof"], panel["can_drop"]) == ("Your next opponent cannot lose", True)
    assert ("an earlier network" if reloads else "still against an untrained") in panel[
        "rival_note"
    ]
    tab.press("training.play_next").await_reply()
    assert tab["training"]["proof"].startswith("Proven unbeatable")
    assert (len(tab.match.moves), tab.training.rating.matches()) == (1, [])


@pytest.mark.parametrize("action", ["training.play_next", "screen.new_game"])
def test_dropping_a_game_is_free_and_undo_brings_back_its_network(action):
    tab = learner().open(side="O").await_reply()
    for _ in range(3):
        tab.app.scores.record(tab.app.home.settings.slot, "won", True)
    prove(tab.move(4))
    moves, network = tab.moves, tab.training.playing
    assert tab.press(action).question is None
    assert (len(tab.await_reply().match.moves), tab.streak, tab.training.rating.matches()) == (
        1,
        3,
        [],
    )
    tab.press("undo")
    assert (tab.moves, tab.training.playing, tab.app.home.at_stake) == (moves, network, True)
    assert tab.reload().moves == moves


def test_a_game_that_is_set_aside_keeps_its_network():
    tab = learner().open(side="O").await_reply()
    network = prove(tab.move(4)).training.playing
    tab.choose("misere", "1").browser.run()
    assert tab.await_reply().match.moves
    tab.choose("misere", "").browser.run()
    assert tab.training.playing is network


def test_try_it_leaves_a_game_that_is_free_to_leave():
    tab = learner().open().move(0).train()
    tab.browser.run(until=lambda: tab.training.is_behind)
    moves = tab.moves
    tab.press("lab.beat").browser.run()
    assert (tab.press("lab.try").moves, tab.training.rating.matches()) == ("", [])
    assert tab["line-to-copy"] and (tab.press("undo").moves, tab.app.home.at_stake) == (moves, True)


def test_a_win_is_not_rated_against_a_network_that_did_not_play_it():
    tab = prove(learner().open().move(0).move(1))
    tab.reload().browser.run()
    assert "only a loss is rated" in tab["training"]["rival_note"]
    assert (tab.move(2).match.result, tab.training.rating.matches()) == ("X", [])


def test_but_a_reload_is_no_way_out_of_a_loss():
    browser = learner()
    game = '{"moves": "b1,b2,b3,a1,c1,a2", "side": "X"}'  # O wins at a3, c2 or c3
    browser.store.texts[ITEM_PREFIX + "games/classic/evolving"] = game
    tab = prove(browser.open()).reload()
    browser.run()
    assert tab.training.seat.is_inherited and tab.play_out() == "O"
    assert [match.outcome for match in tab.training.rating.matches()] == ["lost"]


def test_a_lost_game_cannot_be_dropped_for_nothing():
    browser = learner()
    game = '{"moves": "b1,b2,b3,a1", "side": "X"}'  # O can now force a win
    browser.store.texts[ITEM_PREFIX + "games/classic/evolving"] = game
    tab = browser.open()
    assert tab.training.is_behind and not tab["training"]["can_drop"]
    assert tab.press("training.play_next").moves == "b1 b2 b3 a1"
    assert [match.outcome for match in tab.new_game().answer().training.rating.matches()] == [
        "left"
    ]


def test_an_opponent_that_cannot_learn_says_so():
    tab = learner(generations_per_game=0).open().win()
    assert "only when you press Train" in tab["change"]["ended"][0]["text"]
    tab.training.choose(tab.training.first)
    assert "does not learn" in tab.win()["change"]["ended"][0]["text"]


def test_the_winning_line_is_for_the_network_that_comes_next():
    tab = learner().open().win().press("lab.beat")
    assert "lesson" not in tab.view.panels and "still learning" in tab.notice
    tab.browser.wait(10)
    assert (tab.match.result, tab.notice) == ("X", "")
    line = tab.match.moves
    tab.press("lab.try")
    for cell in line[::2]:
        tab.move(cell)
    assert (tab.match.moves, tab.app.board) == (line, tab.app.home)
    assert "lab" in tab.visit("lab").view.panels


def test_the_last_games_result_card_is_never_shown_over_the_winning_line():
    tab = learner().open().win()
    tab.browser.wait(10)
    assert "result" in tab.view.panels
    assert {"recipe", "result"} & set(tab.press("lab.beat").view.panels) == {"recipe"}


def test_asking_for_the_winning_line_pauses_training():
    tab = learner().open().train()
    tab.browser.run(until=lambda: tab.trainer.generation)
    tab.press("lab.beat").browser.run()
    assert tab.app.board.champion is tab.training.latest and not tab.trainer.is_training


def test_three_draws_lead_to_another_game_only_once_the_network_cannot_be_beaten():
    def drawn():
        tab.new_game().await_reply()
        while not tab.match.result:
            tab.move(drawing_move(tab.match))
        assert tab.match.result == "draw"
        return tab["result"]

    def drawing_move(match):
        def draws(after):
            after = after if after.result else after.played(network.move(after.position))
            return after.result == "draw" or any(
                draws(after.played(c)) for c in after.legal_moves()
            )

        network = tab.training.playing.champion.network
        return next(cell for cell in match.legal_moves() if draws(match.played(cell)))

    tab = Browser(generations_per_game=0).open()
    cards = [drawn() for _ in range(3)]
    assert [(card["step_up"], card["again_style"]) for card in cards] == [("", "primary")] * 3
    tab.visit("lab").press("lab.import", PROVEN).browser.run()
    assert drawn()["step_up"] == "Try Ultimate"
