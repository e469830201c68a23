"""Every puzzle, verified by searches that share nothing with the one that found it."""

import json
from datetime import date, timedelta
from functools import cache
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.app.saves.items import DAMAGED
from engine.chance import Chance
from engine.features.puzzles.packs import (
    DATA_FILE,
    PACKS,
    all_puzzles,
    day_number,
    puzzle_of_the_day,
)
from engine.features.puzzles.refutation import REPLIES_FILE, Refutation
from engine.features.puzzles.screen import PuzzleScreen
from engine.features.puzzles.solved import (
    WRONG,
    Solutions,
    record_help,
    record_solved,
    record_stumble,
)
from engine.rules import cell_name, make_game
from engine.rules.match import Match
from tests.support.coach import board_of, completions, empties, mover, put, true_values
from tests.support.headless import Browser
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
    PuzzleScreen(tab.app.features.loaded["puzzles"], puzzle).open()
    return tab.catch_up()


def saves_of(saved=None):
    return Browser(saved).open().app.saves


def accepted(puzzle, match):
    """The moves that the puzzle takes, found by trying every one."""
    mode, cells = opened(puzzle).app.board, []
    for cell in match.legal_moves():
        mode.go_to(match)
        mode.on_place(cell)
        cells += [cell] * (mode.status() != "Not the answer")
    return cells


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
        assert accepted(puzzle, puzzle.start()) == right, board


@cache
def wins_with(game, position, cell, turns):
    after = game.after(position, cell)
    if game.outcome(after) is not None or turns == 1:
        return game.outcome(after) == -1
    return all(can_win(game, game.after(after, reply), turns - 1) for reply in replies(game, after))


def replies(game, position):
    """Those that take a square where the attacker would win come first, only to save time."""
    moves = game.legal_moves(position)
    if game.is_small:
        return moves
    passed = (position[1], position[0], *position[3:1:-1], *position[4:])
    return sorted(moves, key=lambda cell: not wins_with(game, passed, cell, 1))


def can_win(game, position, turns):
    moves = game.legal_moves(position)
    return any(wins_with(game, position, c, most) for most in range(1, turns + 1) for c in moves)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["vanishing", "4x4", "5x5", "ultimate"])
def test_forced_wins_are_proven_and_accept_every_winning_move_at_every_turn(name):
    assert len(pack(name)) == 30
    for puzzle in pack(name):
        start, lines = puzzle.start(), puzzle.lines()
        game, turns = start.game, (len(lines[0]) - len(start.moves) + 1) // 2
        assert f"within {turns} moves" in opened(puzzle)["puzzle"]["task"]
        assert turns > 1 and not can_win(game, start.position, turns - 1)
        assert all(Match(game, line).result == start.turn for line in lines)
        stages = {
            (line[: len(start.moves) + 2 * n], turns - n) for line in lines for n in range(turns)
        }
        for moves, left in stages:
            match = Match(game, moves)
            legal = game.legal_moves(match.position)
            right = [cell for cell in legal if wins_with(game, match.position, cell, left)]
            assert right and accepted(puzzle, match) == right
        wins_with.cache_clear()


def test_no_two_puzzles_are_alike_under_symmetry():
    seen = set()
    for puzzle in ALL:
        match = puzzle.start()
        size, ages = match.game.size, match.lifetimes()
        marks = [(mark, ages.get(cell)) for cell, mark in enumerate(match.marks())]
        grid = tuple(tuple(marks[start : start + size]) for start in range(0, size * size, size))
        images = set()
        for _ in range(4):
            grid = tuple(zip(*grid[::-1]))
            images |= {(match.game.key, grid), (match.game.key, grid[::-1])}
        assert not images & seen
        seen |= images
    assert len({puzzle.id for puzzle in ALL}) == len(ALL)


def test_the_set_is_what_the_generator_writes():
    assert PUZZLES.keys() == {name for name, *_ in PACKS}
    for name, rows in small_packs().items():
        assert rows == PUZZLES[name]
    for name in ("4x4", "5x5", "ultimate"):
        found = islice(forced_win_puzzles(make_game(name), 3, Chance(SEED + 3)), 2)
        assert [row(make_game(name), puzzle) for puzzle in found] == PUZZLES[name][:2]


