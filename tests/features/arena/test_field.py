"""A large field: who is ticked, the order of play, and results that last."""

import json
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.bots.arena import Bout, Schedule, schedule
from engine.bots.forfeit import Forfeit
from engine.chance import Chance
from engine.features.arena.order import pairs_in_order
from engine.features.arena.saved_results import SavedResults
from engine.features.arena.tournament import Tournament
from engine.rules.catalog import game_from_key
from tests.support.arena import arena_with, exported, listed, order, settled, ticked
from tests.support.bots import FIRST
from tests.support.classroom import teacher
from tests.support.headless import Browser

FIXTURE = Path(__file__).parents[2] / "fixtures" / "arena-2.json"
BY_CHANCE = "import random\ndef move(board):\n    return random.choice(board.legal_moves)\n"
LATE_CRASH = (
    "def move(board):\n    if len(board.history) > 1:\n        raise MemoryError\n" + FIRST[17:]
)


@pytest.mark.parametrize(("players", "warm"), [(2, 8), (7, 8), (12, 12), (25, 12), (64, 12)])
def test_every_pair_meets_once_and_nobody_gets_far_ahead(players, warm):
    pairs, met = list(pairs_in_order(players, warm, 1)), [0] * players
    assert sorted(pairs) == list(combinations(range(players), 2))
    for pair in pairs:
        for player in pair:
            met[player] += 1
        assert max(met) - min(met) <= (2 if players <= warm else warm - 2)


def test_a_pairs_games_have_the_seeds_of_their_place_in_the_whole_schedule():
    game, chance = game_from_key("classic"), Chance(7)
    whole = schedule(game, 5, 3, 7)
    assert [bout.seed for bout in whole] == [chance.below(1 << 30) for _bout in whole]
    assert [bout.seed for bout in Schedule(game, 5, 3, 7).match_of(3, 4)] == [
        bout.seed for bout in whole[-3:]
    ]


def test_what_is_ticked_at_first_can_be_run_and_more_is_refused_before_run():
    tab = arena_with([FIRST] * 62, left_out="")
    assert (len(listed(tab)), len(ticked(tab)), tab["arena"]["problem"]) == (66, 64, "")
    assert [option["value"] for option in tab["arena"]["counts"]] == [tab["arena"]["count"]] == [2]
    assert tab.press("screen.all")["arena"]["problem"] == "At most 64 can play, so untick 2."
    assert "Tick from 2 to 64" in tab.press("screen.run").notice
    assert ticked(tab.press("screen.none", "bots")) == ["Easy", "Medium", "Hard", "Unbeatable"]
    assert (tab["arena"]["count"], tab.spoken[-1]) == (10, "4 players ticked")
    assert ticked(settled(tab.press("screen.none").reload())) == []


def test_a_class_enters_by_itself_on_its_own_game():
    tab = teacher({"class/Ada/bot.py": FIRST, "class/<b>Bo/bot.py": BY_CHANCE})
    assert ticked(settled(tab.press("arena.open"))) == ["Easy", "Medium", "Hard", "Unbeatable"]
    key = tab.choose_game("ultimate")["arena"]["groups"][0]["key"]
    settled(settled(tab.go("?screen=lab&view=class")).press("arena.open", key))
    assert (ticked(tab), tab["arena"]["game"]["title"]) == (["<b>Bo", "Ada"], "Classic")
    assert tab["navigation"]["way_back"] != "Back to Lab" and not tab.asked("StartSandbox")
    assert sorted(order(settled(tab.press("screen.run")))) == ["<b>Bo", "Ada"]
    settled(settled(tab.reload()).press("arena.knockout"))
    assert settled(tab.press("screen.next")).moves


def test_a_student_whose_code_cannot_be_read_is_named():
    tab = settled(teacher({"class/Ada/bot.py": FIRST}).press("arena.open")).press("screen.all")
    tab.browser.refuses = ("read",)
    assert settled(tab.press("screen.run")).notice == "Ada cannot play: storage is out of order."


def test_few_sandboxes_start_and_few_are_alive_at_once():
    tab, alive = arena_with([FIRST] * 10, games=1).press("screen.run"), []
    tab.browser.run(until=lambda: alive.append(len(tab.sandboxes)))
    assert tab["arena-state"]["words"] == "45 games played"
    assert len(tab.asked("StartSandbox")) <= 15 and max(alive) == 8 and len(tab.sandboxes) == 3
    # Too many for a cross-table, so a player's name opens its own row.
    first = tab["standings"]["rows"][0]
    assert not first["cells"] and first["rating"] and not tab["arena"]["is_open"]
    assert len(settled(tab.press("screen.pair", first["value"]))["bouts"]["rivals"]) == 9


