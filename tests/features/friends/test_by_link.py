import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.saves.items import DAMAGED
from engine.app.settings import Settings
from engine.chance import Chance
from engine.features.friends.known import ITEM, MAX_FINISHED
from engine.remote.links import Play, read_link
from engine.remote.report import Round
from engine.rules.catalog import all_games
from engine.rules.notation import parse_moves
from tests.support.friends import Player, play_by_link
from tests.support.headless import Browser, with_streak

X_WINS = "a1 b1 b2 c1 c3"
SAVES = json.loads((Path(__file__).parents[2] / "fixtures" / "remote-1.json").read_bytes())["saves"]


@pytest.fixture
def ann():
    return Player(1)


@pytest.fixture
def bob():
    return Player(2)


def send(player):
    return player.press("sharing.send", player["share"]["link"])


def with_moves(link, moves):
    report = read_link(link).report
    report.current = Round(report.current.game, parse_moves(report.current.game, moves))
    return "#play=" + Play(report).code()


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_every_game_is_played_to_its_end_and_counted_once(game, bob):
    ann = Player(1, query=Settings({"opponent": "remote"}).with_game(game).query()[1:])
    mover, other, chance = ann, bob, Chance(3)
    while not mover.round.result:
        link = mover.place(chance.choice(mover.match.legal_moves()))["share"]["link"]
        assert "share" not in other.go(link).go(link).view.panels
        mover, other = other, mover
    assert bob.app.home.settings.game is game and bob.moves == ann.moves
    assert Player(3, mover.browser).go(link).tally() == mover.tally()
    assert sum(ann.tally()) == 1 and ann.tally() == bob.tally()[::-1]


def test_an_older_link_shows_the_latest_position(ann, bob):
    first = ann.place("b2").link()
    bob.go(first)
    play_by_link(bob, ann, "a1 c3")
    bob.new_game().go(first)
    assert "older" in bob.notices[-1] and bob.moves == "b2 a1 c3"


@pytest.mark.parametrize("moves", ["b2 c1 c3", "a3", "b2 a1 c3 c1", "b2 a1 c3 c1 b1"])
def test_a_link_that_does_not_continue_is_refused_unless_the_player_insists(ann, bob, moves):
    play_by_link(ann, bob, "b2 a1")
    bob.go(with_moves(ann.link(), moves))
    assert "does not continue" in bob.notices[-1] and bob.moves == "b2 a1"
    if not moves.startswith("b2 a1"):
        assert bob.agree().answer(False).moves == "b2 a1"
        bob.agree().answer()
    else:
        bob.agree()
    assert bob.moves == moves


def test_a_players_own_link_is_noticed_and_one_browser_can_hold_both_sides(ann):
    link = ann.place("b2").link()
    other_tab = Player(2, ann.browser).go(link)
    assert "your own link" in other_tab.notices[-1] and other_tab.game.series.side == "X"
    play_by_link(other_tab.agree(), ann, "a1 c3")
    assert ann.moves == other_tab.moves == "b2 a1 c3"
    play_by_link(other_tab, ann, "b1 a3 c1")
    assert ann.round.result == other_tab.round.result == "O" and sum(ann.tally()) == 1


def test_a_move_out_of_turn_or_on_a_taken_square_changes_nothing(ann, bob):
    assert ann.place("b2").place("a1").moves == "b2"
    assert bob.go(ann.link()).place("b2").notices == ["That square is taken."]


def test_a_link_leaves_the_game_in_progress_and_its_streak_waiting(ann):
    bob = Player(2, with_streak(1), "opponent=computer").place("b2").go(ann.place("a1").link())
    assert "opponent=remote" in bob.address and bob.moves == "a1"
    assert (bob.choose("opponent", "computer").moves, bob.streak) == ("b2", 1)


