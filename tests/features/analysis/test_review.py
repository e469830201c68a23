"""A review: its turning point, scorecard, variations and names."""

import json
from fractions import Fraction
from types import SimpleNamespace

import pytest

from engine.app.board.links import link_to
from engine.app.board.values import Value
from engine.chance import Chance
from engine.features.analysis.comment import comment_on
from engine.features.analysis.judgement import Judgement, with_hindsight
from engine.features.analysis.report import Report
from engine.features.coach.evaluation import Evaluation
from engine.features.play.opponents import level_title
from engine.players.levels import NAMED_LEVELS
from engine.rules import format_moves, game_from_key, parse_cell
from engine.rules.match import Match
from tests.support.coach import board_of, match_of, merit, true_values
from tests.support.friends import Player, play_by_link
from tests.support.headless import Browser, with_streak
from tests.support.searching import random_game

LOST = "a1 b2 c3 c1 b1 a3"  # X had to block at move 5


def reviewing(moves, query=""):
    return Browser().open("?" + query).play(moves).press("coach.review")


def sides(tab, key):
    return [side[key] for side in tab["scorecard"]["sides"]]


def marks(tab):
    return {mark["step"]: mark["grade"] for mark in tab["scorecard"]["graph"]["marks"]}


def lost_and_at_stake(values, cell):
    """As docs/coach.md has it, from the separate search."""
    best = max(values.values(), key=merit)
    lost = best[0] - values[cell][0]
    if best == (1, 1) and values[cell] != best:
        lost = max(lost, Fraction(1, 5))
    return lost, max(lost, min(best[0] - min(values.values())[0], 1))


@pytest.mark.parametrize("key", ["classic", "classic-misere"])
def test_the_turning_point_the_marks_and_accuracy_agree_with_a_separate_search(key):
    game, chance, tab = game_from_key(key), Chance(1), Browser().open()
    for _ in range(150):
        match, changes, truth, sums = Match(game), [], None, {"X": [], "O": []}
        while not match.result:
            values, mover = true_values(board_of(match), game.misere), match.turn
            match = match.played(chance.choice(sorted(values)))
            sums[mover].append(lost_and_at_stake(values, match.moves[-1]))
            if values[match.moves[-1]][0] < max(values.values())[0]:
                changes, truth = [*changes, len(match.moves)], values
        tab.go(link_to(match)).press("coach.review")
        assert [step for step, grade in marks(tab).items() if grade == "mistake"] == changes
        assert len(tab.match.moves) == (changes or [len(match.moves)])[-1]
        if changes:
            (better,) = tab.marked("data-hint")
            assert merit(truth[parse_cell(game, better)]) == max(map(merit, truth.values()))
        for side, shown in zip("XO", tab["scorecard"]["sides"], strict=True):
            lost, at_stake = map(sum, zip(*sums[side], strict=True))
            accuracy = 100 - 100 * lost / at_stake if lost else 100
            assert abs(int(shown["accuracy"][:-1]) - accuracy) <= 0.5
            count = len([step for step in changes if "OX"[step % 2] == side])
            assert shown["counts"][0]["text"].startswith(f"{count} mistake")


@pytest.mark.parametrize(
    ("query", "moves", "accuracies"),
    [
        ("", "b2 a1 c3 c1 b1 b3 a2 c2 a3", ["100%", "100%"]),
        # O has one choice and fails it. Blocking, and playing on when all is lost, add nothing.
        ("", "b2 b1 a1 c3 a3 a2 c1", ["100%", "0%"]),
        ("", LOST, ["0%", "67%"]),
        # A winner has always done something right.
        ("game=vanishing", "c1 a2 a3 b2 a1 c2", ["0%", "67%"]),
        ("game=4x4&line=3&opponent=friend", "b2 c2 b3 b1 b4", ["100%", "–"]),
    ],
)
def test_accuracy_is_earned_only_where_there_was_something_to_lose(query, moves, accuracies):
    tab = reviewing(moves, query)
    tab.searches()
    assert sides(tab, "accuracy") == accuracies