def test_a_run_that_a_reload_cuts_short_goes_on_to_the_same_games():
    whole = settled(arena_with([BY_CHANCE] * 3, games=4).press("screen.run"))
    tab = arena_with([BY_CHANCE] * 3, games=4).press("screen.run")
    tab.browser.run(until=lambda: tab["arena-state"]["share"] > 0.4)
    tab.browser.queue = [entry for entry in tab.browser.queue if entry[0] > tab.browser.now]
    tab.browser.wait(2)
    assert settled(tab.reload())["arena-state"]["words"] == "Stopped after 5 of 12 games"
    assert tab["arena-state"]["can_go_on"] and not tab.asked("StartSandbox")
    assert exported(settled(tab.press("arena.go_on"))) == exported(whole)
    assert tab["standings"] == whole["standings"] and not tab["arena-state"]["other"]


def test_it_cannot_go_on_without_one_of_its_players():
    tab = arena_with([FIRST] * 3).press("screen.run")
    tab.browser.run(until=lambda: tab["arena-state"]["share"])
    tab.press("screen.run").app.saves.put("bots/1", {})
    assert settled(settled(tab).press("arena.go_on")).notice == "No longer on this device: B."
    assert tab["arena-state"]["words"].startswith("Stopped after 1 ")


def test_a_bot_that_keeps_failing_late_in_its_games_has_the_rest_of_them_last():
    tab = arena_with([LATE_CRASH] + [FIRST] * 3, left_out="level-hard level-best")
    tab.cores = 1
    tournament = tab.press("screen.run").app.screen._director.tournament
    tab.browser.run(until=lambda: tournament.count == 22)
    assert tournament.tally.total(0).games == 2
    assert settled(tab)["arena-state"]["words"] == "30 games played"


def test_the_largest_results_fit_their_storage_however_the_bots_fail():
    game, tab = game_from_key("ultimate"), Browser().open()
    names = [f"{n}" + "名" * 78 for n in range(64)]
    tournament, bout = Tournament(Schedule(game, 64, 2, 1), names, names), Bout(game, 0, 1, 0)
    for _move in range(40):
        bout.match = bout.match.played(bout.match.legal_moves()[-1])
    for place in range(len(tournament.records)):
        bout.players = {"X": place % 64, "O": (place + 1) % 64}
        bout.forfeit = Forfeit("error", f"{place}" * 200, 3, "x" * 200)
        tournament.add(place, tournament.record_of(bout))
    SavedResults(tab.app.saves).put("arena-results/1", tournament)
    assert len("".join(tab.store.texts.values())) < 400_000
    assert tournament.read(tournament.records[-1]).forfeit.cause() == "on line 3 it raised …"


def stored():
    browser = Browser()
    browser.store.texts.update(json.loads(FIXTURE.read_bytes()))
    return browser


def test_the_stored_form_opens():
    tab = settled(stored().open("?screen=lab&view=arena"))
    assert order(tab) == ["Unbeatable", "Easy", "Zoë"] and tab["play"]["storage_problem"] == ""
    assert "Zoë,on line 3 it raised ZeroDivisionError" in exported(tab)
    assert settled(tab.go("?screen=lab&view=knockout")).view.status == "Easy goes through"


def test_results_of_a_newer_version_are_left_alone():
    browser, item = stored(), {"version": 3, "place": 99}
    tab = settled(browser.open("?screen=lab&view=arena"))
    tab.app.saves.put("arena-results/new", item)
    assert order(settled(settled(tab.reload()).press("screen.run")))
    assert tab.app.saves.get("arena-results/new") == item and not tab["play"]["storage_problem"]


VALUES = st.none() | st.integers(-1, 3) | st.sampled_from(["", "X()", "O)(zz", "=((!9", "X*é("])
ANYTHING = st.recursive(VALUES, lambda inner: st.lists(inner, max_size=3), max_leaves=6)
FIELDS = "version game seed names keys total played knockout records forfeits players ties place"


@given(st.sampled_from(FIELDS.split()), ANYTHING)
def test_damage_never_stops_the_page(field, value):
    browser = stored()
    for key, text in browser.store.texts.items():
        item = json.loads(text)
        for part in (item, item.get("knockout", {})) if "/arena-" in key else ():
            part.update({field: value} if field in part else {})
        browser.store.texts[key] = json.dumps(item)
    tab = settled(browser.open("?screen=lab&view=knockout"))
    assert listed(settled(tab.press("arena.open")))
