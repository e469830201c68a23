"""The one rule for games and streaks."""

import pytest

from tests.support.headless import Browser, with_streak

WIN, DRAW, LOSS = "a1 a2 b1 b2 c1", "b2 a1 c1 a3 a2 c2 b1 b3 c3", "a1 a2 b1 b2 c3 c2"
SETTINGS = [("level", "easy"), ("game", "4x4"), ("misere", "1"), ("opponent", "friend")]
SETTINGS += [("opponent", "evolving"), ("opponent", "remote"), ("share", "40")]


def finish(tab, *games):
    for moves in games:
        tab.play(moves).new_game()
    return tab


def score(tab):
    return (*tab.tally(), tab.streak, tab["scores"]["best"])


@pytest.fixture
def browser():
    return with_streak(3)


@pytest.fixture
def tab(browser):
    return browser.open()


def test_wins_and_draws_extend_a_streak_and_a_loss_ends_it():
    tab = finish(Browser().open(), WIN, DRAW)
    assert score(tab) == (1, 1, 0, 2, 2)
    assert score(finish(tab, LOSS)) == (1, 1, 1, 0, 2)


@pytest.mark.parametrize("action", ["screen.new_game", "coach.values"])
@pytest.mark.parametrize(("moves", "streak"), [("", 1), ("b2 a1", 0)])
def test_new_game_and_help_end_a_streak_only_after_a_move(action, moves, streak):
    tab = with_streak(1, coach={"warned": True}).open().play(moves).press(action)
    assert (tab.streak, "ended your streak of 1" in tab.notice) == (streak, not streak)


def test_the_computers_opening_is_not_the_players_move():
    assert finish(Browser().open("?side=O"), LOSS, "b2").streak == 1


@pytest.mark.parametrize(("name", "value"), SETTINGS)
def test_a_change_of_settings_sets_the_game_aside(tab, name, value):
    address = tab.play("a1 a2").address
    assert tab.choose(name, value).moves == ""
    assert (tab.go(address).moves, tab.streak, tab.app.board.at_stake) == ("a1 a2", 3, True)


def test_a_change_of_side_applies_from_the_next_game(tab):
    tab.play("a1 a2").choose("side", "O")
    assert (tab.moves, tab.view.status, tab.streak) == ("a1 a2", "Your turn", 3)
    assert tab.sheet["side_note"] == "You will go second from the next game."
    assert tab.reload().play("b1 b2 c1").view.status == "You win!"
    assert tab.new_game().view.status == "Computer is thinking…"
    assert (score(tab), tab.sheet["side_note"]) == ((4, 0, 0, 4, 4), "")


def test_a_change_of_side_applies_at_once_before_the_player_has_moved(tab):
    assert tab.choose("side", "O").play("b2").reload().moves == "b2"
    assert (tab.choose("side", "X").moves, tab.view.status, tab.streak) == ("", "Your turn", 3)


def test_the_top_level_is_named_for_the_side_that_is_being_played():
    tab = Browser().open("?game=4x4&line=3&level=best").play("a1 d4").choose("side", "O")
    assert tab["matchup"]["title"].endswith("Expert")


def test_a_reload_resumes_the_game_and_its_stake(tab):
    finish(tab, WIN).play("a1 a2 b1").reload()
    assert (tab.moves, tab.app.board.machine_to_move, tab.app.board.at_stake) == (
        "a1 a2 b1",
        True,
        True,
    )
    assert tab.tally("visit") == (0, 0, 0)
    assert tab.play("b2 c1").reload().moves == ""


@pytest.mark.parametrize("way", ["open", "go"])
def test_back_or_a_bookmark_with_the_other_side_costs_nothing(tab, way):
    tab.play("a1 a2")
    assert getattr(tab, way)("?game=5x5").moves == ""
    assert (getattr(tab, way)("?side=O").moves, tab.streak) == ("a1 a2", 3)
    assert tab.play("b1 b2 c1").streak == 4