def test_a_rematch_link_carries_the_ending_that_was_never_sent(ann, bob):
    play_by_link(ann, bob, X_WINS[:-3])
    bob.go(ann.place("c3").agree().link())
    assert (bob.tally(), bob.game.series.tally) == ((0, 0, 1), (0, 0, 1))
    play_by_link(bob, ann, X_WINS)
    assert ann.game.series.tally == ann.tally() == (1, 0, 1)


def test_a_resignation_travels_by_link_and_outlasts_an_older_one(ann, bob):
    before = ann.place("b2").link()
    bob.go(before).place("a1").go(ann.resign().link())
    assert bob.view.status == "Your friend resigned: you win!"
    assert "older" in bob.go(before).notices[-1] and bob.tally() == (1, 0, 0)


def test_a_resigned_game_can_be_reviewed(ann, bob):
    assert bob.go(ann.place("b2").link()).place("a1").resign()["result"]["review"]
    assert len(bob.press("coach.review")["analysis"]["moves"]) == 2


def test_the_friend_can_be_asked_to_start(ann, bob):
    assert ann.press("screen.friend_starts").game.owes_link
    play_by_link(bob.go(ann.link()), ann, "b2 a1")
    assert bob.moves == "b2 a1" and bob.game.series.side == "X"


def test_a_finished_game_that_was_never_played_here_is_not_scored(ann, bob):
    play_by_link(ann, bob, X_WINS)
    assert Player(3).go(ann.link()).go(ann.link()).tally() == (0, 0, 0)


def test_two_tabs_cannot_both_take_the_same_turn(ann, bob):
    bob.go(ann.place("b2").link())
    other_tab = Player(3, bob.browser)
    assert bob.place("a1").moves == other_tab.place("c3").moves == "b2 a1"


def test_only_finished_games_make_room(ann):
    for _ in range(MAX_FINISHED + 5):
        ann.new_game().place("b2")
        send(ann.new_game().place("a1").resign())
    rows = ann.press("friends.list")["games"]["rows"]
    assert len(rows) == 2 * MAX_FINISHED + 5
    assert ann.press("friends.resume", rows[-1]["key"]).moves == "b2"
    assert ann.press("friends.forget", rows[-1]["key"]).answer().moves == ""
    assert not ann.game.known.get(rows[-1]["key"])


@pytest.mark.parametrize("moves", ["b2", X_WINS])
def test_send_your_move_is_the_next_step_until_it_has_been_sent(ann, bob, moves):
    play_by_link(ann, bob, moves[:-2])
    ann.place(moves[-2:]).share_outcome = "cancelled"
    assert send(ann).press("sharing.close").reload()["share"]["send"] == "Send your move"
    assert Player(3, ann.browser, "")["share"]["is_unsent"]
    assert "awaiting" in ann.visit("learn").view.panels
    ann.visit("play").share_outcome = "sent"
    assert "share" not in send(ann).view.panels and "share" not in ann.reload().view.panels
    assert not ann.press("sharing.share")["share"]["is_unsent"]


@pytest.mark.parametrize("way", ["refused", "no share sheet", "qr"])
def test_copying_or_a_qr_code_sends_it_too(ann, way):
    ann.share_outcome, ann.can_share = "refused", way != "no share sheet"
    link = ann.place("b2")["share"]["link"]
    if way == "qr":
        ann.press("friends.qr", link).wait(0).press("friends.close_qr")
    else:
        assert send(ann).asked("Copy")[0].text == link and "copied" in ann.notice
    assert "share" not in ann.view.panels