def guesses(*scores):
    return [Value(cell, "draw", False, None, score) for cell, score in enumerate(scores)]


def test_an_estimate_costs_what_it_falls_by_unless_that_is_noise_or_a_draw_is_proven():
    values = [*guesses(0.25, 0.22, 0.15, 0.04, -0.25), Value(5, "loss", True, 2, -1)]
    judged = [Judgement(values, cell) for cell in range(6)]
    assert [each.grade for each in judged] == ["best", "good", "good", "slip", "mistake", "mistake"]
    assert [each.cost for each in judged] == pytest.approx([0, 0, 0.1, 0.21, 0.5, 1.25])
    assert [each.stake() for each in judged] == pytest.approx([1] * 5 + [1.25])
    assert Judgement([*guesses(0.25), Value(1, "draw", True, 9, 0)], 1).cost == 0


def test_a_review_opens_at_the_deciding_move_and_says_what_was_better():
    tab = reviewing(LOST)
    assert tab.moves == "a1 b2 c3 c1 b1" and "Move 5 changed the result." in tab.spoken[-1]
    assert "You (X), 0% accuracy, 1 mistake, 0 slips." in tab.spoken[-1]
    assert tab["analysis"]["comment"] == (
        "b1 turned a win into a loss. Better was ★\u00a0a3. "
        "It blocks O, and makes a fork: X can win at a2 or b3."
    )
    assert tab.marked("data-weak") == {"b1": "mistake"} and not tab.app.home.is_practice
    assert tab["scorecard"]["graph"]["curve"] == "M0 50L166 50L333 50L500 50L666 0L833 100L1000 100"


def test_steps_stop_at_both_ends_and_a_count_leads_round_its_moves():
    tab = reviewing(LOST).press("screen.step", "-1")
    assert (tab.moves, tab["analysis"]["comment"]) == ("", "Move 5 changed the result.")
    assert tab.press("screen.step", "99").moves == LOST
    assert tab.press("coach.undo").moves == LOST[:-3]
    tab = reviewing("b2 b1 b3 a1 a2 c1")
    steps = [len(tab.press("screen.next_mark", "X mistake").match.moves) for _ in range(3)]
    assert steps == [3, 5, 3]


def test_any_move_starts_a_variation_and_the_game_stays_as_it_was():
    tab = reviewing(LOST).press("screen.step", "2")
    card = tab["scorecard"]
    assert tab.play("c3")["analysis"]["lines"] == [] and tab["scorecard"] == card
    tab.play("b1 c1").reload()
    assert [move["is_aside"] for move in tab["analysis"]["moves"]] == [False] * 3 + [True] * 2
    assert (tab["scorecard"]["graph"], tab["analysis"]["step"]) == (card["graph"], 3)
    assert (tab["scorecard"]["way_back"], tab.view.status) == ("Back to the game", "O to play")
    assert tab.press("screen.promote").press("screen.line", "0").moves == "a1 b2 c3 c1"
    assert tab.press("screen.delete").press("screen.step", "last").moves == LOST
    assert tab.press("screen.line", "1").press("screen.scrub", "1").app.board.branch == 0
    assert tab.tally() == (0, 0, 1)


def test_a_move_after_the_last_of_an_unfinished_game_is_a_variation_too():
    tab = Browser().open("?screen=learn&view=review#moves=b2,a1").play("c3 c1").reload()
    assert tab.address.endswith("#moves=b2,a1&lines=2-c3-c1") and tab.moves == "b2 a1 c3 c1"
    assert (
        tab.press("screen.step", "back").press("screen.delete").answer()["analysis"]["lines"] == []
    )


