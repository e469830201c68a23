"""The rating on Learn: its tiles, and the screen of its history."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.saves import ratings
from engine.features.learn.rating_chart import Chart
from engine.players.levels import RATED_GAMES
from engine.rules import game_from_key
from tests.support.headless import Browser

KEY = RATED_GAMES[-1]
GAME, ADDRESS = game_from_key(KEY), "?screen=learn&view=rating&of=" + KEY
A_DAY = 24 * 60


def rate(tab, scores):
    """One game a day."""
    for day, score in enumerate(scores):
        ratings.rate_game(tab.app.saves, GAME, str(day), 1300, score, 30_000_000 + day * A_DAY)
    return tab.catch_up()


def tile(tab):
    return next(each for each in tab["learn"]["ratings"] if each["key"] == KEY)


def points(path):
    return [(float(x), float(y)) for x, y in re.findall(r"([\d.]+) ([\d.]+)", path)]


def test_with_no_rating_it_shows_what_is_to_come_and_offers_a_first_game():
    tab = Browser().open("?screen=learn&opponent=friend")
    assert [each["key"] for each in tab["learn"]["ratings"]] == list(RATED_GAMES)
    assert tile(tab)["value"] == "Not rated yet" and tile(tab)["curve"]
    assert tab.press("learn.rating", KEY).address == ADDRESS
    assert tab["rating"]["is_empty"] and "rating-history" not in tab.view.panels
    assert tab.press("screen.play")["matchup"]["title"] == GAME.title() + " · Matched"
    assert tab.screen == "play" and "level=matched" in tab.address
    assert tab.back().address == ADDRESS and tab["rating"]["is_empty"]


@pytest.mark.parametrize("count", [1, 2, 10, 500])
def test_the_chart_and_its_words_agree_with_the_saved_rating(count):
    tab = rate(Browser().open("?screen=learn"), ([1, 0, 1, 0.5] * count)[:count])
    rating = ratings.rating_in(tab.app.saves, GAME)
    values, dates = [value for _, value in rating.history], tab.date_words
    assert tile(tab)["value"] == rating.text()
    assert tile(tab)["curve"] == Chart(values[-40:] if count > 1 else [1200, *values]).curve()
    assert ("provisional" in tile(tab)["speech"]) == rating.is_provisional

    history = tab.go(ADDRESS).reload()["rating-history"]
    assert (history["value"], history["is_provisional"]) == (rating.text(), rating.is_provisional)
    assert history["peak_label"] == f"Peak {max(values)}"
    assert history["speech"].endswith(f"peaked at {max(values)} and is now {rating.value}.")
    assert history["dates"][-1]["text"] == dates(rating.history[-1][0])
    drawn = points(history["curve"])
    assert len(drawn) == max(count, 2) if count < 80 else len(drawn) < 170
    assert history["peak"]["y"] == min(y for _, y in drawn) or count == 1
    assert tab["rating-reading"]["text"].startswith(f"{count} rated game")
    reading = tab.press("screen.scrub", "1")["rating-reading"]["text"]
    assert reading == f"Game 1, {dates(30_000_000)}: {values[0]}"

    shown = [row["rating"] for row in tab["rating-table"]["rows"]]
    assert shown == values[::-1][:20] and tab["rating-table"]["has_more"] == (count > 20)


def test_the_table_goes_back_to_the_oldest_game_that_is_kept(monkeypatch):
    monkeypatch.setattr(ratings, "MAX_HISTORY", 25)
    tab = rate(Browser().open(ADDRESS), [1, 0] * 15).press("screen.more")
    rows = tab["rating-table"]["rows"]
    assert [row["number"] for row in rows] == list(range(30, 5, -1))
    assert tab.asked("Focus")[-1].target == rows[20]["id"] and not tab["rating-table"]["has_more"]
    assert rows[0]["change"] == f"−{rows[1]['rating'] - rows[0]['rating']}"


def test_it_follows_another_tab_and_an_unknown_game_gives_way_to_one_that_is_rated():
    tab = Browser().open(ADDRESS)
    rate(tab.browser.open(), [0])
    assert tab.catch_up()["rating-history"]["outcome"] == "loss"
    assert tab.go("?screen=learn&view=rating&of=classic").address == ADDRESS
    assert tab.press("screen.pick", "rated-game", RATED_GAMES[0])["rating"]["is_empty"]
    assert tab.address.endswith("&of=" + RATED_GAMES[0])


def test_a_rating_whose_history_is_damaged_is_still_shown():
    tab = rate(Browser().open(ADDRESS), [1, 1])
    value = tab["rating-history"]["value"]
    tab.app.saves.update(ratings.PREFIX + KEY, {"history": "x y"})
    assert tab.reload()["rating-history"]["value"] == value


@given(st.lists(st.integers(-500, 3000), min_size=2, max_size=300))
def test_the_curve_keeps_its_ends_and_extremes_within_the_chart(values):
    chart = Chart(values)
    drawn, lines = points(chart.curve()), chart.lines()
    assert (drawn[0][0], drawn[-1][0]) == (0, 100) and drawn == sorted(drawn)
    for extreme in (min(values), max(values)):
        height = chart.place(values.index(extreme))["y"]
        assert 0 < height < 100 and height in [y for _, y in drawn]
    assert (lines[0]["y"], lines[-1]["y"]) == (0, 100) and len(lines) <= 6