def test_a_shared_game_takes_the_change_of_level_and_the_waiting_game_is_untouched(tab):
    tab.play("a1 a2").go("?game=4x4#moves=b2,c3").choose("level", "easy")
    assert (tab.moves, tab["matchup"]["title"]) == ("b2 c3", "4×4 · Easy")
    assert (tab.press("back").moves, tab.streak) == ("a1 a2", 3)
    assert tab.go("?game=4x4#moves=b2").choose("game", "5x5").moves == ""
    assert (tab.go("?level=medium").moves, tab.streak) == ("a1 a2", 3)


def test_the_matchup_describes_the_game_on_the_board(browser):
    tab = browser.open("?game=4x4&line=3&misere=1#moves=a1,b2,d4")
    assert tab["matchup"]["rule"].startswith("Make three in a row and you lose.")
    assert tab["matchup"]["title"] == "4×4 reverse, three in a row · Medium"
    assert tab.press("back")["matchup"]["rule"].startswith("Get three in a row to win.")


def test_nothing_is_placed_while_the_computer_thinks(tab):
    assert tab.place("a1").place("b1").moves == "a1"
    assert tab.spoken[-1] == "Wait for the computer's move."


def test_an_old_reply_never_lands_even_on_the_same_position(browser, tab):
    tab.reduces_motion = False
    tab.place("a1")
    browser.wait(0.2)
    tab.new_game().answer().place("a1")
    browser.wait(0.2)
    assert tab.moves == "a1"
    browser.wait(5)
    assert len(tab.match.moves) == 2


def test_new_game_asks_when_a_hint_would():
    for streak, is_asked in ((2, False), (3, True)):
        tabs = [with_streak(streak).open().play("a1 a2") for _ in range(2)]
        questions = tabs[0].press("coach.hint").question, tabs[1].new_game().question
        assert [question is not None for question in questions] == [is_asked] * 2
    tab = tabs[1]
    assert tab.question.title == "End your streak of 3?"
    assert (tab.answer(False).moves, tab.streak) == ("a1 a2", 3)
    assert (tab.new_game().answer().moves, tab.streak) == ("", 0)


def test_a_game_that_ends_under_the_question_keeps_its_ending(tab):
    tab.play("a1 a2 b1 b2").new_game()
    tab.browser.open().play("c1").browser.run()
    assert (tab.answer().view.status, tab.streak) == ("You win!", 4)


@pytest.mark.parametrize(("address", "moves"), [("?side=X", "a1 a2"), ("?side=O", "a1 a2 b1")])
def test_otherwise_new_game_can_be_undone(address, moves):
    tab = with_streak(2).open(address).play(moves).new_game()
    tab.browser.wait(10)
    assert (tab.streak, tab.notice) == (0, "That ended your streak of 2.")
    assert (tab.press("undo").moves, tab.streak, tab.notice) == (moves, 2, "")
    assert (tab.reload().moves, tab.streak, tab.app.board.at_stake) == (moves, 2, True)


def test_the_offer_of_undo_lasts_until_the_player_moves_on():
    tab = with_streak(2).open().play("a1 a2").new_game().new_game().press("sharing.share")
    assert (tab.press("undo").moves, tab.streak) == ("a1 a2", 2)
    for move_on in (
        lambda: tab.place("c3"),
        lambda: tab.press("dismiss"),
        lambda: tab.visit("lab"),
    ):
        assert tab.await_reply().place(tab.match.legal_moves()[0]).new_game()["play"]["can_undo"]
        assert not move_on()["play"]["can_undo"]


def test_the_link_follows_the_moves_of_its_game_and_goes_with_it(tab):
    tab.open("?opponent=friend").play("a1 a2 b1 b2").press("sharing.share")
    assert tab.play("c1")["share"]["link"].endswith("a1,a2,b1,b2,c1")
    assert "share" not in tab.new_game().view.panels