def test_the_star_is_played_in_place_of_the_weak_move_unless_values_are_shown():
    assert reviewing(LOST).play("a3").moves == "a1 b2 c3 c1 a3"
    for tool in ("coach.values", "coach.hint"):
        tab = reviewing(LOST).press(tool)
        assert "★" not in tab["analysis"]["comment"] and tab.play("a3").moves == LOST


def test_a_comment_has_a_star_only_where_the_board_can_draw_one():
    """f7 wins its small board, whose one mark then covers f8 too."""
    moves = (
        "e7,d2,c5,g4,c1,g3,b7,e2,f6,h8,e5,f4,i1,i3,h7,d1,c2,i4,g1,c3,i8,h4,d3,c9,g9,a9,b9,d8,b6,d7,"
        "b1,e1,f1,h3,d9,a7,a1,e9,f9,h9,e8,e6,f7"
    )
    tab = Browser().open("?screen=learn&view=review&game=ultimate&step=43#moves=" + moves)
    review, game = tab.app.board, tab.match.game
    played = Value(parse_cell(game, "f7"), "loss", True, None, -1)
    for better, words in (("f8", "prefers f8."), ("b4", "prefers ★\u00a0b4.")):
        values = [Value(parse_cell(game, better), "draw", False, None, 0), played]
        review.report.judgements[43] = Judgement(values, played.cell)
        assert words in review.comment()


def test_a_forced_win_is_not_called_a_win_until_the_game_is_over():
    game, pieces = game_from_key("classic"), {"X": "X", "O": "O"}
    won, winning = match_of(game, "a1 a2 b1 b2 c1"), match_of(game, "b2 b1")
    assert Evaluation(won, []).label(pieces) == "X wins"
    for plies, label in ((5, "X wins in 5"), (None, "X can force a win")):
        assert Evaluation(winning, [Value(0, "win", True, plies, 1)]).label(pieces) == label


def test_the_graph_shows_a_proven_loss_even_if_the_next_search_found_no_proof():
    start = Match(game_from_key("ultimate"))
    after, loses = start.played(1), Value(1, "loss", True, None, -1)
    known = {start: Evaluation(start, [*guesses(0), loses]), after: Evaluation(after, guesses(0.1))}
    assert Report([start, after], SimpleNamespace(of=known.get), []).scores == {0: 0, 1: -1}


def test_playing_on_meets_the_same_opponent_and_counts_for_nothing():
    tab = reviewing(LOST, "level=easy").play("a3").press("screen.play_on")
    assert tab["matchup"]["title"] == "Classic · Easy"
    tab.play("a2 b3")
    assert (tab.match.result, tab["play"]["badge"], tab.tally()) == ("X", "Practice", (0, 0, 1))
    assert tab.press("coach.undo").moves == "a1 b2 c3 c1 a3 a2"


def test_nothing_is_told_of_the_position_of_a_game_that_counts():
    tab = with_streak(2).open().play("b2 c2")  # which is the same, turned
    tab.go("?screen=learn&view=review&step=3#moves=b2,b1,b3,a1,a2,c1")
    assert "keeps quiet" in tab["analysis"]["comment"] and not tab.view.notes
    assert list(marks(tab)) == [5] and "?" not in tab["analysis"]["moves"][2]["text"]
    assert tab.press("screen.step", "2")["analysis"]["best"] == []
    assert 3 in marks(tab.visit("play").play("a1 c3 a3 a2 c1").visit("learn"))


def test_only_empty_squares_are_dashed_and_the_words_name_the_rest():
    tab = Browser().open("?screen=learn&view=review&step=5#moves=b2,b1,a1,c3,c1,a3,b3,a2,c2")
    assert tab.marked("data-about").keys() == {"a2"}
    assert "X can win at c1 or a2" in tab["analysis"]["comment"]
    for key in ("classic", "classic-misere", "vanishing"):
        game, dashed = game_from_key(key), 0
        for seed in range(12):
            tab.go(link_to(Match(game, random_game(game, seed)[:16]))).press("coach.review")
            for step in range(1, len(tab["analysis"]["moves"]) + 1):
                squares = tab.press("screen.step", step).marked("data-about")
                assert not any(tab.match.marks()[parse_cell(game, name)] for name in squares)
                dashed += len(squares)
        assert dashed


