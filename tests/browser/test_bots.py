"""Bots in the built site: the editor, and what the sandbox really enforces."""

import json
import re
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import expect

from tests.support.bots import BY_CHANCE, FIRST, GREEDY, LOOPS, MEDDLES, MINIMAX, RECURSES, STUBBORN
from tests.support.downloads import zipped
from tests.support.host import Host
from tictactoe import arena

ASSIGNMENTS = Path(__file__).parents[1] / "fixtures" / "assignments-1.json"
# It has all of its worker's JavaScript, which the sandbox does not try to hide.
SPY = """
import js
from pyodide.ffi import to_js

def request(url):
    asking = js.XMLHttpRequest.new()
    asking.open("GET", url, False)
    asking.send()

def socket(url):
    js.WebSocket.new(url.replace("http", "ws"))

def worker(url):
    code = js.Blob.new(to_js([f"fetch('{url}'); import('{url}')"]))
    js.Worker.new(js.URL.createObjectURL(code))

WAYS = [request, socket, worker, lambda url: js.fetch(url), lambda url: js.EventSource.new(url)]
WAYS += [lambda url: js.Worker.new(url), lambda url: js.eval(f"fetch('{url}')")]
WAYS += [lambda url: js.FontFace.new("f", f"url({url})").load()]
WAYS += [lambda url: js.WorkerGlobalScope.prototype.importScripts.call(js.self, url)]
WAYS += [lambda url: __import__("urllib.request").request.urlopen(url, timeout=0.1)]
STORES = {
    "indexedDB": lambda: js.indexedDB.open("tictactoe"),
    "caches": lambda: js.caches.keys(),
    "localStorage": lambda: js.localStorage.length,
    "document": lambda: js.document.title,
    "RTCPeerConnection": lambda: js.RTCPeerConnection,
}

def move(board):
    if len(board.history) == 1:
        for way in WAYS:
            for url in TARGETS:
                try:
                    way(url)
                except BaseException:
                    pass
        js.BroadcastChannel.new("overheard").postMessage("leak")
        reached = []
        for name, reach in STORES.items():
            try:
                reach()
                reached.append(name)
            except BaseException:
                pass
        print("origin", js.self.origin, "reached", reached)
    return board.legal_moves[0]
"""
# In the place of its second reply, it sends what later cells would start from.
FORGES_A_KIT = """
from pyodide.ffi import create_proxy, to_js
port, kit = js.MessagePort.prototype, to_js([js.Blob.new() for _ in range(3)])
send = port.postMessage
port.postMessage = create_proxy(lambda this, reply: send.call(this, kit), capture_this=True)
"""
IN_A_CELL = """async ({ sandboxes }, [number, opening, move]) => {
  await sandboxes.start(number, "", () => {});
  await sandboxes.ask(number, JSON.stringify(opening), 60);
  const ask = () => sandboxes.ask(number, JSON.stringify(move), 60);
  const replies = [await ask(), await ask()];
  sandboxes.stop(number);
  return replies;
}"""
OVERHEAR = """() => {
  window.channel = new BroadcastChannel("overheard");
  channel.onmessage = () => (window.heard = true);
}"""
PASTE = """(element, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""
DROP = """(element, bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.py"));
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
}"""

DROP_ANYWHERE = """(element) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File(["def move(board): pass"], "zoe.py"));
  const how = { dataTransfer, bubbles: true, cancelable: true };
  return element.dispatchEvent(new DragEvent("drop", how));
}"""


def with_bots(**sources):
    items = {f"bots/{name}": {"name": name, "source": code} for name, code in sources.items()}
    return items | {"bots": {"keys": " ".join(sources)}}


def mend_what_is_pasted_typed_and_opened(tab):
    keys, editor, code = tab.page.keyboard, tab("#editor"), tab(".cm-content")
    code.click()
    keys.press("Control+a")
    pasted, mended = "if “🐍”:\n\tx\u200b = '“'", "if \"🐍\":\n    x = '“'"
    code.evaluate(PASTE, "\ufeff" + pasted)
    expect(editor).to_have_js_property("value", mended)
    expect(tab("#notice")).to_contain_text("mended")
    keys.press("Control+z")
    expect(editor).to_have_js_property("value", pasted)
    expect(tab(".cm-stray")).to_have_count(3)
    keys.press("Control+y")
    keys.type(" + ‘é’")
    expect(tab(".cm-stray")).to_have_text(["‘", "’"])
    assert tab.accessibility_faults() == []
    for key in ("Escape", "Tab", "Enter"):
        keys.press(key)
    expect(editor).to_have_js_property("value", mended + " + 'é'")
    expect(code).to_be_focused()

    code.evaluate(DROP, list(b"'\xe9'"))
    expect(tab("#bot-opening")).to_be_in_viewport()
    expect(tab("#notice")).to_contain_text("not saved as UTF-8")
    code.evaluate(DROP, list(b"# coding: cp1251\r\n'\xe9'"))
    expect(editor).to_have_js_property("value", "# coding: utf-8\n'й'")


def test_a_bot_is_written_by_keyboard_audited_and_mended_offline(new_tab, host):
    tab = new_tab(offline=True).open()
    tab.wait_until_offline_ready()
    host.stop()
    tab.open("?screen=lab&view=bots")(".cm-content").click()
    keys = tab.page.keyboard
    keys.press("Control+a")
    keys.type("def move(board):\nprint(board)\nreturn board.legal_moves[1]")
    keys.press("Escape")
    keys.press("Tab")
    expect(tab("#audit-bot")).to_be_focused()
    keys.press("Enter")
    first_failing = tab(".check-row[open]")
    expect(first_failing).to_contain_text("On line 3 it raised IndexError")
    expect(tab(".cm-blamed")).to_have_text("    return board.legal_moves[1]")
    expect(first_failing.locator(".printout")).to_contain_text("a b c")
    expect(tab(".cm-blamed")).to_have_css("text-indent", re.compile("^-"))
    assert tab.accessibility_faults() == []
    written = tab("#editor").evaluate("editor => editor.value")
    for source in ("\n\n1/0", written):  # the blame stays on its line, which has moved
        tab(".cm-content").press("Control+a")
        tab(".cm-content").evaluate(PASTE, source)
        tab("#audit-bot").click()
        expect(tab(".cm-blamed")).to_have_text(source.splitlines()[2])

    expect(tab.reload()(".cm-content")).to_contain_text("legal_moves[1]")
    mend_what_is_pasted_typed_and_opened(tab)
    file = {"name": "Ann.py", "mimeType": "text/plain", "buffer": MINIMAX.encode("utf-16")}
    tab("#bot-file").set_input_files(file)
    expect(tab("#bot-name")).to_have_value("Ann")
    tab("#audit-bot").click()
    expect(tab("#findings-verdict")).to_have_text("Proven unbeatable.")
    tab("#save-bot").click()
    keys.type("Zoë Ng")
    assert tab.accessibility_faults() == []
    with tab.page.expect_download() as download:
        keys.press("Enter")
    assert download.value.path().read_text("utf-8") == "# Name: Zoë Ng\n" + MINIMAX
    expect(tab("#handed-in")).to_be_focused()
    keys.press("Enter")
    expect(tab("#save-bot")).to_be_focused()

    tab(".cm-content").click()
    keys.insert_text("#" * 50_000)
    expect(tab("#notice")).to_contain_text("50,000 characters")
    tab("#play-bot").click()
    tab.play("b2")
    expect(tab('[data-cell][data-mark="O"]')).to_have_count(1)
    assert tab.play_out() != "X" and len(tab.marks()) > 4
    set_an_assignment_and_open_its_link(tab)


def set_an_assignment_and_open_its_link(tab):
    """Only here is a link written by the browser, and read by MicroPython."""
    instructions = "<b>Zoë</b> 你好 🐍\n\nاكتب بوتًا"
    tab.go("?screen=lab&view=teach", "#assignment-title")("#assignment-title").fill("Week 1")
    tab("#assignment-instructions").fill(instructions)
    tab("#assignment-starter").fill(MINIMAX)
    tab("#share-assignment").click()
    expect(tab("#link-qr")).to_be_visible()
    link = "?" + tab("#share-link").input_value().partition("?")[2]
    expect(tab.go(link[:-9], "#notice")("#notice")).to_contain_text("cut short")
    assert tab.go(link, "#task-title")("#task-instructions").text_content() == instructions
    expect(tab("#editor")).to_have_js_property("value", MINIMAX)
    assert tab.accessibility_faults() == []
    saved = json.loads(ASSIGNMENTS.read_bytes())["link"]  # which zlib wrote
    expect(tab.go(saved, "#task-title")("#task-title")).to_have_text("Zoë's first bot")


def leave_with_code_that_is_not_saved(tab):
    tab.go("?screen=lab&view=bots&bot=two", "#editor")(".cm-content").click()
    tab.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    tab.page.keyboard.type("#mine")
    expect(tab("#rescue-bot")).to_be_in_viewport()
    expect(tab("#editor-keys")).not_to_contain_text("Saved", use_inner_text=True)
    tab("#bot-list").select_option("one")
    with tab.page.expect_event("dialog") as asked:
        tab.page.once("dialog", lambda dialog: dialog.dismiss())
        tab.page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"

    tab("#bot-list").select_option("two")
    expect(tab(".cm-content")).to_contain_text("#mine")
    tab(".cm-content").press("Control+z")  # its history has outlasted the look at another bot
    expect(tab(".cm-content")).not_to_contain_text("#mine")


def test_a_bot_reaches_no_network_or_saves_and_unsaved_code_is_asked_about(
    new_tab, host, site_root
):
    other = Host(site_root)
    try:
        targets = [host.url + "leak", other.url + "leak"]
        spy = f"TARGETS = {json.dumps(targets)}\n{SPY}"
        tab = new_tab(saved=with_bots(one=FIRST, two=FIRST, spy=spy)).open("?screen=lab&view=bots")
        tab.page.evaluate(OVERHEAR)
        tab("#play-bot").click()
        before = tab.stored()
        assert tab.play_out()
        expect(tab("#game-output")).to_have_text("origin null reached []")
        tab.page.wait_for_timeout(500)  # for whatever it has left running
        assert host.asked_for("leak") == other.requests == []
        assert tab.stored() == before and not tab.page.evaluate("window.heard")
    finally:
        other.stop()
    tab.errors.clear()  # the browser logs each refusal
    tab.requests[:] = [url for url in tab.requests if url not in targets]
    mark_a_class(tab)
    leave_with_code_that_is_not_saved(tab)


def mark_a_class(tab):
    tab.go("?screen=lab&view=class", "#class-drop")
    work = {"Ada_1_assignsubmission_file/bot.py": FIRST, "Émile_2_assignsubmission_file/a.py": "é"}
    download = {"name": "class.zip", "mimeType": "application/zip", "buffer": zipped(work)}
    tab("#class-files").set_input_files(download)
    tab("#mark-class").click()
    expect(tab("#marks-rows .marks-score")).to_have_text([re.compile(r"^[2-8]\d$"), "0"])
    assert tab.accessibility_faults() == []
    tab("#marks-rows .open-student").last.click()
    expect(tab("#listing-text")).to_have_text("é")
    expect(tab("#blamed-line")).to_be_visible()
    assert tab("#heading").evaluate(DROP_ANYWHERE) is False  # so the browser would not leave
    expect(tab("#marks-rows .open-student")).to_have_text(["Ada", "Émile", "zoe"])


def test_bad_bots_forfeit_while_the_page_stays_live_and_a_seed_repeats_games(new_tab, tmp_path):
    bad = {"loops": LOOPS, "stubborn": STUBBORN, "greedy": GREEDY, "recurses": RECURSES}
    form = {"games": 1, "left_out": "bot-mine level-medium level-hard level-best"}
    saved = with_bots(first=FIRST, mine=BY_CHANCE, **bad) | {"arena": form}
    tab = new_tab(saved=saved).open("?screen=lab&view=arena")
    causes = {
        "loops": "forfeited: on line",
        "stubborn": "forfeited: it took more than 3 seconds",
        "greedy": "on line 4 it ran out of memory",
        "recurses": "on line 5 it raised RecursionError",
    }
    for name in bad:
        tab(f'[name="bot-{name}"]').uncheck()
    tab('[name="level-easy"]').uncheck()
    for name, cause in causes.items():
        tab(f'[name="bot-{name}"]').check()
        tab("#run-arena").press("Enter")
        tab.visit("play").play("b2")
        tab.visit("lab")("#bouts li").filter(has_text=name).wait_for()
        expect(tab("#arena-words")).to_contain_text("1 game played")
        expect(tab("#bouts li")).to_contain_text([cause])
        expect(tab("#arena-apart li")).to_contain_text([name])
        tab(f'[name="bot-{name}"]').uncheck()
    assert tab.accessibility_faults() == []
    tab("#bouts button").first.click()
    expect(tab("#graph")).to_be_visible()
    play_the_same_games_as_on_the_command_line_even_with_numpy(tab, tmp_path)
    start_a_cell_after_one_that_meddles(tab)


def start_a_cell_after_one_that_meddles(tab):
    def replies_of(number, source):
        files = {"bot.py": b64encode((source + FIRST).encode()).decode()}
        opening = {"do": "open", "entry": "bot.py", "files": files, "package": "", "seconds": 5}
        move = {"do": "move", "game": "classic", "moves": [], "seed": 1}
        return tab("iframe[src$='sandbox.html']").evaluate(IN_A_CELL, [number, opening, move])

    assert replies_of(-1, MEDDLES + FORGES_A_KIT)[1]["kind"] == "crashed"
    assert '"False False False ' in replies_of(-2, MEDDLES)[0]["text"]


def play_the_same_games_as_on_the_command_line_even_with_numpy(tab, tmp_path):
    tab.go("?screen=lab&view=arena", "#arena")('[name="bot-first"]').uncheck()
    for name in ("bot-mine", "level-easy"):
        tab(f'[name="{name}"]').check()
    tab.choose_game("#arena-game", "4x4")
    tab("#arena-count").select_option("4")
    tab("#arena-seed").fill("5")
    tab("#run-arena").click()
    (tmp_path / "mine.py").write_text(BY_CHANCE)
    table = arena({"mine": tmp_path / "mine.py", "Easy": "easy"}, "4x4", games=4, seed=5)
    assert table.rows[0].distinct == 4 and not any(game.forfeit for game in table.games)
    expect(tab("#arena-words")).to_contain_text("4 games played")
    with tab.page.expect_download() as download:
        tab("#export-arena").click()
    assert download.value.path().read_bytes() == table.csv().encode("utf-8-sig")
    step_through_a_knockout_with_a_presenters_keys(tab)
    project_a_large_board_whole(tab)


def project_a_large_board_whole(tab):
    tab.go("?screen=lab&view=arena", "#arena")
    tab.choose_game("#arena-game", "gomoku")("#arena-count").select_option("2")
    tab("#run-arena").click()
    expect(tab("#arena-words")).to_contain_text("2 games played")
    tab("#project").click()
    tab("#start-knockout").click()
    tab("#stage.large").wait_for()
    for part in ("#board", "#knockout-next"):
        expect(tab(part)).to_be_in_viewport(ratio=1)
    tab("#return-board").click()


def step_through_a_knockout_with_a_presenters_keys(tab):
    tab("#project").click()
    expect(tab("nav")).to_be_hidden()
    tab("#start-knockout").click()
    marks = tab('#board [data-cell]:not([data-mark=""])')
    expect(tab("#knockout-next")).to_be_focused()
    tab("#heading").focus()
    for key, count in ((" ", 1), ("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2)):
        tab.page.keyboard.press(key)
        expect(marks).to_have_count(count)
    tab("#return-board").click()
    expect(tab("#start-knockout")).to_have_text("Back to the knockout")