def test_hints_solve_every_puzzle_without_the_search_but_earn_no_tick():
    for puzzle in ALL:
        tab = opened(puzzle)
        for _ in range(4):
            tab.play(" ".join(tab.press("coach.hint").marked("data-hint")))
        assert tab.view.status == "Solved!" and "Solved" not in tab["puzzle"]["state"]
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
@pytest.mark.parametrize("name", [name for name, *_ in PACKS])
def test_every_wrong_answer_meets_a_reply_that_refutes_it(name):
    for puzzle in pack(name):
        start, lines = puzzle.start(), puzzle.lines()
        game, first = start.game, len(start.moves)
        for moves in {line[:n] for line in lines for n in range(first, len(line), 2)}:
            before, turns = Match(game, moves), (len(lines[0]) - len(moves) + 1) // 2
            for cell in set(before.legal_moves()) - set(accepted(puzzle, before)):
                refutation = Refutation(puzzle, before, cell, turns)
                after = refutation.match
                assert (
                    after.moves[: len(moves) + 1] == (*moves, cell) and after.result != start.turn
                )
                assert after.result or len(after.moves) == len(moves) + 2
                assert "{" not in refutation.words(cell_name, {"X": "X", "O": "O"})
                if turns < 4 and not after.result:  # four would take minutes
                    assert not can_win(game, after.position, turns - 1)
        wins_with.cache_clear()


@pytest.mark.slow
def test_the_stored_replies_are_what_the_generator_writes():
    stored = json.loads(Path(REPLIES_FILE).read_bytes())
    assert stored == {p.id: replies_to(p) for p in ALL if not p.start().game.is_small}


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
    assert "another day" in solve(tab).notice and not Solutions(tab.app.saves).ids
    assert tab.press("puzzles.pack", "fork")["puzzle"]["state"] == "2 of 22"
    tab.browser.date += timedelta(1)
    assert solve(tab.press("puzzles.pack", "fork"))["puzzle"]["state"] == "1 of 22 · ✓ Solved"


def test_help_that_would_end_a_run_of_days_is_asked_about():
    tab = solve(Browser().open("?screen=challenges&puzzle=daily"))
    tab.browser.date += timedelta(1)
    assert tab.press("puzzles.daily").press("coach.hint").question.title == "End your run of days?"
    assert solve(tab.answer(False)).press("back")["puzzles"]["daily"].endswith("2 days in a row")


def test_the_puzzle_of_the_day_does_not_repeat_until_all_are_used():
    assert day_number(date(2027, 3, 1)) == (date(2027, 3, 1) - date(1970, 1, 1)).days
    pool = len(ALL) - len(pack("win")) - len(pack("block"))
    assert len({puzzle_of_the_day(day).id for day in range(20_000, 20_000 + pool)}) == pool


def test_days_in_a_row_count_each_day_once_and_lapse():
    saves = saves_of()
    for day in (10, 12, 13, 13, 14):
        record_solved(saves, "abcde", day)
    assert [Solutions(saves).days_in_a_row(day) for day in (14, 15, 16)] == [3, 3, 0]


def solve(tab):
    while not tab.app.board.is_over:
        tab.place(tab.app.board.right_moves()[0])
    return tab


@pytest.mark.parametrize("way", ["next and previous", "its address", "a reload"])
def test_the_puzzle_of_the_day_is_credited_however_it_was_reached(way):
    tab = Browser().open("?screen=challenges").press("puzzles.daily")
    if way == "next and previous":
        tab.press("screen.move_along", "1").press("screen.move_along", "-1")
    else:
        tab.reload() if way == "a reload" else tab.open("?screen=challenges&puzzle=DAILY")
    assert solve(tab)["puzzle"]["state"] == tab.press("back")["puzzles"]["daily"] == "✓ Solved"


def test_the_puzzle_of_the_day_is_credited_from_its_pack_but_not_from_an_earlier_day():
    browser = Browser()
    while puzzle_of_the_day(day_number(browser.date)).number != 1:
        browser.date += timedelta(1)
    name = puzzle_of_the_day(day_number(browser.date)).pack
    tab = solve(browser.open("?screen=challenges").press("puzzles.pack", name))
    assert tab.press("back")["puzzles"]["daily"] == "✓ Solved"
    browser.date += timedelta(len(ALL) - len(pack("win")) - len(pack("block")))
    assert tab.catch_up()["puzzles"]["daily"] == "Not solved yet"
    assert tab.press("puzzles.daily")["puzzle"]["state"] == ""


@pytest.mark.parametrize(("days", "run"), [((1, 2, 3, 4, 3), 4), ((2, 1), 2), ((1, 2, 1, 3), 3)])
def test_flying_west_does_not_cut_the_run_of_days(days, run):
    browser = Browser()
    for day in days:
        browser.date = date(2027, 3, day)
        tab = solve(browser.open("?screen=challenges").press("puzzles.daily")).press("back")
    assert tab["puzzles"]["daily"] == f"✓ Solved · {run} days in a row"


