"""The player's past games: keeping, listing, exporting, and what to work on."""

import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.saves import history
from engine.app.saves.items import DAMAGED
from engine.features.learn.weakness import fault_of
from engine.features.lessons.scripts import SCRIPTS
from engine.rules import game_from_key, parse_cell
from tests.support.coach import match_of
from tests.support.friends import Player, play_by_link
from tests.support.headless import Browser

WON, LOST = "a1 a2 b1 b2 c1", "a1 b2 c3 c1 b1 a3"
SOUND = {"slot": "classic/easy", "moves": "a1,a2,b1,b2,c1", "side": "X", "result": "X", "at": 9}
MISSED_FORK = "b2 b1 a1 c3 c1 a3 b3 a2 c2"
FIXTURE = Path(__file__).parents[2] / "fixtures" / "history-1.json"


def settled(tab):
    tab.browser.run()
    return tab


def listed(tab, query=""):
    return settled(tab.go("?screen=learn&view=games" + query))


def rows(tab):
    return [(row["title"], row["verdict"]) for row in listed(tab)["past-games"]["rows"]]


def exported(tab, kind):
    return settled(tab.press("screen.export", kind)).asked("Download")[-1].text


def with_games(count, browser=None, slot="classic/easy"):
    tab = (browser or Browser()).open("?opponent=friend")
    for n in range(count):
        tab.browser.now += 60
        history.record(tab.app, slot, match_of(tab.match.game, WON), "XO"[n % 2], "X")
        if tab.app._effects:
            settled(tab.catch_up())
    return tab


def summary(tab, query=""):
    return listed(tab, query)["past-games"]["summary"]


def pages_in_saves(browser):
    return [key for key in browser.store.texts if "/history/" in key]


def test_every_kind_of_game_is_kept_once_and_nothing_else_is():
    ann = Player(1).press("friends.set", "name", "Ann")
    bob = Player(2).press("friends.set", "name", "Bob")
    play_by_link(ann, bob, LOST)
    tab = ann.browser.open("?level=easy&opponent=computer").play(WON)
    tab.press("coach.undo").play("c1").go("#moves=a1,a2,b1,b2").play("c1")
    tab.go("?opponent=friend").press("screen.name", "Zoë", "").play(LOST)
    tab.press("ladder.play", "chick").play_out()
    assert rows(tab.reload())[1:] == [
        ("Classic · Player 2 beat Zoë", "O won"),
        ("Classic · Easy", "Won"),
        ("Classic · Bob", "Lost"),
    ]
    assert tab["past-games"]["rows"][2]["details"] == "15/1/2027 · 5 moves"
    assert len(listed(tab, "&against=ladder")["past-games"]["rows"]) == 1


def test_a_game_opens_in_review_and_the_way_back_leads_to_the_list():
    tab = listed(Browser().open("?level=hard").play(LOST).new_game().play(WON), "&ended=lost")
    assert tab.press("learn.review", "0").app.board.summary() == "Move 5 changed the result."
    assert tab["navigation"]["way_back"] == "Back to Your games"
    assert tab.press("back")["past-games"]["summary"] == "1 game: 0 won, 0 drawn, 1 lost"
    assert tab.asked("Focus")[-1].target == "past-game-0"
    tab.press("learn.review", "0").press("screen.step", "back").press("screen.play_on")
    assert tab["matchup"]["title"] == "Classic · Hard"


def test_every_game_is_kept_and_shown_a_few_at_a_time():
    tab = with_games(611)
    assert summary(tab) == "611 games: 306 won, 0 drawn, 305 lost"
    assert len(settled(tab.press("screen.more"))["past-games"]["rows"]) == 40
    assert len(pages_in_saves(tab.browser)) == 1
    times = [row["date"] for row in csv.DictReader(io.StringIO(exported(tab, "csv")))]
    assert len(times) == 611 and times == sorted(set(times), reverse=True)
    assert summary(tab, "&of=4x4") == "No game fits those choices."


