"""What a bot remembers through Undo, a reload and New game, on the headless app."""

import json

from tests.support.bots import FIRST, KEEPS_NOTES, LEARNS
from tests.support.headless import Browser


def playing(source):
    tab = Browser({"bots/a": {"name": "A", "source": source}}).open("?screen=lab&view=bots")
    return tab.press("screen.play")


def turn(tab, choose=min):
    return tab.place(choose(tab.match.legal_moves())).await_reply()


def win(tab, squares="b2 c1 a3"):
    """Against a bot that takes the first square. Gives what is printed."""
    for square in squares.split():
        tab.place(square).await_reply()
    tab.browser.run()
    assert tab.view.status == "You win!"
    return tab["bot-game"]["output"]


def thinking(tab):
    asked = len(tab.asked("AskSandbox"))
    tab.browser.run(until=lambda: len(tab.asked("AskSandbox")) > asked)
    assert json.loads(tab.asked("AskSandbox")[-1].text)["do"] == "move"
    return tab


def test_notes_are_right_after_undo_redo_and_a_reload():
    tab = turn(turn(playing(KEEPS_NOTES)))
    printed = tab["bot-game"]["output"]
    assert turn(tab.press("coach.undo"), max)["bot-game"]["output"] == f"{printed}\n{tab.moves}"
    turn(tab.press("coach.undo").press("coach.undo").press("coach.redo"))
    assert (tab.view.status, tab.moves) == ("Your turn", printed.splitlines()[-1])
    turn(tab.press("coach.undo").reload().press("screen.run"), max)
    assert tab["bot-game"]["output"].splitlines() == [printed.splitlines()[0], tab.moves]


def test_new_game_clears_the_printout_and_its_undo_brings_back_that_and_the_notes():
    tab = turn(playing(KEEPS_NOTES))
    printed = tab["bot-game"]["output"]
    assert tab.new_game()["bot-game"]["output"] == ""
    tab.press("screen.swap").await_reply().press("undo")
    assert turn(tab)["bot-game"]["output"] == f"{printed}\n{tab.moves}"


def test_a_forfeit_says_if_the_moves_on_the_board_were_not_its_own():
    tab = playing(KEEPS_NOTES.replace("in plan if", "in sorted(plan) if"))
    turn(tab.open(tab.address + "b2,c3").press("screen.run"))
    assert tab.spoken[-1].endswith("it chose other moves than those on the board.")


def test_new_game_while_it_thinks_costs_neither_its_memory_nor_its_sandbox():
    tab = playing(LEARNS)
    assert win(tab) == "1 O X"
    thinking(tab.new_game().place("b2")).new_game()
    assert win(tab) == "2 O X" and len(tab.asked("StartSandbox")) == 1


def test_it_learns_of_a_game_once_and_as_that_was_left():
    tab = playing(LEARNS.replace("side, board.result", "[game.history[-1] for game in games]"))
    assert win(tab) == "1 ['a3']"
    assert win(tab.new_game()) == win(tab.press("coach.undo"), "a3") == "2 ['a3', 'a3']"
    assert win(tab.press("coach.undo"), "c2 c3").endswith("\n2 ['a3', 'c3']")
    assert win(tab.new_game()) == "3 ['a3', 'c3', 'a3']"


def test_a_fault_in_learn_forfeits_only_the_next_game():
    tab = playing(FIRST + "def learn(board, side): 1 / 0")
    win(tab)
    tab.new_game().place("b2").browser.run()
    assert tab.view.status == "A forfeits"
    assert tab.new_game().place("b2").await_reply().moves == "b2 a1"


def test_a_game_after_it_has_run_out_of_memory_is_not_forfeited():
    tab = playing(LEARNS.replace(":\n", ":\n    if board['c3']: raise MemoryError\n", 1))
    win(tab)
    tab.new_game().place("c3").browser.run()
    assert tab.view.status == "A forfeits"
    assert win(tab.press("coach.undo")) == "2 O X"
    thinking(tab.new_game().place("c3")).new_game()
    assert win(tab) == "1 O X"
