"""Every puzzle of the packs, verified by searches that share nothing with the one that found it."""

import json
from datetime import timedelta
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.saves.items import DAMAGED
from engine.chance import Chance
from engine.features.puzzles.pack_screen import PackScreen
from engine.features.puzzles.packs import DATA_FILE, PACKS, REPLIES_FILE, all_puzzles
from engine.features.puzzles.solved import (
    ON_THE_DAY,
    WAYS,
    WRONG,
    Solutions,
    record_day,
    record_help,
    record_solved,
    record_stumble,
)
from engine.rules import cell_name, make_game
from tests.support.coach import board_of, completions, empties, mover, put, true_values
from tests.support.headless import Browser
from tests.support.puzzles import (
    accepted,
    check_forced_win,
    check_refutations,
    solve,
    stumble,
    turns_of,
)
from tools.tuning.find_puzzles import forced_win_puzzles
from tools.tuning.puzzles import SEED, row, small_packs
from tools.tuning.puzzles import replies as replies_to

ALL = all_puzzles()
PUZZLES = json.loads(Path(DATA_FILE).read_bytes())
FIXTURE = Path(__file__).parents[2] / "fixtures" / "coach-saves-1.json"


def pack(name):
    return [puzzle for puzzle in ALL if puzzle.pack == name]


def opened(puzzle):
    tab = Browser().open().visit("challenges")
    PackScreen(tab.app.features.loaded["puzzles"], puzzle).open()
    return tab.catch_up()


def saves_of(saved=None):
    return Browser(saved).open().app.saves


@pytest.mark.parametrize("name", ["win", "block", "fork", "stop-fork", "only-move", "misere"])
def test_small_puzzles_accept_just_the_moves_that_do_their_task(name):
    assert len(pack(name)) >= 6
    for puzzle in pack(name):
        board = board_of(puzzle.start())
        me, they = ("X", "O") if mover(board) == "X" else ("O", "X")
        truth = true_values(board, name == "misere")
        after = {cell: put(board, cell, me) for cell in empties(board)}
        holding = [cell for cell in truth if truth[cell][0] >= 0]
        if name == "win":
            right = completions(board, me)
        elif name == "block":
            right = completions(board, they)
            assert right == holding and not completions(board, me)
        elif name == "fork":
            right = [cell for cell in after if len(completions(after[cell], me)) > 1]
            right = [cell for cell in right if not completions(after[cell], they)]
            assert all(truth[cell] == (1, 3) for cell in right)
        elif name == "stop-fork":
            assert any(len(completions(put(board, cell, they), they)) > 1 for cell in after)
            right = [cell for cell in truth if truth[cell] != (-1, 4)]
            assert right == holding
        else:
            right = holding
            assert [truth[cell][0] for cell in right] == [0]
        assert 0 < len(right) < len(truth)
        assert accepted(opened(puzzle).app.board, puzzle.start()) == right, board
        check_refutations(puzzle, puzzle.start(), right, 1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["vanishing", "4x4", "5x5", "ultimate"])
def test_forced_wins_accept_every_winning_move_at_every_turn_and_refute_the_rest(name):
    assert len(pack(name)) == 30
    for puzzle in pack(name):
        tab = opened(puzzle)
        assert f"within {turns_of(puzzle)} of your moves" in tab["puzzle"]["task"]
        check_forced_win(tab.app.board)


def test_the_set_is_what_the_generator_writes():
    assert PUZZLES.keys() == {name for name, *_ in PACKS}
    assert len({puzzle.id for puzzle in ALL}) == len(ALL)
    for name, rows in small_packs().items():
        assert rows == PUZZLES[name]
    for name in ("4x4", "5x5", "ultimate"):
        found = islice(forced_win_puzzles(make_game(name), 3, Chance(SEED + 3)), 2)
        assert [row(make_game(name), puzzle) for puzzle in found] == PUZZLES[name][:2]


def test_hints_solve_every_puzzle_without_the_search_but_earn_no_tick():
    for puzzle in ALL:
        tab = opened(puzzle)
        for _ in range(turns_of(puzzle)):
            tab.play(" ".join(tab.press("coach.hint").marked("data-hint")))
        assert tab.view.status == "Solved!" and not Solutions(tab.app.saves).ids
        assert not tab.asked("AskWorker")