def test_the_browsers_back_finds_the_list_as_it_was_left():
    tab = settled(listed(with_games(50)).press("screen.more")).press("learn.review", "35").back()
    assert len(tab["past-games"]["rows"]) == 40 and tab.asked("Focus")[-1].target == "past-game-35"


def test_the_first_page_reads_no_more_of_a_long_history_than_it_shows():
    def records_read(tab, query):
        tab.effects.clear()
        rows = listed(tab, query)["past-games"]["rows"]
        return len(rows), sum(len(request.names) for request in tab.asked("ReadRecords"))

    tab = with_games(1000, with_games(3, slot="classic/evolving").browser)
    assert records_read(tab, "") == (20, 2)
    assert records_read(tab, "&of=4x4") == (0, 1)
    assert records_read(tab, "&against=evolving")[0] == 3
    assert not tab["past-games"]["has_more"]


def test_the_500_games_of_an_earlier_release_move_to_the_database_whole():
    pages = {f"history/{n}": {"games": [SOUND | {"at": n}] * 20} for n in range(4, 30)}
    tab = Browser({"history": {"page": 29}, **pages}).open()
    assert summary(tab).startswith("520 games")
    settled(tab.visit("play").play(LOST))
    assert (summary(tab)[:9], len(pages_in_saves(tab.browser))) == ("521 games", 1)


def test_a_page_that_was_moved_but_not_removed_counts_once():
    browser = with_games(20).browser
    first_page = {key: browser.store.texts[key] for key in pages_in_saves(browser)}
    with_games(1, browser).close()
    browser.store.texts.update(first_page)  # as if the tab had been killed just then
    assert summary(browser.open()).startswith("21 games")
    assert summary(with_games(1, browser)).startswith("22 games")
    assert len(pages_in_saves(browser)) == 1


def test_two_tabs_that_move_one_page_at_once_store_it_once():
    browser = with_games(20).browser
    tabs = [browser.open("?opponent=friend"), browser.open("?opponent=friend&misere=1")]
    for tab in tabs:
        tab.play(WON)
    assert summary(tabs[0]) == "22 games" and sorted(browser.records) == ["history", "history/0"]


@pytest.mark.parametrize("refuses", [("write",), ("read", "write")])
def test_games_wait_in_the_saves_while_the_database_refuses_them(refuses):
    browser = with_games(25).browser
    browser.refuses = refuses
    tab = listed(with_games(40, browser))
    assert ("could not be read" in tab["past-games"]["problem"]) == ("read" in refuses)
    browser.refuses = ()
    assert summary(with_games(1, browser)).startswith("66 games")
    assert len(pages_in_saves(browser)) == 1


@pytest.mark.parametrize("index", [None, "{", b"", '{"version":1,"pages":-1}'])
def test_a_damaged_index_is_made_again_and_no_page_is_written_over(index):
    browser = with_games(50).browser
    del browser.records["history"]
    browser.records.update({} if index is None else {"history": index})
    assert summary(browser.open()).startswith("50 games")
    assert summary(with_games(20, browser)).startswith("70 games")


def test_an_archive_from_a_newer_version_is_left_untouched():
    browser = Browser()
    browser.records["history"] = '{"version":2}'
    assert summary(with_games(45, browser)).startswith("45 games")
    assert browser.records == {"history": '{"version":2}'}


def test_a_full_history_adds_nothing_to_the_start_or_to_a_move():
    def traffic(count):
        browser = with_games(count).browser
        browser.store.traffic = 0
        tab = browser.open().play(WON[:-3])
        before = browser.store.traffic
        return before, tab.play("c1").browser.store.traffic - before

    (few, few_to_end), (many, many_to_end) = traffic(10), traffic(510)
    assert few == many and many_to_end < 1.1 * few_to_end


def test_another_tabs_game_appears_and_all_can_be_deleted():
    tab = listed(Browser().open())
    assert tab["past-games"]["summary"] == "No games yet."
    other = tab.browser.open("?level=easy").play(WON)
    assert len(settled(tab)["past-games"]["rows"]) == 1
    assert settled(tab.press("screen.forget").answer()).reload().browser.run() is None
    assert (rows(tab), other.tally()) == ([], (1, 0, 0))
    tab = settled(listed(with_games(50)).press("screen.forget").answer())
    assert (tab["past-games"]["summary"], tab.browser.records) == ("No games yet.", {})


