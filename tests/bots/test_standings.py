"""The table that a round robin's games make, and their CSV."""

import csv
import random
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.bots.arena import Bout, schedule
from engine.bots.forfeit import Forfeit
from engine.bots.standings import Standings, csv_lines
from engine.features.learn.exported import arena_moves
from engine.rules import make_game
from engine.rules.match import Match

CLASSIC = make_game("classic")


def first(match, chance):
    return match.legal_moves()[0]


def last(match, chance):
    return match.legal_moves()[-1]


def guesses(match, chance):
    return chance.choice(match.legal_moves())


def broken(match, chance):
    raise Forfeit("error", "SyntaxError: a, b;\n=c", 2, "def move(:")


def only_opens(match, chance):
    return broken(match, chance) if match.moves else 4


def played(players, games=2, seed=0):
    bouts, chance = schedule(CLASSIC, len(players), games, seed), random.Random(seed)
    for bout in bouts:
        try:
            while not bout.result:
                bout.match = bout.match.played(players[bout.mover](bout.match, chance))
        except Forfeit as forfeit:
            bout.forfeit = forfeit
    return bouts


def rows_of(players, games=2):
    return Standings(len(players), played(players, games)).rows


def figures(rows):
    return {row.player: (row.place, row.rating, row.margin, row.distinct) for row in rows}


FIELDS = st.lists(
    st.sampled_from([first, last, guesses, only_opens, broken]), min_size=2, max_size=6
)


@given(FIELDS, st.integers(1, 6), st.integers(0, 99))
def test_places_scores_and_ratings_agree(players, games, seed):
    standings = Standings(len(players), played(players, games, seed))
    rows = [row for row in standings.rows if row.games]
    for row in rows:
        assert row.place == 1 + sum(other.total.share > row.total.share for other in rows)
        assert row.total.won == sum(against[row.player].lost for against in standings.against)
    for above, below in zip(rows, rows[1:]):
        assert above.place <= below.place and above.rating >= below.rating
        assert above.place < below.place or above.rating == below.rating
    assert sum(row.rating for row in rows) == pytest.approx(1500 * len(rows), abs=len(rows))


@given(FIELDS, st.integers(0, 60), st.randoms())
def test_neither_the_order_of_the_games_nor_repeating_them_matters(players, stop, chance):
    bouts = played(players, 4)[:stop]
    table = figures(Standings(len(players), bouts).rows)
    again = bouts * 3
    chance.shuffle(again)
    assert figures(Standings(len(players), again).rows) == table


def test_the_order_of_the_players_does_not_matter_and_twins_are_level():
    tables = set()
    for players in permutations([first, first, last, only_opens]):
        table = {(players[player], *row) for player, row in figures(rows_of(players)).items()}
        assert len(table) == 3
        tables.add(frozenset(table))
    assert len(tables) == 1


def test_only_new_games_narrow_a_margin():
    assert figures(rows_of([first, last], 20)) == figures(rows_of([first, last], 2))
    assert rows_of([first, guesses], 20)[0].margin < rows_of([first, guesses], 2)[0].margin / 2
    standings = Standings(3, played([first, last, first], 10))
    assert (standings.games, standings.distinct) == (30, 6)
    assert {(row.games, row.distinct) for row in standings.rows} == {(20, 4)}


def test_a_stopped_arena_is_placed_by_rating():
    def wins(winner, loser, count):
        bouts = [Bout(CLASSIC, winner, loser, 0) for _ in range(count)]
        for cell, bout in enumerate(bouts, 2):
            bout.match, bout.forfeit = Match(CLASSIC, [0, 1, cell]), Forfeit("crash")
        return bouts

    # 1 has a poor score, but only against the best. 2 has a good one, but against the worst.
    bouts = wins(0, 1, 4) + wins(1, 0, 3) + wins(0, 2, 3) + wins(2, 3, 7)
    rows = Standings(5, bouts).rows
    assert [(row.player, row.place) for row in rows] == [(0, 1), (1, 2), (2, 3), (3, 4), (4, None)]
    assert rows[1].total.share < rows[2].total.share and rows[1].rating > rows[2].rating


def test_a_game_that_has_not_ended_is_left_out():
    bouts = schedule(CLASSIC, 2, 2, 0)
    assert Standings(2, bouts).games == 0 and len(list(csv_lines(["a", "b"], bouts))) == 1


def test_a_player_that_does_not_run_is_apart_and_changes_nothing_for_the_others():
    bouts = played([first, last, only_opens, broken, broken])
    standings = Standings(5, bouts)
    assert figures(standings.rows) == figures(rows_of([first, last, only_opens]))
    assert standings.apart == {
        player: next(bout for bout in bouts if bout.forfeit and bout.mover == player)
        for player in (3, 4)
    }
    assert standings.against[0][3].games == standings.against[3][0].games == 0


def test_nobody_wins_against_only_a_player_that_does_not_run():
    assert figures(rows_of([first, broken])) == {0: (None, None, None, 0)}
    assert rows_of([broken, broken]) == []


def test_one_legal_move_shows_that_a_player_runs_even_in_a_game_that_does_not_count():
    bouts = played([only_opens, broken, first])
    kept = [bout for bout in bouts if bout.players != {"X": 0, "O": 2}]
    assert [str(row.total) for row in Standings(3, kept).rows] == ["1-0-0", "0-0-1"]


def test_the_csv_says_who_forfeited_and_why():
    names = ["=a", 'b,"c"', "d", "e"]
    lines = list(csv_lines(names, played([broken, broken, first, last])))
    head, *rows = csv.reader(lines)
    assert head == ["x", "o", "result", "moves", "forfeit", "cause"]
    games, cause = (
        {(x, o): rest for x, o, *rest in rows},
        "on line 2 it raised SyntaxError: a, b;' =c",
    )
    assert games["'=a", 'b,"c"'] == ["", "", "'=a", cause]
    assert games["d", 'b,"c"'] == ["X", "a1", 'b,"c"', cause]
    assert games["d", "e"] == ["X", "a1 c3 b1 b3 c1", "", ""]


def gives_up(match, chance):
    return broken(match, chance) if match.moves[2:] else last(match, chance)


@pytest.mark.parametrize("rival", [last, gives_up])
def test_a_row_of_the_csv_can_be_opened_as_a_game(rival):
    lines = csv_lines(["Ann", "Bob"], played([first, rival]))
    (line,) = [line for line in lines if line.startswith("Ann")]
    assert arena_moves(line, make_game("classic")) == next(csv.reader([line]))[3]
