"""The round robin's bookkeeping."""

from collections import Counter

import pytest

from engine.bots.arena import Bout, Hangs, distinct, schedule
from engine.bots.forfeit import Forfeit
from engine.bots.standings import Standings, csv_lines
from engine.rating import glicko2
from engine.rules import make_game
from tictactoe.commands.arena import play_bout
from tools.bench.search.matches import level

CLASSIC = make_game("classic")


def test_every_pair_meets_with_the_seats_alternating_and_the_seed_decides_the_rest():
    bouts = schedule(CLASSIC, 5, 4, 7)
    seats = Counter((bout.players["X"], bout.players["O"]) for bout in bouts)
    assert len(seats) == 20 and set(seats.values()) == {2}
    assert bouts[0].players["X"] == bouts[1].players["O"]
    assert Counter(b.players["X"] for b in schedule(CLASSIC, 5, 1, 7)) == dict.fromkeys(range(5), 2)
    seeds = [[bout.seed for bout in schedule(CLASSIC, 5, 4, seed)] for seed in (7, 7, 8)]
    assert seeds[0] == seeds[1] != seeds[2] and len(set(seeds[0])) == 40


def test_the_table_adds_up_whatever_order_the_games_end_in():
    bouts = schedule(CLASSIC, 3, 20, 1)
    for bout in bouts:
        play_bout(bout, dict(enumerate(map(level, ("medium", "easy", "best")))))
    standings, backwards = Standings(3, bouts), Standings(3, bouts[::-1])
    assert standings.order() == [2, 0, 1] and standings.totals[2].lost == 0
    assert standings.against[0][1].won == standings.against[1][0].lost > 10
    assert [r[0] for r in standings.ratings] == pytest.approx([r[0] for r in backwards.ratings])
    assert all(50 < deviation < 120 for _, deviation, _ in standings.ratings)


def test_equal_records_get_equal_ratings():
    bouts = schedule(CLASSIC, 2, 6, 1)
    for bout in bouts:
        bout.forfeit = Forfeit("crash")
    first, second = Standings(2, bouts).ratings
    assert first == second


def test_a_game_is_rated_by_glicko_2():
    bout = Bout(CLASSIC, 0, 1, 0)
    bout.forfeit = Forfeit("crash")
    new = glicko2.UNRATED
    assert Standings(2, [bout]).ratings == [glicko2.update(new, [(new, s)]) for s in (0, 1)]
    assert csv_lines(["=a", 'b,"c"'], [bout]) == ["x,o,result,moves\r\n", '\'=a,"b,""c""",O,\r\n']


def test_only_a_player_that_has_never_moved_in_a_seat_is_given_up_on():
    asked, hangs = Counter(), Hangs()

    def slow_to_open(match, seed):
        asked[match.turn] += 1
        if not match.moves:
            raise Forfeit("time", "3")
        return match.legal_moves()[0]

    bouts = schedule(CLASSIC, 2, 20, 1)
    for bout in bouts:
        play_bout(bout, {0: slow_to_open, 1: level("easy")}, hangs)
    assert Counter(b.forfeit.kind for b in bouts if b.forfeit) == {"time": 3, "hopeless": 7}
    assert asked["X"] == 3 and asked["O"] > 20


def test_repeated_names_are_told_apart():
    assert distinct(["a", "a", "a (2)", "b"]) == ["a", "a (2)", "a (2) (2)", "b"]