def test_games_travel_in_the_backup():
    tab = settled(with_games(530).press("backup.export"))
    other = settled(Browser().open().press("backup.import", tab.asked("Download")[0].text.encode()))
    assert "530 games to review" in other.question.text
    assert listed(settled(other.answer()))["past-games"]["summary"].startswith("530 games")


def test_each_entry_of_the_text_opens_as_its_game():
    tab = listed(Browser().open("?game=4x4&line=3").play(WON).choose("game", "classic").play(LOST))
    newer, older = exported(tab, "txt").strip().split("\n\n")
    assert newer.splitlines()[:3] == [
        "2027-01-15 08:00 · Classic · Lost",
        "X: You, O: Medium",
        "1. a1 2. b2 3. c3 4. c1 5. b1 6. a3",
    ]
    assert tab.press("learn.open", older, "classic").match.key[0] == "4x4-line3"


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *[(name, name) for name in ("Zoë", 'Ann "A", B', "李", "Player 1")],
        *[
            (name, "'" + name)
            for name in ("=1+1", "+1", "-A1", "@x", "＝1", "007", "TRUE", "May 1")
        ],
        ("a;=1+1", "a;'=1+1"),
    ],
)
def test_names_stay_text_in_a_spreadsheet(name, cell):
    tab = listed(Browser().open("?opponent=friend").press("screen.name", name, "B").play(WON))
    (row,) = csv.DictReader(io.StringIO(exported(tab, "csv")))
    assert (row["x"], row["o"], row["result"], row["moves"]) == (cell, "B", "X", WON)


@pytest.mark.parametrize(
    ("key", "moves", "pack"),
    [
        ("classic", "a1 a2 b1 b2 c3", "win"),
        ("classic", "a1 a2 b1 c3", "block"),
        ("classic", "b2 b1 a1 c3 c1", "fork"),
        ("classic", "a1 b2 c3 c1", "stop-fork"),
        ("classic", "b2 b1", "only-move"),
        ("classic", "a1 b2 c3 c1 a3 a2", ""),  # a fork cannot be blocked
        ("classic", "b2 a1", ""),
        ("classic-misere", "a1", "misere"),
        ("5x5-misere", "a1 a2 b1 b2 c1 c2 d1", "misere"),
        ("5x5", "a1 a2 b1 b2 c1 e5", "block"),
        ("5x5", "b3 a1 c3 e5 a5", "5x5"),
        ("vanishing", "a1 b2 b1 c3", "block"),
    ],
)
def test_a_missed_tactic_names_its_pack(key, moves, pack):
    game, (*before, last) = game_from_key(key), moves.split()
    assert fault_of(game, match_of(game, " ".join(before)).position, parse_cell(game, last)) == pack


def test_the_commonest_fault_of_the_last_20_games_leads_to_its_puzzles():
    tab = Browser().open("?level=easy")
    for moves in [LOST] * 5 + [MISSED_FORK] * 3 + [WON] * 16:
        tab.play(moves).new_game()
    advice = settled(tab.visit("learn"))["advice"]
    assert (advice["source"], advice["text"]) == ("From your last 20 games", "You missed 3 forks.")
    assert tab.press("puzzles.pack", advice["pack"])["navigation"]["heading"] == "Fork"
    assert tab.press("back").screen == "learn"


def test_games_between_two_players_give_no_advice_and_a_game_in_play_is_offered():
    tab = Browser().open("?opponent=friend").play(LOST).choose("opponent", "computer").play("b2")
    assert "advice" not in settled(tab.visit("learn")).view.panels
    assert tab["under-way"]["details"].endswith("A review counts as help")


def test_the_last_game_of_a_version_without_a_history_is_listed():
    last = {"slot": "classic/hard", "moves": LOST.replace(" ", ","), "side": "X"}
    assert rows(Browser({"last-game": last}).open()) == [("Classic · Hard", "Lost")]


