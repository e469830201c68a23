"""The round robin's bookkeeping."""

from collections import Counter

from engine.bots.arena import Hangs, distinct, matches_in, play_match, schedule
from engine.bots.forfeit import Forfeit
from engine.bots.player import Level, Player
from engine.rules import make_game
from tictactoe.players.entrants import wait

CLASSIC = make_game("classic")


def test_every_pair_meets_with_the_seats_alternating_and_the_seed_decides_the_rest():
    bouts = schedule(CLASSIC, 5, 4, 7)
    seats = Counter((bout.players["X"], bout.players["O"]) for bout in bouts)
    assert len(seats) == 20 and set(seats.values()) == {2}
    assert bouts[0].players["X"] == bouts[1].players["O"]
    assert Counter(b.players["X"] for b in schedule(CLASSIC, 5, 1, 7)) == dict.fromkeys(range(5), 2)
    seeds = [[bout.seed for bout in schedule(CLASSIC, 5, 4, seed)] for seed in (7, 7, 8)]
    assert seeds[0] == seeds[1] != seeds[2] and len(set(seeds[0])) == 40


def test_only_a_player_that_has_never_moved_in_a_seat_is_given_up_on():
    asked, hangs = Counter(), Hangs()

    class SlowToOpen(Player):
        async def move(self, match, seed):
            asked[match.turn] += 1
            if not match.moves:
                raise Forfeit("time", "3")
            return match.legal_moves()[0]

    played = []
    wait(
        play_match(
            schedule(CLASSIC, 2, 20, 1), [SlowToOpen(), Level("easy", 1)], hangs, played.append
        )
    )
    assert Counter(b.forfeit.kind for b in played if b.forfeit) == {"time": 10}
    assert asked["X"] == 3 and asked["O"] > 20


def test_repeated_names_are_told_apart():
    assert distinct(["a", "a", "a (2)", "b"]) == ["a", "a (2)", "a (2) (2)", "b"]


def test_hanging_after_one_opening_costs_no_game_with_another():
    class Opens(Player):
        def __init__(self, index):
            self.index = index

        async def move(self, match, seed):
            if match.moves == (0,):
                raise Forfeit("time", "3")
            return match.legal_moves()[self.index]

    played, hangs, players = [], Hangs(), [Opens(-1), Opens(0), Opens(-1)]
    for match in matches_in(schedule(CLASSIC, 3, 8, 1))[:2]:
        wait(play_match(match, players, hangs, played.append))
    assert [bout.match.moves for bout in played if bout.forfeit] == [(0,)] * 4