def assert_names_last(tab, names):
    address = tab.address
    assert sides(tab, "name") == sides(tab.reload(), "name") == names
    tab.press("screen.step", "1").place(tab.match.legal_moves()[-1])
    assert tab["analysis"]["lines"] and sides(tab.browser.open(tab.address), "name") == names
    assert sides(tab.visit("play").reload().back(), "name") == names
    assert "players" not in tab.press("sharing.share")["share"]["link"]
    assert sides(tab.go(address), "name") == names


def from_your_games(tab):
    tab.go("?screen=learn").browser.run()
    return tab.press("learn.review", "0")


@pytest.mark.parametrize(
    "query",
    [f"level={level}" for level in NAMED_LEVELS]
    + ["level=55&side=O", "level=matched&game=vanishing", "opponent=menace"],
)
def test_a_machine_keeps_its_name(query):
    tab = Browser().open("?" + query)
    tab.play_out()
    settings = tab.app.home.played_settings()
    name = level_title(settings, settings.level) if "level" in query else "Matchboxes"
    names = ["You", name] if settings.side == "X" else [name, "You"]
    assert_names_last(tab.press("coach.review"), names)
    assert_names_last(from_your_games(tab), names)


def test_a_character_keeps_its_name():
    tab = Browser().open("?screen=challenges&rung=chick")
    tab.play_out()
    assert_names_last(tab.press("coach.review"), ["You", "Pip"])
    assert_names_last(from_your_games(tab), ["You", "Pip"])


def test_two_players_keep_their_names_even_once_others_have_sat_down():
    tab = Browser({"players": {"first": "Ann", "second": "Bob"}}).open("?opponent=friend")
    assert_names_last(tab.play(LOST).press("coach.review"), ["Ann", "Bob"])
    tab.app.saves.put("players", {"first": "Cy", "second": "Di"})
    assert sides(tab.reload(), "name") == ["Ann", "Bob"]
    assert_names_last(from_your_games(tab), ["Ann", "Bob"])


@pytest.mark.parametrize("name", ["Bob", ""])
def test_a_friend_online_keeps_their_name_and_the_computer_stands_in_for_them(name):
    ann, bob = Player(1), Player(2)
    bob.app.saves.update("remote", {"name": name})
    play_by_link(ann, bob, LOST)
    assert_names_last(ann.press("coach.review"), ["You", name or "Friend online"])
    assert_names_last(from_your_games(ann), ["You", name or "Friend online"])
    assert ann.press("screen.play_on").app.board.settings.opponent.name == "computer"


def test_a_forfeit_before_the_first_move_is_explained():
    players = json.dumps(["Ann", "Bob", ["memory", "", 0, ""]]).encode().hex()
    tab = Browser().open("?screen=learn&view=review#moves=&players=" + players).reload()
    assert tab["analysis"]["comment"] == "Ann forfeited: it ran out of memory."
    assert sides(tab, "name") == ["Ann", "Bob"]


WAYS_TO_A_POSITION = {
    "the game": [],
    "a variation": [("screen.step", "2"), ("screen.place", 1)],
    "setting up": [("analysis.set_up",), ("screen.place", 7)],
    "a set-up position": [("analysis.set_up",), ("screen.analyse",)],
}


