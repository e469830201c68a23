import pytest

from engine.app.address import parse_pairs
from engine.app.saves import Saves, Store
from engine.app.session import Session, opening_settings
from engine.rules import parse_cell

WIN, DRAW, LOSS = "a1 a2 b1 b2 c1", "b2 a1 c1 a3 a2 c2 b1 b3 c3", "a1 a2 b1 b2 c3 c2"


def visit(store, query=""):
    saves = Saves(store)
    return Session(opening_settings(parse_pairs(query), saves), saves)


def play(session, moves):
    """Plays both sides' moves, each by the route that it would really take."""
    effects = []
    for name in moves.split():
        cell = parse_cell(session.match.game, name)
        awaited = session.awaited_reply()
        effects += session.reply(awaited[1], cell) if awaited else session.place(cell)
    return effects


def finish(session, *games):
    for moves in games:
        play(session, moves)
        session.new_game()


def score(session):
    return session.scores.all_time(session.settings.slot)


@pytest.fixture
def store():
    return Store()


@pytest.fixture
def session(store):
    return visit(store)


def test_wins_and_draws_extend_a_streak_and_a_loss_ends_it(session):
    finish(session, WIN, DRAW)
    assert score(session) == {"won": 1, "drawn": 1, "lost": 0, "streak": 2, "best": 2}
    finish(session, LOSS)
    assert score(session) == {"won": 1, "drawn": 1, "lost": 1, "streak": 0, "best": 2}


@pytest.mark.parametrize(
    "leave",
    [
        Session.new_game,
        Session.take_help,
        lambda session: session.change(session.settings.changed("level", "easy")),
        lambda session: session.change(session.settings.changed("side", "O")),
        lambda session: session.change(session.settings.changed("game", "4x4")),
    ],
)
@pytest.mark.parametrize(("moves", "streak"), [("", 1), ("b2", 0)])
def test_leaving_ends_a_streak_only_after_a_move(session, leave, moves, streak):
    finish(session, WIN)
    play(session, moves)
    leave(session)
    assert session.scores.all_time("classic/medium")["streak"] == streak


def test_the_computers_opening_is_not_the_players_move(store):
    session = visit(store, "?side=O")
    finish(session, LOSS, "b2")
    assert score(session)["streak"] == 1


def test_a_reload_resumes_the_game_and_its_stake(store, session):
    finish(session, WIN)
    play(session, "a1 a2 b1")
    reloaded = visit(store)
    assert reloaded.match.moves == (0, 3, 1)
    assert reloaded.awaited_reply() and reloaded.at_stake
    assert reloaded.scores.this_visit("classic/medium")["won"] == 0


def test_a_bookmark_sets_the_game_aside_but_changing_sides_ends_it(store, session):
    finish(session, WIN)
    play(session, "a1 a2")
    assert visit(store, "?game=5x5").match.moves == ()
    assert visit(store, "?game=classic").match.moves == (0, 3)
    assert score(visit(store, "?game=classic"))["streak"] == 1
    swapped = visit(store, "?side=O")
    assert (swapped.match.moves, score(swapped)["streak"]) == ((), 0)


def test_nothing_is_placed_while_the_computer_thinks(session):
    session.place(0)
    assert session.place(1) == [("say", "Wait for the computer's move.")]
    assert session.match.moves == (0,)


def test_an_old_reply_never_lands_even_on_the_same_position(session):
    session.place(0)
    _, old_match = session.awaited_reply()
    session.new_game()
    session.place(0)
    assert session.reply(old_match, 4) == []
    assert session.match.moves == (0,)


def test_a_taken_square_keeps_the_turn_and_says_why(session):
    play(session, "a1 b2")
    assert session.place(4) == [("notice", "That square is taken.")]
    assert session.match.turn == "X"


def test_practice_is_tallied_once_and_extends_no_streak(store, session):
    session.take_help()
    play(session, WIN)
    session.go_to(session.match.first(4))
    resumed = visit(store)
    play(resumed, "c1")
    assert resumed.practice
    assert score(resumed) == {"won": 1, "drawn": 0, "lost": 0, "streak": 0, "best": 0}


def test_two_tabs_count_both_games(store):
    first, second = visit(store), visit(store)
    finish(first, WIN)
    finish(second, DRAW)
    assert score(visit(store)) == {"won": 1, "drawn": 1, "lost": 0, "streak": 2, "best": 2}


def test_friends_have_a_tally_by_side_and_no_streak(store):
    session = visit(store, "?opponent=friend&side=O")
    effects = play(session, WIN)
    assert ("say", "X played row 1, column 3. X wins!") in effects
    assert score(session) == {"won": 1, "drawn": 0, "lost": 0, "streak": 0, "best": 0}