def test_new_game_names_the_rated_loss_as_well_as_the_streak():
    tab = with_streak(3, "classic/evolving").open("?opponent=evolving").place("b2").await_reply()
    assert "loss for your rating" not in tab.press("coach.hint").question.text
    assert "loss for your rating" in tab.answer(False).new_game().question.text


def test_undoing_new_game_gives_back_the_rating_and_a_game_between_two():
    tab = Browser().open("?opponent=evolving")
    tab.browser.run()
    moves = tab.place("b2").await_reply().moves
    assert "your rating" in tab.new_game().notice and tab.app.saves.get("rating")
    assert (tab.press("undo").moves, tab.app.saves.get("rating")) == (moves, {})
    assert tab.choose("opponent", "friend").play("a1 c3").new_game().press("undo").moves == "a1 c3"
    assert tab.new_game().press("coach.undo").press("coach.undo").press("undo").moves == "a1 c3"


@pytest.mark.parametrize("hears", [True, False])
def test_the_offer_of_undo_ends_when_another_tab_plays_on(hears):
    tab = with_streak(2).open().play("a1 a2").new_game()
    tab.browser.open().play(LOSS)
    assert not hears or not tab.catch_up()["play"]["can_undo"]
    assert (tab.press("undo").moves, tab.streak) == ("", 0)


def test_a_taken_square_keeps_the_turn_and_says_why(tab):
    assert (tab.play("a1 b2 b2").notice, tab.match.turn) == ("That square is taken.", "X")


def test_practice_is_tallied_once_and_extends_no_streak():
    tab = Browser().open().press("coach.values").play(WIN).press("coach.undo").reload().play("c1")
    assert (tab["play"]["badge"], score(tab)) == ("Practice", (1, 0, 0, 0, 0))


def test_the_line_of_scores_says_only_what_there_is():
    def line():
        scores = tab["scores"]
        return scores["has_no_games"], scores["record"], scores["speech"]

    tab = Browser().open("?level=easy")
    assert line() == (True, "", "Score. No games yet. Streak 0.")
    tab.play("a1 a2 b1 b2 c1")
    assert line() == (False, "1–0–0", "Score. 1 won, 0 drawn, 0 lost. Streak 1.")
    tab.choose("opponent", "friend").press("screen.name", "Ann", "Bob").play("a1 a2 b1 b2 c1")
    assert line() == (False, "1–0–0", "Score. Ann 1, Bob 0, draws 0.")
    tab.new_game().press("screen.goal", "goal", "3").play("a1 a2 b1 b2 c1")
    assert line() == (False, "", "Score. First to 3. Ann against Bob: 0–1.")
    assert "score-sheet" in tab.press("scores.open").view.panels
    assert "score-sheet" not in tab.visit("learn").visit("play").view.panels


def test_two_players_have_a_tally_and_no_streak():
    tab = Browser().open("?opponent=friend&side=O").play(WIN)
    assert tab.spoken[-1] == "X played row 1, column 3. X made three in a row. X wins!"
    assert (score(tab), tab["scores"]["has_streak"]) == ((1, 0, 0, 0, 0), False)


def test_a_feature_that_cannot_be_downloaded_costs_nothing(browser, tab):
    browser.missing = {"training", "coach"}
    assert tab.play("a1 a2").choose("opponent", "evolving").moves == "a1 a2"
    assert "could not be downloaded" in tab.notice and "opponent=computer" in tab.address
    assert (tab.go("#moves=b2").address, tab.moves, tab.streak) == ("#moves=b2", "a1 a2", 3)
    browser.missing = set()
    assert tab.reload().moves == "b2"