@pytest.mark.parametrize("steps", WAYS_TO_A_POSITION.values(), ids=WAYS_TO_A_POSITION)
@pytest.mark.parametrize("query", ["", "misere=1"])
def test_a_position_leads_to_watching_its_search_and_back(steps, query):
    tab = Browser().open(f"?screen=learn&view=review&step=4&{query}#moves=a1,b2,c3,c1,b1,a3")
    for step in steps:
        tab.press(*step)
    assert (tab.view.panels.get("analysis") or tab["setting-up"])["can_watch"]
    match, address = tab.match, tab.address
    for leave in (lambda: tab.press("back"), lambda: tab.reload().back()):
        tab.press("thinking.watch").browser.run()
        assert tab.app.screen.match.key == match.key and tab["watch"]["last"]
        assert (leave().match.key, tab.address) == (match.key, address)


def test_a_finished_game_or_a_big_one_has_no_search_to_watch():
    assert not reviewing(LOST).press("screen.step", "last")["analysis"]["can_watch"]
    assert not Browser().open("?screen=learn&view=analysis&game=vanishing")["analysis"]["can_watch"]


def test_games_without_a_mistake_say_so():
    assert "neither side" in reviewing("b2 a1 c3 c1 b1 b3 a2 c2 a3").app.board.summary()
    tab = reviewing("b2 c2 b3 b1 b4", "game=4x4&line=3")
    tab.searches()
    assert tab.app.board.summary().endswith("X could force a win from the start.")


def test_the_graph_of_a_big_game_fills_in_from_the_move_on_show_and_is_kept():
    tab = reviewing("b3 a1 c3 e5 d3 a3 e3", "game=5x5&opponent=friend").press("screen.step", "3")
    assert len(tab.asked("AskWorker")[-1].arguments["moves"]) == 3
    assert (tab["scorecard"]["note"], sides(tab, "accuracy")) == ("Analysing: 0 of 7", ["…", "…"])
    tab.browser.run(lambda: tab["scorecard"]["graph"]["curve"].count("L") == 3)
    assert tab["scorecard"]["note"].startswith("Analysing") and tab.searches()
    assert tab.moves == "b3 a1 c3" and tab["scorecard"]["graph"]["curve"].count("L") == 7
    assert tab.app.board.report.turning_point() == 2  # a corner is too far away to defend from
    assert tab.visit("play").back().searches() == 0


def test_an_analysis_that_fails_can_be_tried_again():
    tab = reviewing("b2 c2 b3 b1 b4", "game=4x4&line=3")
    tab.stillborn = 1
    assert tab.searches() == 0 and "stalled" in tab.view.panels
    assert tab.press("analysis.retry").searches() == 5


def test_a_proof_about_the_next_move_replaces_an_estimate():
    guessed = guesses(0.2, 0.1)
    unsure = [Value(1, "draw", True, 2, 0), Value(2, "draw", False, None, -0.1)]
    assert with_hindsight(guessed, 0, unsure) is guessed
    refuted = Judgement(with_hindsight(guessed, 0, [Value(2, "win", True, 3, 1)]), 0)
    assert (refuted.played.words(), refuted.best.cell) == ("loss in 4 moves", 1)
    assert comment_on(match_of(game_from_key("5x5"), ""), refuted, {"X": "X", "O": "O"}) == (
        "a1 leaves O a forced win. The search prefers b1."
    )


def test_no_move_of_ultimate_is_marked_on_one_short_search():
    game = game_from_key("ultimate")
    moves = random_game(game, 2)
    tab = reviewing(format_moves(game, moves, " "), "game=ultimate")
    assert len(moves) < tab.searches() < 1.5 * len(moves)
    asked = [
        (len(r.arguments["moves"]) + 1, r.arguments["seconds"]) for r in tab.asked("AskWorker")
    ]
    judgements, marked = tab.app.board.report.judgements, marks(tab)
    assert len(judgements) == len(moves) and marked
    for step, judgement in judgements.items():
        assert bool(tab.press("screen.step", step).marked("data-hint")) == (step in marked)
        assert step not in marked or judgement.exact or (step, 1) in asked
    assert tab.searches() == 0  # so stepping through it changes no verdict