def stumble(tab):
    right = tab.app.board.right_moves()
    return tab.place(next(cell for cell in tab.match.legal_moves() if cell not in right))


def test_undo_twice_after_a_wrong_move_in_the_days_puzzle_is_no_help():
    browser = Browser()
    solve(browser.open("?screen=challenges&puzzle=daily"))
    browser.date += timedelta(1)
    while puzzle_of_the_day(day_number(browser.date)).pack != "5x5":
        solve(browser.open("?screen=challenges&puzzle=daily"))
        browser.date += timedelta(1)
    tab = browser.open("?screen=challenges&puzzle=daily")
    start = tab.moves
    stumble(tab.place(tab.app.board.right_moves()[0])).press("coach.undo").press("coach.undo")
    assert (tab.moves, tab.question, tab["play"]["badge"]) == (start, None, "")
    assert "no move of yours" in tab.press("coach.undo").notice
    assert solve(tab)["puzzle"]["state"] == "✓ Solved"
    assert "❌✅ Solved after 1 miss" in tab.press("puzzles.share").asked("Share")[0].text


@pytest.mark.parametrize("name", [name for name, *_ in PACKS])
def test_taking_back_a_right_move_is_no_help(name):
    tab = Browser().open().press("puzzles.pack", name)
    start, later = tab.moves, tab.place(tab.app.board.right_moves()[0]).moves
    assert (tab.press("coach.undo").moves, tab.press("coach.redo").moves) == (start, later)
    assert solve(tab.press("coach.undo")).notice.startswith("Solved!")
    assert "✓ Solved" in tab["puzzle"]["state"] and "helped" not in tab.address


def test_a_puzzle_waits_where_it_was_left_and_restart_can_be_undone():
    tab = Browser().open().press("puzzles.pack", "5x5")
    start, later = tab.moves, tab.place(tab.app.board.right_moves()[0]).moves
    assert tab.press("screen.move_along", "1").press("screen.move_along", "-1").moves == later
    assert tab.press("back").press("puzzles.pack", "5x5").moves == later
    assert (tab.press("screen.restart").moves, tab.press("undo").moves) == (start, later)
    solve(tab).press("screen.move_along", "1")
    assert tab.press("screen.move_along", "-1").moves == start


def test_the_days_result_counts_misses_across_reloads_and_gives_nothing_away():
    browser = Browser()
    solve(browser.open("?screen=challenges&puzzle=daily"))
    browser.date += timedelta(1)
    tab = stumble(stumble(browser.open("?screen=challenges&puzzle=daily")).reload())
    puzzle = solve(tab).app.board.puzzle
    assert tab["puzzle"]["has_result"]
    stumble(tab.press("screen.restart")).press("back").press("puzzles.share")
    assert tab.asked("Share")[0].text.splitlines() == [
        "Tic-tac-toe puzzle of the day, " + tab.date_words(tab.minutes()),
        "❌❌✅ Solved after 2 misses",
        "2 days in a row",
        f"{tab.page_url}?screen=challenges&puzzle={puzzle.id}",
    ]


def test_the_days_result_owns_up_to_help_and_is_copied_where_it_cannot_be_sent():
    tab = solve(Browser().open("?screen=challenges&puzzle=daily").press("coach.hint"))
    tab.can_share = False
    tab.press("puzzles.share")
    assert "💡 Solved with help" in tab.asked("Copy")[0].text and "copied" in tab.notice
    tab.browser.wait(10)
    assert tab.notice == ""
    tab.browser.date += timedelta(1)
    assert "new puzzle today" in tab.press("puzzles.share").notice
    solve(tab.press("puzzles.daily")).press("puzzles.share")
    assert "\n✅ Solved at the first try" in tab.asked("Copy")[1].text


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
    assert (progress.day, progress.run, saves.problem) == (20_812, 2, "")


def test_damage_is_reported_and_sound_values_are_kept():
    saves = saves_of('{"version":1,"puzzles":{"solved":"abcde <b> 12345","day":-1,"run":4}}')
    progress = Solutions(saves)
    assert (progress.ids, progress.day, progress.run) == ({"abcde", "12345"}, 0, 4)
    assert saves.problem == DAMAGED


ANYTHING = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.lists(st.text())


@given(
    st.dictionaries(
        st.sampled_from(
            ["solved", "day", "run", "tried", "stumbles", "helped", "helped_on", "other"]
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
    record_solved(saves, "abcde", 5)
    reopened = saves_of()
    reopened.put("puzzles", saves.get("puzzles"))
    assert (Solutions(reopened).ids, reopened.problem) == (before | {"abcde"}, "")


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