@pytest.mark.parametrize("retry", [lambda tab: tab.press("screen.retry"), lambda tab: tab.place(0)])
def test_a_search_that_cannot_be_had_says_so_and_can_be_tried_again(browser, retry):
    browser.missing = {"search"}
    tab = browser.open("?game=4x4&level=best&side=O")
    browser.run()
    assert "could not run: it has not been" in tab.notice and "search-failed" in tab.view.panels
    assert tab.view.status == "Computer cannot move"
    browser.missing = set()
    assert len(retry(tab).await_reply().match.moves) == 1
    assert "search-failed" not in tab.view.panels


@pytest.mark.parametrize("hears", [True, False], ids=["heard", "unheard"])
class TestTwoTabs:
    """A tab that was frozen, or in the back-forward cache, has not heard what the other did."""

    @pytest.fixture
    def tabs(self, browser, tab):
        return tab.play("a1 a2 b1 b2"), browser.open()

    def test_new_game_in_one_after_a_win_in_the_other(self, tabs, hears):
        first, second = tabs
        first.play("c1")
        if hears:
            assert second.catch_up().view.status == "You win!"
        assert (second.new_game().notice, second.moves, second.streak) == ("", "", 4)

    def test_a_game_finished_in_both_counts_once(self, tabs, hears):
        first, second = tabs
        first.play("c1")
        (second.catch_up() if hears else second).play("c1")
        assert score(first.catch_up()) == score(second) == (4, 0, 0, 4, 4)
        assert score(second.press("coach.undo").play("c1")) == (4, 0, 0, 4, 4)

    def test_one_plays_x_and_the_other_o(self, browser, tab, hears):
        other = browser.open("?side=O").await_reply()
        tab.catch_up().play("a1 a2")
        if hears:
            browser.wait(10)
        assert (tab.reload().moves, tab.streak) == ("a1 a2", 3)
        assert (other.reload().moves, other.view.status) == ("a1 a2", "Your turn")
        tab.play("b1 b2 c1")
        browser.wait(10)
        assert (tab.view.status, tab.streak) == ("You win!", 4)

    def test_new_game_never_ends_a_game_that_the_tab_has_not_shown(self, browser, tab, hears):
        browser.open().play("a1 a2")
        if hears:
            assert tab.catch_up().new_game().answer().streak == 0
        else:
            assert (tab.new_game().moves, tab.streak) == ("a1 a2", 3)
            assert tab.notice == "This game has moved on in another tab."

    def test_games_in_each_both_count(self, hears):
        browser = Browser()
        first, second = browser.open(), browser.open()
        finish(first, WIN)
        finish(second.catch_up() if hears else second, DRAW)
        assert score(browser.open()) == (1, 1, 0, 2, 2)


def test_the_computer_moves_once_and_the_other_tab_takes_over_if_need_be(browser, tab):
    other = browser.open()
    tab.reduces_motion = False
    tab.place("b2")
    browser.wait(1)
    assert tab.moves == other.moves and len(tab.match.moves) == 2
    assert not other.spoken
    tab.place(tab.match.legal_moves()[0]).close()
    browser.wait(5)
    assert len(other.match.moves) == 4


def test_a_tab_that_only_watched_says_that_the_game_ended(browser, tab):
    watcher = browser.open()
    tab.play("a1 a2 b1 b2")
    assert watcher.catch_up().moves == tab.moves
    tab.play("c1")
    assert (watcher.catch_up().moves, watcher.notice) == ("", "That game ended in another tab.")


def test_a_game_is_announced_once_its_opponent_has_been_downloaded():
    browser = Browser({"games": {"classic/evolving": {"moves": "a1,b2", "side": "X"}}})
    assert browser.open().choose("opponent", "evolving").spoken == [
        "Resuming your game. Your turn."
    ]


def test_a_puzzle_shows_its_own_side_and_promises_no_change():
    for side in "XO":
        tab = Browser().open("?side=" + side).press("puzzles.daily")
        assert tab.sheet["plays_x"] == (tab.match.turn == "X")
        assert tab.sheet["side_note"] == ""