def test_your_games_tell_each_other_apart_and_stay_in_order(ann):
    def rows():
        listed = ann.press("friends.list")["games"]["rows"]
        return [(row["friend"], row["turn"], row["when"]) for row in listed]

    for seed, name in enumerate(("Bob", "Cat", "Dan"), 2):
        friend = Player(seed).press("friends.set", "name", name)
        ann.go(friend.place("b2").link()).wait(3600)
    bobs = ann.press("friends.list")["games"]["rows"][-1]
    assert (
        bobs["picture"]["x_path"]
        and "games" not in ann.press("friends.resume", bobs["key"]).view.panels
    )
    assert rows() == [
        (n, "Your turn", f"{h} h ago") for h, n in enumerate(("Dan", "Cat", "Bob"), 1)
    ]
    assert ann.place("a1") and rows()[2] == ("Bob", "Not sent yet", "just now")
    assert send(ann) and rows()[2][1] == "Bob's turn"


def test_a_game_can_be_named_and_keeps_its_name(ann, bob):
    bob.go(ann.place("b2").link())
    key = ann.game.series.key
    ann.new_game().place("b2").press("friends.list").press("friends.rename", key)
    assert ann["naming"]["label"] == ""
    assert "naming" not in ann.press("friends.save_name", " Mum\u202e ").view.panels
    assert [row["friend"] for row in ann["games"]["rows"]] == ["A friend", "Mum"]
    ann.reload().go(bob.press("friends.set", "name", "Bob").place("a1").link())
    assert ann["remote"]["summary"].startswith("Mum: You play X against Bob.")
    assert bob.go(ann.resign().link()).game.series.label == ""
    send(ann)
    for _ in range(MAX_FINISHED + 1):
        send(ann.new_game().place("a1").resign())
    row = ann.press("friends.list")["games"]["rows"][-1]
    assert (row["friend"], row["game"]) == ("Mum", "Classic with Bob")
    ann.press("friends.rename", key).press("friends.save_name", "x" * 41)
    assert "40 characters" in ann.notice and ann["games"]["rows"][-1]["friend"] == "x" * 40


@pytest.mark.parametrize("then", ["friends.close", "friends.list"])
def test_a_name_is_not_cut_in_silence(ann, then):
    ann.press("friends.open").press("friends.set", "name", "Ann" * 10)
    assert "20 characters" in ann.notice and "20 characters" in ann.press(then).notice
    assert ann.press("friends.open").press(then).notice == ""


@pytest.mark.parametrize("field", ["relays", "server", "password"])
def test_a_servers_setting_is_used_whole_or_refused(ann, field):
    for name, value in (("server", "turn:example.org"), ("username", "ann"), ("password", "x")):
        ann.press("friends.set", name, value)
    ann.press("friends.set", field, "relay.example.org " * 50 + "z.org").reload()
    assert (
        ann["remote-settings"][field].endswith(" z.org") and ann["remote-settings"]["problem"] == ""
    )
    ann.press("friends.set", field, "relay.example.org " * 60).reload().press("friends.invite")
    assert "longer than the limit" in ann.notice and not ann.asked("OpenRooms")
    assert ann["play"]["storage_problem"] == ""


def test_a_notice_about_the_turn_goes_when_another_tab_moves(ann, bob):
    first = ann.place("b2").link()
    ann.go(bob.go(first).place("a1").link()).go(first)
    assert "Your turn" in ann.notice
    Player(3, ann.browser).place("c3")
    assert ann.catch_up().notice == ""


def test_the_play_tab_shows_a_game_that_awaits_the_player(ann, bob):
    assert "awaiting" not in bob.go(ann.place("b2").link()).view.panels
    bob.choose("opponent", "computer").reload()
    assert "awaiting" in bob.view.panels and bob["games-button"]["text"] == "1 game awaits you"
    [row] = bob.press("friends.list")["games"]["rows"]
    assert "awaiting" not in send(bob.press("friends.resume", row["key"]).place("a1")).view.panels


@pytest.mark.parametrize("quote", ["{new}\n\n> {old}\n> > {own}", "> {old}\n> {own}\n{new}"])
def test_of_several_pasted_links_the_latest_is_taken(ann, bob, quote):
    old = ann.place("b2").link()
    own = bob.go(old).place("a1").link()
    new = ann.go(own).place("c3").link()
    assert bob.paste(quote.format(new=new, old=old, own=own)).moves == "b2 a1 c3"


