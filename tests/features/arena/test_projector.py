"""The standings and the knockout for a projector, and the review of a game."""

import pytest

from engine.bots.arena import Bout, Schedule
from engine.features.arena.knockout import Knockout
from engine.features.arena.tournament import Tournament
from engine.players.perfect import value
from engine.rules.catalog import game_from_key
from engine.rules.match import Match
from engine.rules.notation import parse_moves
from engine.rules.openings import openings_of
from engine.rules.symmetry import canonical, symmetries_of
from tests.support.arena import arena_with, settled, writing
from tests.support.bots import FIRST, RAISES

CLASSIC = game_from_key("classic")
TYPO = "def move(board):\n    return bord\n"
QUICK, SLOW = "a1 a2 b1 b2 c1", "a1 a2 b1 b2 c3 a3 c1"  # wins for X
O_WINS, DRAWN = "a1 a2 b1 b2 c3 c2", "a1 b1 c1 b2 a2 c2 b3 a3 c3"


def projected(*sources):
    tab = arena_with(sources, left_out="level-easy level-medium level-hard")
    return tab.press("screen.run").press("arena.project")


def leaders(tab):
    rows = sorted(tab["leaderboard"]["rows"], key=lambda row: row["slot"])
    return [(row["place"], row["name"], row["score"], row["state"]) for row in rows]


def seats(tab):
    return [seat["name"] for seat in tab["projector"]["seats"]]


def bracket(tab):
    rounds = tab["knockout"]["rounds"]
    return [[side["name"] for tie in each["ties"] for side in tie["sides"]] for each in rounds]


def test_the_standings_change_as_games_end_beside_a_game_at_a_pace_to_follow():
    tab = projected(FIRST, TYPO, RAISES)
    browser = tab.browser
    browser.run(until=lambda: "game 7" in tab["projector"]["subtitle"])
    thinking = [entry for entry in browser.queue if "Sandbox" in type(entry[2]).__name__]
    browser.queue = [entry for entry in browser.queue if entry not in thinking]
    browser.wait(2)
    assert leaders(tab)[0][2].endswith("%") and all(seats(tab)) and len(tab.match.moves) == 1
    browser.wait(1)
    assert len(tab.match.moves) == 2 and not tab.asked("Sound")
    browser.queue += thinking
    browser.wait(30)
    final = [("1", "Unbeatable", "4", "top"), ("2", "A", "2", "top"), ("3", "C", "0", "top")]
    assert leaders(tab) == [*final, ("", "B", "–", "apart")]
    assert tab.view.status == "Unbeatable wins!" and tab.address == "?screen=lab&view=projector"
    assert leaders(settled(tab.reload()))[:3] == final and not tab.asked("StartSandbox")


@pytest.mark.parametrize("view", ["projector", "knockout"])
def test_with_nothing_to_show_its_address_leads_to_the_arena(view):
    tab = settled(arena_with([FIRST]).go("?screen=lab&view=" + view))
    assert tab.address == "?screen=lab&view=arena" and "nothing to project" in tab.notice


def test_a_knockout_gives_nothing_away_names_a_forfeit_and_outlasts_a_reload():
    tab = settled(settled(projected(FIRST, TYPO, RAISES)).press("arena.knockout"))
    start = [["Unbeatable", "Bye", "A", "C"], ["Unbeatable", ""]]
    assert (bracket(tab), seats(tab), tab.moves) == (start, ["A", "C"], "")
    for _move in range(3):
        assert tab.press("screen.next").view.status == ""
    assert tab["knockout"]["rounds"][0]["ties"][1]["sides"][0]["points"] == ""
    assert tab.press("screen.next").view.status == "C forfeits"
    assert "C forfeited: on line 3 it raised ZeroDivisionError" in tab["knockout"]["note"]
    assert tab["knockout"]["note"] in tab.spoken[-1]
    assert seats(tab.press("screen.next")) == ["C", "A"]
    assert bracket(tab.press("screen.skip")) == start
    assert tab.press("screen.next").view.status == "A goes through"
    assert tab["knockout"]["note"] == "Won on points, 2 to 0."
    assert bracket(settled(tab.reload()))[1] == ["Unbeatable", "A"]
    assert bracket(tab.press("screen.previous")) == start
    tab.press("screen.autoplay").browser.wait(60)
    assert tab["knockout"]["champion"] == "Unbeatable" and not tab["knockout"]["plays_itself"]
    assert "champion-confetti" in [each.holder for each in tab.asked("Celebrate")]
    assert not tab.asked("StartSandbox")
    assert settled(tab.press("back"))["projector-tools"]["knockout"] == "Back to the knockout"
    assert settled(tab.press("arena.knockout"))["knockout"]["champion"]