def test_a_wrong_move_is_explained_and_the_right_one_is_saved():
    puzzle, tab = pack("block")[0], Browser().open().press("puzzles.pack", "block")
    right = tab.app.board.right_moves()[0]
    tab.place(next(cell for cell in tab.match.legal_moves() if cell != right))
    assert f"wins at {cell_name(tab.match.game, right)}" in tab.notice and tab.match.result
    assert f"wins at row {right // 3 + 1}, column {right % 3 + 1}" in tab.spoken[-1]
    assert tab.press("coach.undo").match.moves == puzzle.start().moves
    assert Solutions(tab.place(right).app.saves).ids == {puzzle.id}
    assert not tab.app.home.is_practice


@pytest.mark.slow
def test_the_stored_replies_are_what_the_generator_writes():
    stored = json.loads(Path(REPLIES_FILE).read_bytes())
    big = [puzzle for puzzle in ALL if not puzzle.start().game.is_small]
    assert stored.keys() == {each.id for each in big}
    for each in [each for each in big if each.pack != "gomoku"] + pack("gomoku")[::15]:
        assert stored[each.id] == replies_to(each.start(), each.lines())


@pytest.mark.parametrize(
    "way", [("screen.take_back",), ("coach.undo",), ("coach.hint",), ("screen.restart",)]
)
def test_a_refutation_is_on_the_board_until_the_next_action(way):
    tab = Browser().open().press("puzzles.pack", "5x5")
    start, address = tab.moves, tab.address
    assert len(stumble(tab).match.moves) == len(start.split()) + 2 and tab.marked("data-weak")
    assert tab.notice.startswith("Then ") and tab.address == address
    assert tab.press(*way).moves == start
    assert (tab["play"]["badge"] == "Practice") == (way == ("coach.hint",))


@pytest.mark.parametrize("way", ["restart", "next and previous", "a clean address", "another tab"])
def test_a_helped_puzzle_is_ticked_only_on_another_day(way):
    tab = Browser().open().press("puzzles.pack", "fork")
    address = tab.address
    tab.press("coach.hint")
    if way == "restart":
        tab.press("screen.restart")
    elif way == "next and previous":
        tab.press("screen.move_along", "1").press("screen.move_along", "-1")
    else:
        tab = tab.open(address) if way == "a clean address" else tab.browser.open(address)
    assert (
        "another day" in solve(tab)["puzzle-solved"]["standing"]
        and not Solutions(tab.app.saves).ids
    )
    assert tab.press("puzzles.pack", "fork")["puzzle"]["state"] == "2 of 22"
    tab.browser.date += timedelta(1)
    solve(tab.press("puzzles.pack", "fork")).press("screen.restart")
    assert tab["puzzle"]["state"] == "1 of 22 · ✓ Solved"


@pytest.mark.parametrize("help_used", [[], ["coach.hint"]])
def test_a_solved_puzzle_says_so_once_with_one_share_and_one_next_step(help_used):
    tab = Browser().open().press("puzzles.pack", "fork")
    for action in help_used:
        tab.press(action)
    for _time in range(2):
        card = solve(tab)["puzzle-solved"]
        assert (tab.view.status, tab.notice, tab["play"]["has_tools"]) == ("Solved!", "", False)
        assert "puzzle" not in tab.view.panels and "solved" not in str(card).lower()
        assert card["next_step"] == "Next puzzle" and bool(card["standing"]) == bool(help_used)
        link = tab.press("puzzles.share").asked("Share")[-1].text
        assert link == f"{tab.page_url}?screen=challenges&puzzle={pack('fork')[0].id}"
        tab.place(0).reload()
    assert tab.press("screen.next_step")["puzzle"]["state"] == "2 of 22"
    assert tab["play"]["has_tools"]


def test_the_next_step_passes_over_what_is_solved():
    tab = solve(opened(pack("fork")[1])).press("screen.move_along", "-1")
    assert solve(tab).press("screen.next_step")["puzzle"]["state"] == "3 of 22"


@pytest.mark.parametrize("name", [name for name, *_ in PACKS])
def test_taking_back_a_right_move_is_no_help(name):
    tab = Browser().open().press("puzzles.pack", name)
    start, later = tab.moves, tab.place(tab.app.board.right_moves()[0]).moves
    assert (tab.press("coach.undo").moves, tab.press("coach.redo").moves) == (start, later)
    assert solve(tab.press("coach.undo")).view.status == "Solved!"
    assert Solutions(tab.app.saves).ids == {pack(name)[0].id} and "helped" not in tab.address