def test_the_stored_form_opens():
    browser = Browser()
    browser.store.texts.update(json.loads(FIXTURE.read_bytes()))
    tab = browser.open("?game=ultimate")
    assert "offer" not in tab.view.panels
    assert rows(tab) == [
        ("Classic · Pip", "Won"),
        ("Reverse · Friend online", "Lost"),
        ("4×4, three in a row · Zoë beat Player 2", "X won"),
        ("Classic · Hard", "Lost"),
    ]
    assert tab["play"]["storage_problem"] == ""


ANYTHING = st.none() | st.booleans() | st.integers() | st.text(max_size=4) | st.lists(st.integers())


@given(
    st.dictionaries(st.sampled_from([*SOUND, "names", "rung", "practice", "rival"]), ANYTHING),
    ANYTHING,
)
def test_a_damaged_game_never_hides_the_others(damage, page):
    games = {"games": [SOUND, SOUND | damage, page]}
    tab = Browser({"history": {"page": str(page)}, "history/3": games}).open().play(LOST)
    shown = rows(tab)
    assert shown[0] == ("Classic · Medium", "Lost") and shown[-1] == ("Classic · Easy", "Won")
    assert len(shown) == 3 or tab["play"]["storage_problem"] == DAMAGED
    assert exported(tab, "csv") and tab.press("learn.review", "1").screen == "learn"


def test_learn_opens_on_the_last_game_or_on_an_example_of_one():
    tab = settled(Browser().open("?level=easy").visit("learn"))
    assert tab["learn"]["has_no_game"] and tab["last-game"]["picture"]["x_path"]
    settled(tab.visit("play").play(WON).new_game().play(LOST).visit("learn"))
    last = tab["last-game"]
    assert (last["title"], last["verdict"], last["is_empty"]) == ("Classic · Easy", "Lost", False)
    assert last["picture"] == listed(tab)["past-games"]["rows"][0]["picture"]
    review = settled(tab.visit("learn")).press("learn.review", "0")
    assert "#moves=" + LOST.replace(" ", ",") in review.address


def test_every_guided_game_has_a_tile_and_the_rules_have_an_address():
    tab = Browser().open("?screen=learn")
    assert [tile["name"] for tile in tab["learn"]["lessons"]] == list(SCRIPTS)
    rules = tab.press("learn.rules").reload()["how-to-play"]["games"]
    assert tab.address == "?screen=learn&view=rules" and len(rules) > 3
    assert all(each["picture"]["x_path"] and each["text"] for each in rules)


def test_moves_are_opened_in_plays_game_until_another_is_chosen():
    tab = Browser().open("?screen=learn&game=ultimate")
    assert tab["learn"]["game_key"] == "ultimate"
    assert tab.choose_game("4x4-line3", "learn.choose_game")["learn"]["game_key"] == "4x4-line3"
    assert tab.visit("play").match.game.key == "ultimate"
    assert tab.choose("game", "vanishing").visit("learn")["learn"]["game_key"] == "vanishing"


def test_a_game_against_matched_has_its_rating_and_a_filter_and_is_exported_and_read_back():
    tab = Browser().open("?game=vanishing&level=easy").play(WON).choose("level", "matched")
    while not tab.match.result:
        settled(tab.place(min(tab.match.legal_moves())))
    moves, name = tab.moves, f"Matched {tab.app.home.rival_rating}"
    assert [title for title, _verdict in rows(tab)] == ["Vanishing · " + name, "Vanishing · Easy"]
    assert summary(tab, "&against=computer").startswith("2 games")
    assert summary(tab, "&against=matched").startswith("1 game:")
    (row,) = csv.DictReader(io.StringIO(exported(tab, "csv")))
    assert (row["opponent"], row["o"]) == ("computer", name)
    text = exported(tab, "txt")
    assert "X: You, O: " + name in text
    assert (
        tab.press("learn.open", text, "classic").app.board.whole_match.key
        == match_of(game_from_key("vanishing"), moves).key
    )
