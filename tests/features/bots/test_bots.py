"""Writing, checking and playing a bot, on the headless app."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.bots import marking
from engine.features.bots.store import MAX_BOTS, starter
from tests.support.arena import PRINTS, arena_of, order, settled, writing
from tests.support.bots import FIRST, LEARNS, MINIMAX, RAISES
from tests.support.headless import Browser
from tests.support.sandbox import HANGS

FIXTURE = Path(__file__).parents[2] / "fixtures" / "bots-1.json"


def audited(tab):
    return settled(tab.press("screen.audit"))


def has_run_a_bot(tab):
    return bool(tab.asked("AskSandbox"))


def test_a_first_bot_is_waiting_and_is_saved_as_it_is_typed():
    tab = writing()
    assert (tab["workbench"]["name"], tab["workbench"]["source"]) == ("My bot", starter("random"))
    other = tab.browser.open(tab.address)
    tab.press("screen.edit", FIRST + "# 🐍").press("screen.rename", "Zoë ")
    assert (
        settled(other)["workbench"]["source"]
        == tab.reload()["workbench"]["source"]
        == FIRST + "# 🐍"
    )
    assert tab["workbench"]["bots"][0]["label"] == "Zoë"


def test_bots_are_added_chosen_deleted_and_limited():
    tab = writing().press("screen.add", "minimax").press("screen.add", "minimax")
    bots = tab["workbench"]["bots"]
    assert [bot["label"] for bot in bots] == ["My bot", "Minimax", "Minimax (2)"]
    tab.press("screen.pick", "bot", bots[1]["value"]).press("screen.delete").answer()
    assert tab["workbench"]["name"] == "Minimax (2)"
    for _ in range(MAX_BOTS):
        tab.press("screen.add", "random")
    assert "delete one first" in tab.notice and len(tab["workbench"]["bots"]) == MAX_BOTS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_without_running_and_saves_as_it_was(encoding):
    file = ("Ann's bot.py", ("# é\n" + FIRST).replace("\n", "\r\n").encode(encoding))
    tab = settled(writing().press("screen.import", file)).press("screen.export")
    (download,) = tab.asked("Download")
    assert (download.name, download.text) == ("ann-s-bot.py", "# é\n" + FIRST)
    assert not has_run_a_bot(tab)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x7fELF\0\0\0\0\1", "not text"),
        (b"#" * 50_001, "longer than 50,000"),
        (b"#" * 10**6, "200 KB"),
    ],
    ids=range(3),
)
def test_a_bad_file_is_refused(data, cause):
    tab = writing().press("screen.import", ("bot.py", data))
    assert cause in tab.notice and len(tab["workbench"]["bots"]) == 1


def opened(tab):
    (row,) = [row for row in tab["checks"]["rows"] if row["is_open"]]
    return row


def test_the_first_failing_check_leads_then_a_shortest_loss_and_a_mended_bot_is_proven():
    tab = audited(writing(PRINTS))
    assert [row["result"] for row in tab["checks"]["rows"]] == ["Passed"] * 2 + ["Failed"] * 4
    row = opened(tab)
    assert (row["problem"], row["where"]) == (
        "It played c2, when a3 would have won.",
        "It was playing O, after the moves b1 a1 c1 a2 b2.",
    )
    assert row["board"]["wrong_path"][:6] + row["board"]["better_path"][:5] == "M25 15M5 25"
    assert (row["output"], tab["checks"]["output"]) == ("  a b c\n1 O X X\n2 O X .\n3 . . .", "")
    assert tab.spoken[-1].startswith("2 of 6 checks passed. Fails “It takes a win”: It played c2")
    assert tab.spoken[-1].endswith("Your bot passes this step's check.")
    assert tab["tutorial"]["is_done"] and tab["tutorial"]["suggestion"].endswith("3: Take a win")
    assert [seat["text"] for seat in tab["findings"]["seats"]] == [
        "As X: 58 losing lines",
        "As O: 429 losing lines",
    ]
    before = tab["checks"]  # which Stop brings back
    assert tab.press("screen.audit")["checks"] != before == tab.press("screen.audit")["checks"]
    tab.press("screen.watch", "O").browser.wait(10)
    assert (tab.moves, tab.view.status) == ("a1 b1 a2 c1 a3", "The bot loses")
    assert tab["bot-loss"]["words"] == "It is O. It goes wrong at move 2, b1."
    assert tab.press("back").press("screen.edit", MINIMAX)["checks"]["is_stale"]
    assert audited(tab)["findings"]["verdict"] == "Proven unbeatable."
    assert tab.spoken[-1] == (
        "6 of 6 checks passed. Proven unbeatable. Your bot passes this step's check."
    )
    assert (tab["checks"]["outcome"], tab["tutorial"]["suggested"]) == ("win", 7)


def test_an_error_shows_the_bots_own_line_and_the_position():
    tab = audited(writing(RAISES))
    row = opened(tab)
    assert (row["key"], row["code"], row["where"]) == (
        "runs",
        "return 1 / 0",
        "It was playing X, after the moves a1 b1.",
    )
    assert (
        tab["workbench"]["line"] == 3 and tab.press("screen.edit", "\n")["workbench"]["line"] == 0
    )


def test_code_that_does_not_compile_has_no_board_and_no_losing_lines():
    tab = audited(writing("def move(board):\nreturn 'a1'"))
    assert [row["state"] for row in tab["checks"]["rows"]] == ["failed"] + ["untried"] * 5
    assert not opened(tab)["has_board"] and "findings" not in tab.view.panels
    assert tab["workbench"]["line"] == 2


def test_a_big_game_is_checked_itself_and_a_lost_match_can_be_watched(monkeypatch):
    monkeypatch.setattr(marking, "LEVELS", ("medium",))
    monkeypatch.setattr(marking, "GAMES_A_LEVEL", 2)
    tab = writing(FIRST).choose_game("vanishing").press("screen.audit")
    tab.browser.run(until=lambda: tab["checks"]["rows"])
    assert tab["checks"]["is_running"] and len(tab["checks"]["rows"]) == 4  # before the matches
    settled(tab)
    rows = {row["key"]: row for row in tab["checks"]["rows"]}
    assert list(rows)[2:] == ["wins", "blocks", "easy", "medium", "hard"]
    assert [key for key in rows if rows[key]["can_watch"]] == ["medium"]
    tab.press("screen.watch_check", "medium").browser.wait(60)
    assert (tab.match.game.key, tab.view.status) == ("vanishing", "The bot loses")
    assert "checks" not in tab.press("back").choose_game("4x4").view.panels


def test_a_check_can_be_stopped_and_a_hung_one_costs_only_its_sandbox():
    tab = writing(MINIMAX).press("screen.audit")
    tab.browser.run(events=2)
    assert tab["workbench"]["audit"] == "Stop" and "moves so far" in tab["checks"]["summary"]
    assert tab["checks"]["is_running"]
    assert "checks" not in tab.press("screen.audit").view.panels and not tab.sandboxes
    assert "more than 5 seconds" in opened(audited(tab.press("screen.edit", HANGS)))["problem"]
    assert "NameError" in opened(audited(tab.press("screen.edit", "oops")))["problem"]
    assert not tab["checks"]["is_running"]


def test_a_game_against_it_shows_its_printing_and_counts_for_nothing():
    tab = writing(PRINTS).press("screen.play").play("b2").await_reply()
    assert tab.moves == "b2 a1" and tab["bot-game"]["output"].endswith("2 . X .\n3 . . .")
    tab.place("c1").await_reply().place("a3")
    assert (tab["result"]["verdict"], tab.tally()) == ("You win!", (0, 0, 0))
    assert tab.press("ending.again").await_reply().moves == "a1"


def test_one_that_learns_is_told_of_each_game_against_it_until_its_code_changes():
    tab = writing(LEARNS).press("screen.play")
    for number in (1, 2):
        tab.press("screen.new_game")
        tab.place("b2").await_reply().press("coach.undo").place("b2").await_reply()
        settled(tab.place("c1").await_reply().place("a3"))
        assert tab["bot-game"]["output"].endswith(f"{number} O X")
    tab.press("ending.move_on").press("screen.edit", LEARNS + "\n").press("screen.play")
    settled(tab.place("b2").await_reply().place("c1").await_reply().place("a3"))
    assert tab["bot-game"]["output"] == "1 O X"


def test_a_look_at_the_settings_costs_neither_an_audit_nor_what_a_bot_has_learned():
    tab = writing(LEARNS).press("screen.audit").visit("settings")
    assert settled(tab).back()["findings"]["verdict"] == "It can be beaten."
    tab.press("screen.play")
    for number in (1, 2):
        tab.press("screen.new_game").place("b2").await_reply().visit("settings").back()
        settled(tab.place("c1").await_reply().place("a3"))
        assert tab["bot-game"]["output"].endswith(f"{number} O X")


def test_only_a_bot_that_imports_numpy_waits_for_it():
    sources = ("# no numpy\n" + FIRST, "import numpy as np\n" + FIRST)
    tab = settled(arena_of(writing(*sources)).press("screen.run"))
    assert [request.package for request in tab.asked("StartSandbox")] == ["", "numpy"]


def test_a_forfeit_ends_the_game_and_the_editor_points_at_the_line():
    tab = writing(RAISES).press("screen.play").place("b2").await_reply().place("c3")
    settled(tab)
    assert (tab["result"]["verdict"], tab["bot-game"]["code"]) == ("A forfeits", "return 1 / 0")
    assert tab["ending"]["outcome"] != "win"
    assert tab.press("ending.move_on")["workbench"]["line"] == 3


def test_no_address_reload_or_restore_runs_a_bot():
    tab = writing(FIRST).press("screen.play").place("b2")
    game = tab.address
    for address in (game, game.replace("=bot&", "=loss&"), "?screen=lab&view=arena"):
        tab.open(address).browser.wait(30)
        assert not has_run_a_bot(tab)
    assert tab.open(game).view.status == "Not running" and "Press Run" in tab.place("a1").notice
    assert tab.press("screen.run").await_reply().moves == "b2 a1"
    assert "not on this device" in Browser().open(game).notice

    file = settled(tab.press("backup.export")).asked("Download")[0].text.encode()
    other = settled(Browser().open().press("backup.import", file))
    assert "1 bot" in other.question.text
    other = settled(settled(other.answer()).press("bots.write"))
    assert other["workbench"]["source"] == FIRST and not has_run_a_bot(other)


def test_a_missing_editor_or_python_is_named():
    browser = Browser()
    browser.missing = {"editor", "python"}
    tab = audited(browser.open("?screen=lab&view=bots"))
    assert "no connection" in tab["bots"]["editor"] and "no connection" in tab["checks"]["summary"]
    assert "could not run" in settled(arena_of(tab).press("screen.run")).notice
    browser.missing = set()
    assert audited(tab.press("bots.write").press("screen.edit", "oops"))["checks"]["rows"]


def test_a_new_game_against_a_bot_can_be_undone():
    tab = writing(FIRST).press("screen.play").place("b2").await_reply()
    assert (tab.new_game().moves, tab.press("undo").moves) == ("", "b2 a1")
    assert (
        tab.new_game().press("screen.swap").await_reply().press("undo").view.status == "Your turn"
    )
    assert (tab.moves, tab.app.board.side) == ("b2 a1", "X")


def test_so_can_playing_it_afresh_from_the_editor():
    tab = writing(FIRST).press("screen.play").place("b2").await_reply()
    tab.press("back").press("screen.edit", RAISES).press("screen.play")
    assert (tab.moves, tab.notice) == ("", "You left that game unfinished.")
    assert tab.press("undo").place("c3").await_reply().moves == "b2 a1 c3 b1"


def test_a_name_is_never_cut_in_silence():
    tab = writing().press("screen.rename", "n" * 31)
    assert tab["workbench"]["name"] == "n" * 31
    assert "30 characters" in tab["workbench"]["shortening"] == tab.spoken[-1]
    assert tab.press("screen.import", ("a" * 30 + ".py", b"")).notice == ""
    assert "a" * 25 in tab.press("screen.import", ("a" * 30 + ".py", b"")).notice
    assert "30 characters" in tab.press("screen.import", ("b" * 31 + ".py", b"")).notice


def test_code_that_storage_refuses_is_called_unsaved_and_is_at_risk_until_it_is_in_a_file():
    tab = writing(FIRST)
    assert not (tab["workbench"]["is_unsaved"] or tab["bots"]["is_at_risk"])
    tab.browser.store.refuses = ("write",)
    assert tab.press("screen.edit", MINIMAX)["workbench"]["is_unsaved"]
    assert tab.spoken[-1] == "This bot is not saved." and tab.visit("play")["bots"]["is_at_risk"]
    assert tab.visit("lab").press("screen.export").asked("Download")[0].text == MINIMAX
    assert not tab["bots"]["is_at_risk"] and tab.press("screen.edit", RAISES)["bots"]["is_at_risk"]
    tab.browser.store.refuses = ()
    tab.press("screen.edit", PRINTS)
    assert not (tab["workbench"]["is_unsaved"] or tab["bots"]["is_at_risk"])


def sources(tab):
    return {bot.name: bot.source for bot in tab.reload().app.features.loaded["bots"].store.all()}


def test_a_tab_that_could_not_save_drops_no_bot_that_another_has_added():
    tab = writing(FIRST)
    other = tab.browser.open(tab.address)
    tab.browser.store.refuses = ("write",)
    tab.press("screen.add", "random")
    tab.browser.store.refuses = ()
    settled(other.press("screen.add", "minimax"))
    tab.press("screen.edit", RAISES)
    assert sources(other) == {"A": FIRST, "Random": RAISES, "Minimax": MINIMAX}


def test_nor_does_it_write_over_what_another_has_typed():
    tab = writing(FIRST)
    other = tab.browser.open(tab.address)
    tab.browser.store.refuses = ("write",)
    tab.press("screen.edit", RAISES)
    tab.browser.store.refuses = ()
    settled(other.press("screen.edit", MINIMAX))
    assert tab.notice.endswith("yours is now A (2).") and tab["workbench"]["source"] == RAISES
    assert sources(other) == {"A": MINIMAX, "A (2)": RAISES}


@pytest.mark.parametrize("hears", [False, True])
def test_typing_in_a_bot_that_another_tab_has_deleted_keeps_it(hears):
    tab = writing(FIRST, MINIMAX)
    other = tab.browser.open(tab.address).press("screen.delete").answer()
    if hears:
        assert "Another tab has deleted B" in tab.catch_up().notice
        assert (tab["workbench"]["source"], tab["workbench"]["is_unsaved"]) == (MINIMAX, True)
        assert sources(other) == {"A": FIRST}
    tab.press("screen.edit", MINIMAX + "#").press("screen.edit", MINIMAX + "##")
    assert tab.notice == "Another tab had deleted B. Your change has kept it."
    assert sources(other) == {"A": FIRST, "B": MINIMAX + "##"}


def test_an_old_list_keeps_its_order_and_hides_no_bot():
    bots = {f"bots/{key}": {"name": key, "source": FIRST} for key in "abc"}
    tab = Browser(bots | {"bots": {"keys": "c a"}}).open("?screen=lab&view=bots")
    assert list(sources(tab.press("screen.add", "random"))) == ["c", "a", "b", "Random"]


def test_the_stored_form_opens():
    browser = Browser()
    browser.store.texts.update(json.loads(FIXTURE.read_bytes()))
    tab = browser.open("?screen=lab&view=bots")
    assert (tab["workbench"]["name"], tab["workbench"]["source"]) == ("Zoë", FIRST)
    assert order(settled(tab.press("arena.open"))) == ["Easy", "Zoë"]
    assert (tab["arena"]["count"], tab["arena"]["seed"], tab["play"]["storage_problem"]) == (
        2,
        7,
        "",
    )


VALUES = st.none() | st.integers(-1, 3) | st.sampled_from(["", "classic", "a1", "b2,b2"])
ANYTHING = st.recursive(VALUES, lambda inner: st.lists(inner, max_size=5), max_leaves=12)
FIELDS = ["game", "names", "total", "games", "keys", "name", "source", "seed", "left_out", "place"]


@given(
    st.sampled_from(["arena", "arena-results", "bots", "bots/0000abcd"]),
    st.sampled_from(FIELDS),
    ANYTHING,
)
def test_damage_never_stops_the_page(item, field, value):
    browser = Browser()
    browser.store.texts.update(json.loads(FIXTURE.read_bytes()))
    key = "tictactoe.saves/" + item
    browser.store.texts[key] = json.dumps(json.loads(browser.store.texts[key]) | {field: value})
    tab = settled(browser.open("?screen=lab&view=bots").press("arena.open"))
    assert tab["arena"]["groups"]


def test_after_a_reload_the_editors_way_back_leads_to_the_labs_bots():
    tab = Browser().open("?screen=lab&view=bots").press("back")
    assert tab["lab"]["is_code"]