def test_a_puzzle_waits_where_it_was_left_and_restart_can_be_undone():
    tab = Browser().open().press("puzzles.pack", "5x5")
    start, later = tab.moves, tab.place(tab.app.board.right_moves()[0]).moves
    assert tab.press("screen.move_along", "1").press("screen.move_along", "-1").moves == later
    assert tab.press("back").press("puzzles.pack", "5x5").moves == later
    assert (tab.press("screen.restart").moves, tab.press("undo").moves) == (start, later)
    solve(tab).press("screen.move_along", "1")
    assert tab.press("screen.move_along", "-1").moves == start


def test_a_reload_keeps_a_puzzles_progress_and_its_help():
    tab = Browser().open().press("puzzles.pack", "5x5").press("coach.hint")
    moves = tab.place(tab.app.board.right_moves()[0]).moves
    assert (tab.reload().moves, tab.screen, tab["play"]["badge"]) == (
        moves,
        "challenges",
        "Practice",
    )
    assert solve(tab).reload().view.status == "Solved!"
    assert not Solutions(tab.app.saves).ids


def test_a_shared_puzzle_does_not_give_away_its_answer():
    tab = solve(Browser().open().press("puzzles.pack", "fork"))
    friend = Browser().open(tab.press("sharing.share")["share"]["link"])
    assert friend.match.moves == friend.app.board.puzzle.start().moves == tab.match.moves[:-1]


def test_an_address_cannot_tick_a_puzzle_or_put_it_off_its_solution():
    puzzle = pack("fork")[0]
    address = f"?screen=challenges&puzzle={puzzle.id}&played="
    tab = Browser().open(address + cell_name(puzzle.start().game, puzzle.lines()[0][-1]))
    assert tab.view.status == "Solved!" and not Solutions(tab.app.saves).ids
    assert tab.go(address + "z9,<b>").match.moves == puzzle.start().moves
    assert "no puzzle" in tab.go("?screen=challenges&puzzle=1").notice and tab["puzzles"]["packs"]


def test_puzzles_solved_in_two_tabs_are_both_kept():
    browser = Browser()
    for tab in [browser.open().press("puzzles.pack", name) for name in ("win", "block")]:
        tab.place(tab.app.board.right_moves()[0])
    packs = browser.open().visit("challenges")["puzzles"]["packs"]
    assert [each["count"] for each in packs[:2]] == ["1 of 30", "1 of 30"]


def test_saved_progress_of_version_1_opens():
    saves = saves_of(FIXTURE.read_text(encoding="utf-8"))
    progress = Solutions(saves)
    assert progress.ids == {pack("win")[0].id, pack("ultimate")[0].id}
    assert (progress.days[ON_THE_DAY].runs, saves.problem) == ([(20_811, 20_812)], "")


def test_damage_is_reported_and_sound_values_are_kept():
    item = {"solved": "abcde <b> 12345", "day": -1, "run": 4, "on_the_day": "9 7-5 x 2-3 - 4-4"}
    saves = saves_of({"puzzles": item})
    progress = Solutions(saves)
    assert (progress.ids, progress.days[ON_THE_DAY].text()) == ({"abcde", "12345"}, "2-4 9")
    assert saves.problem == DAMAGED


ANYTHING = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.lists(st.text())


@given(
    st.dictionaries(
        st.sampled_from(
            [
                "solved",
                "day",
                "run",
                "tried",
                "stumbles",
                "helped",
                "helped_on",
                "tries",
                "other",
                *WAYS,
            ]
        ),
        ANYTHING,
    )
)
def test_progress_can_be_recorded_over_anything(section):
    saves = saves_of()
    saves.put("puzzles", section)
    before = Solutions(saves).ids
    record_stumble(saves, 10**7 - 1, WRONG)
    record_help(saves, "abcde", 4)
    record_day(saves, 5, ON_THE_DAY)
    record_solved(saves, "abcde")
    reopened = saves_of()
    reopened.put("puzzles", saves.get("puzzles"))
    assert (Solutions(reopened).ids, reopened.problem) == (before | {"abcde"}, "")
    assert Solutions(reopened).has_day(5)


def test_values_ask_no_search_of_a_refutation_that_ends_the_game():
    for puzzle in [each for each in all_puzzles() if each.start().game.key == "classic"][:20]:
        tab = Browser().open("?screen=challenges&puzzle=" + puzzle.id).press("coach.values")
        for cell in tab.match.legal_moves():
            tab.place(cell).browser.wait(3)
            if tab.match.result and not tab.app.board.is_over:
                assert not tab.threads
                return
            tab.press("screen.restart")
    pytest.fail("no refutation ended a game")
