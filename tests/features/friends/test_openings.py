"""Gomoku with a friend: balanced openings, whichever the set holds, and the longest games."""

import json

import pytest

from engine import qr
from engine.remote import Refused
from engine.remote.channel import Channel
from engine.remote.links import Invite, Join, Play, fragment, read_link
from engine.remote.report import Report, Round, read_report
from engine.rules import make_game
from engine.rules.openings import _sets
from tests.support.friends import Player, connect, deliver, play_by_link, play_live

GOMOKU = make_game("gomoku")
BALANCED = "game=gomoku&opponent=remote&opening=balanced"
WIN = "a1 a15 b1 b15 c1 c15 d1 d15 e1"
OPENINGS = ["h8,i9,f7", "g9,f10,e11,f11", "k9,i6,g6,h7,h9"]


@pytest.fixture(autouse=True)
def openings(monkeypatch):
    monkeypatch.setitem(_sets, GOMOKU, OPENINGS)


def in_turn(*players):
    return sorted(players, key=lambda player: not player.game.series.my_turn)


def live_pair():
    ann, bob = Player(1, query=BALANCED), Player(2)
    connect(ann, bob)
    return ann, bob


def test_by_link_each_opening_is_played_from_both_sides():
    ann, bob = Player(1, query=BALANCED), Player(2)
    assert ann.view.status == "Your turn" and not ann.game.at_stake
    assert "balanced opening" in ann["remote"]["summary"] and ann["remote"]["is_fresh"]
    rounds = []
    for number in range(4):
        first, second = in_turn(ann, bob) if number else (ann, bob)
        rounds.append((first.round.opening, first is ann))
        play_by_link(first, second, WIN)
        assert first.round.data() == second.round.data() and first.round.result
        ann.go(bob.agree().link())
        assert ("sides swapped" in ann["remote"]["summary"]) == (number % 2 == 0)
    openings, starters = zip(*rounds)
    assert () != openings[0] == openings[1] != openings[2] == openings[3]
    assert starters[0] != starters[1] and starters[2] != starters[3]
    assert ann.tally() == bob.reload().tally() == (2, 0, 2) and "opening=balanced" in bob.address
    assert bob.app.saves.get("history/0")["games"][0]["setup"] == len(openings[0])


def test_the_friend_can_start_and_hears_the_opening():
    ann = Player(1, query=BALANCED).press("screen.friend_starts")
    assert ann["share"]["send"] == "Send the game"
    bob = Player(2).go(ann.link())
    assert bob.view.status == "Your turn" and bob.round.opening == ann.round.opening != ()
    assert "X starts with" in bob.spoken[-1]


def test_the_setting_changes_a_blank_game_at_once_and_any_other_from_the_next():
    ann, bob = live_pair()
    deliver(ann.choose("opening", ""), bob)
    assert ann.round.moves == bob.round.moves == () and "opening" not in bob.address
    play_live(ann, bob, "a1 a15")
    deliver(ann.choose("opening", "1"), bob)
    assert ann.moves == bob.moves == "a1 a15" and ann.sheet["opening_note"]
    play_live(ann, bob, "b1 b15 c1 c15 d1 d15 e1")
    deliver(ann.agree(), bob)
    deliver(bob.agree(), ann)
    assert bob.round.opening == ann.round.opening != () and bob.view.status == "Your turn"


@pytest.mark.parametrize(("sets_differ", "mover"), [(0, None), (1, None), (1, 0), (1, 1)])
def test_rematches_that_cross_agree_on_the_next_opening(sets_differ, mover, monkeypatch):
    players = ann, bob = live_pair()
    play_live(ann, bob, WIN)
    deliver(ann.agree(), bob.agree())
    deliver(ann.resign(), bob)
    for player in players:
        if sets_differ:  # as two releases' may. Each player is to move in the one that they draw
            opening = "h8,i9,f7" if player.game.side == "X" else "g9,f10,e11,f11"
            monkeypatch.setitem(_sets, GOMOKU, [opening])
        player.agree()
    assert (ann.round.opening != bob.round.opening) == sets_differ
    leader = players[ann.game.series.seat if mover is None else mover]
    expected = (leader if mover is None else leader.place("a1")).round.data()
    deliver(ann, bob)
    assert ann.round.data() == bob.round.data() == expected and ann.game.series.number == 2
    assert not any("refused" in notice for notice in ann.notices + bob.notices)


@pytest.mark.parametrize(
    ("key", "moves", "set_up"),
    [
        ("classic", "b2,a1", 2),
        ("gomoku", "h8,i9", 3),
        ("gomoku", "a1,a2,b1,b2,c1,c2,d1,d2", 8),
        ("gomoku", "h8", "1"),
        ("gomoku", "h8", -1),
    ],
)
def test_an_opening_that_the_game_cannot_have_is_refused(key, moves, set_up):
    data = Report("00c0ffee", 0, 0, Round(make_game(key))).data()
    with pytest.raises(Refused, match="malformed"):
        read_report(data | {"current": {"moves": moves, "resigned": "", "setup": set_up}})


def test_the_friend_cannot_change_the_opening_of_a_game():
    ann, bob = live_pair()
    message = json.loads(ann.place("a1").outbox.pop())
    message["report"]["current"]["setup"] += 1
    assert "does not continue" in bob.hear(json.dumps(message)).notice
    assert not bob.round.match.has_moved()


def test_the_longest_game_fits_a_message_a_link_and_a_qr_code():
    xs = [cell for cell in range(225) if (cell % 15 + 2 * (cell // 15)) % 4 < 2]
    os = [cell for cell in range(225) if cell not in xs]
    moves = [cell for pair in zip(xs, os) for cell in pair] + xs[len(os) :]
    full, begun = Round(GOMOKU, moves, "", 5), Round(GOMOKU, moves[:6], "", 5)
    assert full.result == "draw"
    report = Report("00c0ffee", 0, 1, begun, full, "😀" * 20, "0123456789", "abcde")
    assert Channel().read(Channel().write(report, 10**9, "news")).data() == report.data()
    invite = read_link(Player(1).code_after("invite", "this"))
    links = [
        Play(report, "a" * 16),
        Join(report, "b" * 40),
        Invite(report, 1, True, invite.endpoint),
    ]
    for link in links:
        text = Player.page_url + fragment(link)
        assert read_link(text).report.data() == report.data()
        assert qr.encode({"text": text}, lambda: 0)["size"] <= 105