def test_an_own_link_that_was_answered_leads_to_the_latest_position(ann, bob):
    first = ann.place("b2").link()
    ann.go(bob.go(first).place("a1").link()).new_game().go(first)
    assert (ann.moves, ann.game.side) == ("b2 a1", "X") and "question" not in ann.view.panels
    assert "earlier link of yours" in ann.notice and "Your turn" in ann.notice
    assert ann.press("friends.forget", ann.game.series.key).answer().go(first).game.side == "X"


@pytest.mark.parametrize("equals", ["%3D", "%3d", "%253D"])
def test_a_link_with_its_equals_sign_escaped_opens(ann, equals):
    assert Player(2, query="").open(ann.place("b2").link().replace("=", equals)).moves == "b2"


@pytest.mark.parametrize("has_rematched", [False, True])
def test_use_their_version_scores_the_game_once(ann, bob, has_rematched):
    play_by_link(ann, bob, "a1")
    elsewhere = Player(3, Browser())
    elsewhere.store.texts.update(bob.store.texts)
    play_by_link(elsewhere.reload(), ann, "b1 b2 c1 c3")
    link = (ann.agree() if has_rematched else ann).link()
    assert bob.go(link).agree().go(link).tally() == bob.game.series.tally == (0, 0, 1)


@pytest.mark.parametrize("forgets_at", ["the end", "the last move"])
def test_a_game_that_is_forgotten_and_reopened_is_scored_once(ann, bob, forgets_at):
    play_by_link(ann, bob, X_WINS[:-6])
    before = bob.place("c1").link()
    last = ann.go(before).place("c3").link()
    for player in (ann, bob.go(last) if forgets_at == "the end" else bob):
        player.press("friends.forget", player.game.series.key).answer()
    assert ann.go(before).place("c3").tally() == (1, 0, 0)
    assert bob.go(last).tally() == (0, 0, 1)


def test_a_turn_password_stays_out_of_exports(ann):
    ann.press("friends.set", "username", "ann").press("friends.set", "password", "open-sesame")
    ann.reload().press("backup.export").browser.run()
    assert json.loads(ann.asked("Download")[0].text)["saves"]["remote"] == {"username": "ann"}
    assert ann.game.connection_settings.get("password") == "open-sesame"


def test_saves_of_version_1_still_open():
    ann = Player(1, Browser(SAVES))
    series = ann.game.series
    assert (ann.moves, series.side, series.friend, series.tally) == ("b2", "O", "Bob", (1, 0, 0))
    assert ann.game.connection_settings.servers_for_codes() == [{"urls": "stun:example.org:3478"}]
    assert ann["play"]["storage_problem"] == ""


JUNK = st.sampled_from([None, -1, 1e99, 10**30, True, "", "b2,b2", "XO", [], [1, "a", -1], {}])


@given(st.sampled_from(sorted(SAVES[ITEM]["00c0ffee-0"]) + ["", "moves", "resigned"]), JUNK)
def test_a_damaged_game_costs_no_other(field, junk):
    saves = json.loads(json.dumps(SAVES))
    entry = saves[ITEM]["00c0ffee-0"]
    saves[ITEM]["0badf00d-0"] = entry | {"id": "0badf00d", "current": dict(entry["current"])}
    if field:
        (entry if field in entry else entry["current"])[field] = junk
    else:
        saves[ITEM]["00c0ffee-0"] = junk
    saves["remote"]["name"] = junk
    ann = Player(1, Browser(saves))
    if junk is not None and len(ann.game.known.all()) == 1:
        assert ann["play"]["storage_problem"] == DAMAGED
    assert ann.press("friends.resume", "0badf00d-0").place("a1").moves == "b2 a1"
    assert read_link(ann.link()).report.current.moves == (4, 0)
