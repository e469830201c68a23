"""Choosing who plays in the arena, running it, and its results, on the headless app."""

import json

import pytest

from engine.players.audited import untrained
from engine.players.records import write_audited
from tests.support.arena import PRINTS, arena_of, order, settled, writing
from tests.support.bots import FIRST, MINIMAX, RAISES
from tests.support.sandbox import HANGS


def test_the_arena_plays_bots_levels_and_champions_and_keeps_its_results():
    tab = writing(MINIMAX, RAISES, HANGS)
    tab.browser.records["champion/neat"] = write_audited(untrained("neat"))
    settled(arena_of(tab).press("screen.run"))
    assert tab["arena-state"]["words"] == "30 games played" and order(tab)[-1] == "B"
    assert set(order(tab)[:2]) == {"A", "Unbeatable"} and "NEAT, generation 0" in order(tab)
    assert "Playing 30 games…" in tab.spoken
    assert [row["player"] for row in tab["standings"]["apart"]] == ["C"]
    first = tab["bouts"]["rows"][0]
    assert (
        "B forfeited: on line 3 it raised ZeroDivisionError" in first["details"] and first["code"]
    )
    table = tab["standings"]
    assert settled(tab.reload())["standings"] == table
    assert settled(tab.press("screen.run"))["standings"] == table
    assert settled(tab.press("screen.set", "seed", "2").press("screen.run"))["standings"] != table


def test_no_two_bots_ever_share_a_sandbox_and_idle_ones_are_released():
    tab = settled(arena_of(writing(*[FIRST + f"# {n}" for n in range(4)])).press("screen.run"))
    sources = {}
    for request in tab.asked("AskSandbox"):
        source = json.loads(request.text).get("files", {}).get("bot.py")
        sources.setdefault(request.number, set()).add(source)
    assert {len(each - {None}) for each in sources.values()} == {1} and len(tab.sandboxes) == 3
    tab.visit("play").browser.wait(70)
    assert not tab.sandboxes


def test_a_pairs_games_open_in_review_and_all_are_exported():
    tab = settled(arena_of(writing(PRINTS), "4").press("screen.run"))
    assert tab["arena-state"]["output"].count("A:\n  a b c") > 8
    settled(tab.press("screen.pair", tab["standings"]["rows"][0]["cells"][1]["value"]))
    assert len(tab["bouts"]["rows"]) == 4 and tab["bouts"]["title"].endswith("against Unbeatable")
    lines = settled(tab.press("screen.export")).asked("Download")[0].text.splitlines()
    assert (lines[0], len(lines)) == ("x,o,result,moves,forfeit,cause", 13)
    assert tab.press("screen.review", tab["bouts"]["rows"][0]["number"]).app.board.summary()
    assert len(tab.press("back")["bouts"]["rows"]) == 4


def test_the_arena_plays_on_elsewhere_and_stop_keeps_the_games_so_far():
    tab = arena_of(writing(FIRST), "20").choose_game("4x4-line3").press("screen.run")
    tab.visit("play").browser.run(events=60)
    assert tab.visit("lab")["arena"]["button"] == "Stop"
    words = tab.press("screen.run")["arena-state"]["words"]
    assert words.startswith("Stopped after") and not words.startswith("Stopped after 0")
    assert settled(tab.reload())["arena-state"]["words"] == words


def results(tab):
    return settled(tab)["arena-state"]["words"], tab["standings"]


def stopped_partway(tab):
    tab.press("screen.run")
    while tab["arena-state"]["share"] == 0:
        tab.browser.run(events=1)
    return tab.press("screen.run")


def test_a_run_that_plays_no_game_leaves_the_results_alone():
    tab = arena_of(writing(FIRST)).press("screen.run")
    before = results(tab)
    assert results(tab.press("screen.run").press("screen.run")) == before
    assert results(tab.press("screen.run").reload()) == before and not tab["arena-state"]["other"]


def test_finished_results_outlast_any_number_of_stopped_runs():
    tab = arena_of(writing(FIRST)).press("screen.run")
    before = results(tab)
    for seed in "234":
        latest = results(stopped_partway(tab.press("screen.set", "seed", seed)))
    assert latest[0].startswith("Stopped") and tab["arena-state"]["other"] == "Earlier results"
    assert results(settled(tab.reload()).press("screen.other")) == before
    assert tab["arena-state"]["other"] == "Latest results"
    assert results(tab.press("screen.other")) == latest


def run_with(tab, seed, games="2"):
    return results(
        tab.press("screen.set", "seed", seed)
        .press("screen.set", "games", games)
        .press("screen.run")
    )


def all_results(tab):
    """From the one on show, round to the one before it."""
    found = [results(tab)]
    while tab["arena-state"]["other"] and results(tab.press("screen.other")) != found[0]:
        found.append(results(tab))
    return found


def test_a_third_run_names_what_it_drops_and_can_be_undone():
    tab = arena_of(writing(FIRST))
    first, second = run_with(tab, "1", "4"), run_with(tab, "2")
    assert (run_with(tab, "2"), tab.notice, all_results(tab)) == (second, "", [second, first])
    third = run_with(tab, "3")
    assert tab.notice.endswith("dropped to make room: Classic · seed 1 · 12 games played.")
    assert all_results(tab) == [third, second]
    assert all_results(tab.press("undo")) == [first, third, second]


def test_a_run_that_is_stopped_drops_no_finished_results():
    tab = arena_of(writing(FIRST))
    first, second = run_with(tab, "1"), run_with(tab, "2")
    stub = results(stopped_partway(tab.press("screen.set", "seed", "3")))
    assert (tab.notice, all_results(tab.reload())) == ("", [stub, second, first])


def test_results_are_dropped_only_where_the_player_can_see_it():
    tab = arena_of(writing(FIRST))
    first = run_with(tab, "1")
    run_with(tab, "2")
    assert (
        settled(tab.press("screen.set", "seed", "3").press("screen.run").visit("play")).notice == ""
    )
    assert "dropped" in tab.visit("lab").notice and results(tab.press("undo")) == first


def test_a_long_run_never_writes_over_what_another_tab_has_finished():
    tab = arena_of(writing(FIRST), "20")
    other = settled(tab.browser.open(tab.address))
    tab.press("screen.run")
    while tab["arena-state"]["share"] < 0.2:
        tab.browser.run(events=1)
    waiting, tab.browser.queue = tab.browser.queue, []
    short = run_with(other, "9")
    tab.browser.queue += waiting
    long = results(tab)
    assert (long[0], short[0]) == ("60 games played", "6 games played")
    assert results(other) == short and all_results(other.reload()) == [long, short]


def test_the_seed_is_taken_in_any_digits():
    tab = arena_of(writing()).press("screen.set", "seed", "٤٢")
    assert (tab["arena"]["seed"], tab.reload()["arena"]["seed"]) == ("٤٢", 42)


def test_a_bad_form_is_named():
    tab = arena_of(writing(), without=[f"level-{n}" for n in ("easy", "medium", "hard", "best")])
    assert "Tick from 2" in tab.press("screen.run").notice


@pytest.mark.parametrize("text", ["abc", "1.5", "", "1" + "0" * 9])
def test_a_bad_seed_stays_in_its_field_and_nothing_runs(text):
    tab = settled(arena_of(writing()).press("screen.set", "seed", text).press("screen.run"))
    assert "whole number" in tab.notice and "standings" not in tab.view.panels
    assert (tab["arena"]["seed"], tab["arena"]["is_seed_wrong"]) == (text, True)
    assert run_with(tab, "5")[0] == "6 games played"