def test_a_knockout_begun_early_asks_first_and_a_reload_runs_no_bot_until_next():
    tab = projected(FIRST, FIRST)
    tab.browser.run(until=lambda: "game 5" in tab["projector"]["subtitle"])
    assert "games so far" in tab.press("arena.knockout").question.text
    tab.answer().browser.run(until=lambda: "knockout" in tab.view.panels)
    assert not settled(tab.reload()).asked("StartSandbox") and tab.moves == ""
    assert settled(tab.press("screen.next")).moves == "a1"


def test_it_names_those_that_a_knockout_would_leave_out_unplayed():
    tab = projected(FIRST, FIRST)
    tab.browser.run(until=lambda: "game 2" in tab["projector"]["subtitle"])
    assert "with no game that counts: " in tab.press("arena.knockout").question.text
    assert tab.answer(False)["projector-tools"]["is_running"]


def test_a_level_tie_has_a_play_off_from_one_opening():
    tab = settled(arena_with([FIRST, FIRST]).press("screen.run")).press("arena.knockout")
    openings = []
    for _game in range(2):
        settled(tab).press("screen.skip").press("screen.next")
    for number in "12":
        assert tab["projector"]["subtitle"] == f"Final · Play-off, game {number} of 2"
        openings.append((tab.moves, seats(tab)))
        tab.press("screen.skip").press("screen.next")
    assert len(tab["knockout"]["champion"]) == 1 and "higher seed" in tab["knockout"]["note"]
    assert openings[0] == (openings[1][0], openings[1][1][::-1]) and len(openings[0][0]) == 5


@pytest.mark.parametrize("key", ["classic", "classic-misere"])
def test_no_play_off_on_3x3_starts_from_a_lost_position(key):
    game, openings = game_from_key(key), set()
    for seed in range(60):
        knockout = Knockout(Tournament(Schedule(game, 2, 2, seed), ["a", "b"], ["a", "b"]), [0, 1])
        openings.add(knockout.unplayed_games(knockout.tie)[-1].match.position)
    kinds = {canonical(symmetries_of(game), position)[0] for position in openings}
    assert len(openings) > len(kinds) == len(openings_of(game))
    assert {value(game, position) for position in openings} == {0}


def knockout_of(count):
    names = [str(n) for n in range(count)]
    return Knockout(Tournament(Schedule(CLASSIC, count, 2, 1), names, names), list(range(count)))


@pytest.mark.parametrize(
    ("games", "verdict"),
    [
        ((DRAWN, QUICK), (1, "points")),
        ((QUICK, O_WINS), (0, "points")),
        ((DRAWN, DRAWN, QUICK, SLOW), (0, "speed")),
        ((DRAWN, DRAWN, SLOW, QUICK), (1, "speed")),
        ((QUICK, QUICK, SLOW, SLOW), (0, "seed")),
        ((DRAWN,) * 4, (0, "seed")),
    ],
)
def test_a_tie_goes_by_points_then_speed_then_seed(games, verdict):
    tie = knockout_of(2).tie
    bouts = [Bout(CLASSIC, number % 2, 1 - number % 2, 0) for number in range(len(games))]
    for bout, moves in zip(bouts, games):
        bout.match = Match(CLASSIC, parse_moves(CLASSIC, moves))
    tie.take([], bouts)
    assert tie.verdict() == verdict


def test_the_best_seed_meets_the_worst_and_byes_go_to_the_best():
    assert [tie.seeds() for tie in knockout_of(8).ties[:4]] == [[0, 7], [3, 4], [1, 6], [2, 5]]
    assert [tie.winner() for tie in knockout_of(5).bracket if tie.is_bye] == [0, 1, 2]
    assert [len(knockout_of(count).ties) for count in range(2, 9)] == list(range(1, 8))


def names(tab):
    return [side["name"] for side in tab["scorecard"]["sides"]]


def test_the_review_of_a_game_against_a_bot_keeps_its_name_and_its_forfeit():
    tab = settled(writing(RAISES).press("screen.play").place("b2").await_reply().place("c3"))
    settled(settled(tab.press("coach.review")).reload())
    assert names(tab) == ["You", "A"] and "A forfeited: on line 3" in tab["analysis"]["comment"]


def test_a_review_names_both_players_and_the_forfeit_even_after_a_reload():
    tab = arena_with([FIRST, RAISES])
    tab.app.saves.update("bots/0", {"name": "%26 &#<王>"})
    settled(settled(tab.press("screen.run")).press("screen.review", "0"))
    words = "B forfeited: on line 3 it raised ZeroDivisionError"
    for _visit in range(2):
        assert tab["analysis"]["comment"].startswith(words) and tab.view.status == "B forfeits"
        assert tab.view.tone == "O" and tab.app.board.summary().startswith("The forfeit")
        assert names(tab) == ["%26 &#<王>", "B"]
        settled(tab.reload())
    assert "players" not in tab.address.partition("#")[0]
    for damage in ("f", "00", "5b315d"):
        address = tab.address.partition("&players=")[0] + "&players=" + damage
        assert names(settled(tab.open(address))) == ["", ""]
