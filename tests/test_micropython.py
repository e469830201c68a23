"""The page's share of the engine gives the same answers under the real MicroPython."""

import json
import re
import subprocess
from functools import cache

import pytest

from tools.checkout import ROOT
from tools.site.bundles import page_bundles
from tools.site.packing import as_bundle, for_micropython
from tools.site.runtimes import install_node_modules

pytestmark = pytest.mark.slow

SUPPORT = [
    ROOT / "tests" / "support" / name
    for name in ("headless.py", "friends.py", "relay.py", "variants.py")
]

# As page/boot.py does, it gives the engine the browser's readers.
AS_ON_THE_PAGE = """
from engine import documents
from page.browser.device import BrowserDevice
from page.browser.json_reader import BrowserJsonReader
from tests.support.headless import Tab

documents.reader, Tab.pairs = BrowserJsonReader(), BrowserDevice.pairs
Tab.host, Tab.is_emoji = BrowserDevice.host, BrowserDevice.is_emoji
"""
GAMES = r"""
from engine.chance import Chance
from tests.support.headless import Browser

chance, browser = Chance(7), Browser()
browser.open().press("preferences.pieces", "🦄", "👩‍🚀")
for query in (
    "?level=best", "?level=HARD&side=o", "?misere=1&level=best", "?level=55%25",
    "?game=4x4&line=3", "?game=5x5&misere=1", "?game=ultimate", "?game=%ff%f0%9f",
    "?game=vanishing&level=best", "?game=vanishing&level=hard", "?game=5x5&level=hard",
):
    tab = browser.open(query)
    print(tab.address)
    while not tab.reload().await_reply().match.result:  # every move comes after a reload
        print(*tab.place(chance.choice(tab.match.legal_moves())).spoken)
        if tab.match.result:
            break
    print(tab.press("keys.read").spoken[-1], tab.tally(), tab["play"]["storage_problem"])
"""
SAVES = r"""
from tests.support.headless import Browser

start = '{"version":1,"pieces":{"X":"\\ud83e\\udd84"},"later":1700000000000,"scores":'
for end in ('"won":3}}}', '"won":3,"lost":12', '"won":1e999}}}', '"won":3 "lost":1}}}', ',,}}}'):
    tab = Browser(start + '{"classic/medium":{' + end).open()
    print(tab.view.pieces["X"], tab.tally(), tab["play"]["storage_problem"])
    print(tab.app.saves.text("later"))
"""
SEARCH = """
from engine.chance import Chance
from tests.support.headless import Browser, Tab

class Waiting(Tab):
    def _AskWorker(self, request):
        pass

chance = Chance(3)
for query in (
    "ultimate&level=hard", "ultimate&level=best", "5x5&level=best&misere=1", "gomoku&level=best"
):
    tab = Waiting(Browser()).open("?game=" + query)
    for _turn in range(5):
        tab.place(chance.choice(tab.match.legal_moves())).await_reply()
    print(tab.moves)
for game in ("vanishing", "5x5", "ultimate", "gomoku"):
    tab = Waiting(Browser()).open("?level=matched&game=" + game)
    tab.app.saves.put("ratings/" + game, {"player": [1700, 200, 0.06]})
    for _turn in range(2):
        tab.place(chance.choice(tab.match.legal_moves())).await_reply()
    print(tab.moves, tab.new_game().notice, tab.app.board.rival_rating)
"""
ADVICE = """
from engine.app.board.values import Value
from engine.chance import Chance
from engine.features.puzzles.days import puzzle_of_the_day
from tests.support.headless import Browser

chance, tab = Chance(1), Browser().open().press("preferences.pieces", "🐱", "")
for misere in "01" * 25:
    tab.go("?opponent=friend&misere=" + misere).press("coach.values")
    while not tab.match.result:
        notes = tab.press("coach.hint").view.notes
        print(tab.notice, " ".join(notes[cell].text for cell in sorted(notes)))
        tab.place(chance.choice(tab.match.legal_moves()))
    print(tab.press("coach.review").spoken[-1])
for score in (-0.481, -0.001, 0.62):
    print(Value(0, "draw", False, None, score).note(False).text)
for day in range(1, 21):
    tab.browser.date = type(tab.browser.date)(2027, 3, day)
    print(tab.press("puzzles.daily").app.board.puzzle.id, tab.notice)
    print(tab.press("coach.hint").notice)
print(puzzle_of_the_day(20800).lines())
for address in ("puzzle=2027-02-29", "puzzle=2027-03-21", "puzzle=0000-01-01", "view=calendar"):
    print(tab.go("?screen=challenges&" + address).notice)
tab.browser.run()
for week in tab.press("screen.month", "-1")["calendar"]["weeks"]:
    print(tab.address, *[day["label"] for day in week["days"]])

from engine.rules import game_from_key, parse_moves, replay
from engine.rules.reasons.gomoku import fault, reason

game = game_from_key("gomoku")
moves = parse_moves(game, "h8 h9 g9 i7 f8 g8 e7 h10 g7 f7 i10 i6 i5 h6 f6 i9 g5 h4 e5 d4 f5 h5 c5")
for count, cell in enumerate(moves):
    position = replay(game, moves[:count])
    for said in (reason(game, position, cell, "", None), fault(game, position, 0, "loss")):
        print(said and (said.text, list(said.about)))
"""
SCREENS = r"""
from engine.features.play.keys import key_meaning
from tests.support.headless import Browser

tab = Browser().open("?opponent=friend").press("screen.name", " Zoë ", "zoë")
tab.press("screen.goal", "", "3")
tab.visit("settings").press("preferences.preset", "🦄 🌈").press("preferences.typing", "🦄🐱", "🌈")
for _game in range(5):
    result = tab.visit("play").play("a1 a2 b1 b2 c1")["result"]
    print(result["verdict"], result["why"], result["standing"], tab.view.pieces["X"])
    tab.press("coach.review").press("screen.step", "2").reload().back().press("ending.again")
for tile in tab.sheet["tiles"]["games"]:
    print(tile["label"], tile["picture"]["x_path"], tile["picture"]["line_path"])
tab.visit("challenges").press("puzzles.pack", "4x4")
print(tab.place(tab.app.board.right_moves()[0]).reload().moves, *tab.history)
print(key_meaning("к", "KeyR", False), key_meaning("ě", "Digit2", False))
"""
LARGE_BOARD = """
from tests.support.headless import Browser

tab = Browser().open("?game=gomoku&opponent=friend").play("h8 a1 i8 a15").touch("j8")
print(tab["aim"]["label"], tab.touch("j8", 0.1).moves, tab.touch("j8").moves)
for text in ("O15", "ｋ８", "١٠ ٢", "p1", "3 x", "é 4"):
    print(tab.press("large_board.type", text).press("large_board.enter").moves, tab.notice)
print(tab.press("keys.read").press("large_board.key", "t").spoken)
"""
OPENINGS = """
from engine.bots.arena import Schedule
from engine.features.arena.tournament import Tournament
from tests.support.friends import Player, play_by_link
from tests.support.headless import Browser

tab = Browser().open("?game=gomoku&opponent=friend&opening=balanced")
print(tab.moves, tab.spoken)
ann, bob = Player(1, query="game=gomoku&opponent=remote&opening=balanced"), Player(2)
for _ in range(2):
    play_by_link(ann, bob, "o15")
    bob.go(ann.go(bob.resign().link()).agree().link())
    ann, bob = bob, ann
    print(ann.link(), bob.moves, bob["remote"]["summary"])
tournament = Tournament(Schedule(tab.match.game, 2, 2, 999999999, True), ["a", "b"], [])
bout = tournament.schedule.match_of(0, 1)[0]
print([ord(letter) for letter in tournament.record_of(bout)[4:]])
print(tournament.read("X()\\u0100\\u00a0#\\u0108").set_up)
"""
NETWORK = """
from engine.learning.link import write_link
from engine.learning.positions import MOVES
from tests.support.headless import Browser

link = write_link("classic-misere", "hyperneat", 2**30 - 1, [moves[-1] for moves in MOVES])
for address in ("?side=O" + link + ").", link[:-1], link[:40] + "u" + link[41:]):
    tab = Browser().open(address)
    tab.browser.run()
    print(tab.notice or tab.play_out(), tab.address, *tab.spoken)
"""
LADDER = """
from engine.features.ladder.characters import CHARACTERS
from tests.support.headless import Browser

tab = Browser().open("?screen=challenges&puzzle=daily").press("coach.hint").press("screen.restart")
while not tab.app.board.is_over:
    tab.place(tab.app.board.right_moves()[0])
print(tab.press("puzzles.share").asked("Share")[0].text)
for character in CHARACTERS[:-1]:
    tab.press("ladder.play", character.kind).play_out()
    print(tab.moves, tab.spoken[-1], tab.reload()["result"]["standing"], tab["rung"]["face"])
print(tab.press("back")["ladder"]["count"])
"""
LEARNERS = """
from tests.support.headless import Browser

for name, teacher in (("menace", "win-or-block"), ("q-learning&misere=1", "itself")):
    tab = Browser().open("?opponent=" + name)
    print(tab.play_out(), tab["learner"]["lesson"])
    tab.app.home.pupil.change("teacher", teacher)
    tab.app.start(tab.app.home.pupil.train(200))
    tab.catch_up().browser.run()
    course = tab.reload().app.home.pupil.course
    print(course.learner.table, [(each.games, each.losing_lines) for each in course.history])
    tab.go("?screen=lab&view=" + name).browser.wait(1)
    tab.press("lab.train")
    for _second in range(9):
        tab.browser.wait(1)
        print(tab["stage-game"]["learner_caption"], tab["stage-pictures"]["learner"].count("<"))
    tab.go("?screen=lab&view=algorithms").browser.wait(1)
    print(tab["figures"]["comparison"].table()[2][:2])
"""
LEARN = r"""
from engine.features.lessons.scripts import SCRIPTS
from tests.support.headless import Browser, Tab

class Waiting(Tab):
    def _AskWorker(self, request):
        pass

tab = Waiting(Browser()).open("?level=easy").play("b2 b1 a1 c3 c1 a3 b3 a2 c2")
tab.choose("opponent", "friend")
tab.press("screen.name", "Émile", "=李").play("a1 a2 b1 b2 c1").visit("learn").browser.run()
print(tab["advice"]["text"], tab["last-game"]["title"])
for kind in ("csv", "txt"):
    tab.press("learn.games").browser.run()
    tab.press("screen.export", kind).browser.run()
    print(tab.asked("Download")[-1].text)
for text in (
    "Try? <https://a.b/?game=5x5&amp;line=3#mo\n> ves=b2%2Ca1，c3>你好", "1. Xb2 Oa1 ?? 2. Xc3 1-0",
    "5 1 9", "❌⭕⬜\n⬜❌⬜\n⬜⬜⭕", "uttt.ai/init?actions=x40o38",
    "b2 é", "(1,2) (3,4)", "#moves=b2,…", "“?screen=challenges&puzzle=一”。",
):
    tab.open("?screen=learn").press("learn.open", text, "classic")
    print(tab.address, tab.view.panels.get("learn", {}).get("problem"))
tab.press("learn.open", "b2 b1 a1", "classic").press("screen.step", "1").play("a1 c3")
print(tab.press("screen.promote").reload().address, tab.spoken[-1])
print(tab["scorecard"]["graph"]["curve"], [side["speech"] for side in tab["scorecard"]["sides"]])
tab.go("?screen=learn&view=review&side=X#moves=b2,b1,b3,a1,a2,c1").press("analysis.mistakes")
print(tab.play("a1").reload().press("screen.next").play("c3")["mistakes"]["words"], tab.address)
tab.open("?screen=learn&view=search&order=1&mirrors=1#moves=b2,a1").browser.run()
for _step in range(12):
    print(tab.press("screen.step", "next")["watch"]["words"], tab["watch"]["saving"])
print(tab["drawing"]["taken"], [node["label"] for node in tab["drawing"]["nodes"]])
for name in sorted(SCRIPTS):
    tab.press("lessons.open", name)
    for step in SCRIPTS[name].steps:
        tab.place(step.move).await_reply()
    print(tab["result"]["why"])
for pack in ("fork", "5x5", "ultimate", "gomoku"):
    right = tab.press("puzzles.pack", pack).app.board.right_moves()
    print(tab.place([cell for cell in tab.match.legal_moves() if cell not in right][0]).notice)
"""
BOTS = r"""
from engine.app.events import Answer
from tests.support.headless import Browser, Tab

class Stuck(Tab):
    "Its bots always answer b2."

    def _StartSandbox(self, request):
        self.send(Answer(request))

    def _AskSandbox(self, request):
        self.later(lambda: self.send(Answer(request, ("reply", '{"cell":4,"output":"é"}'))))

tab = Stuck(Browser()).open("?screen=lab&view=bots").press("screen.add", "minimax")
print(tab["workbench"]["source"][:30], tab.press("screen.play").place("a1").await_reply().moves)
tab.place("c3").browser.run()
print(tab["result"]["why"], tab["bot-game"]["output"])
tab.press("back").press("arena.open").press("screen.set", "games", "4").press("screen.run")
tab.browser.run()
tab.reload().browser.run()
for row in tab["standings"]["rows"]:
    print(row["player"], row["rating"], row["margin"], *[cell["text"] for cell in row["cells"]])
tab.press("screen.export").browser.run()
print(tab.asked("Download")[0].text[1:])
tab.press("arena.knockout").browser.run()
for _press in range(40):
    print(tab.press("screen.skip").moves, tab.view.status, tab["knockout"]["note"])
tab.press("arena.open").browser.run()
tab.press("screen.review", "1").reload().browser.run()
print([side["name"] for side in tab["scorecard"]["sides"]], tab["analysis"]["comment"])
for damage in ("f", "ff", "é0", "7b7d", "31"):
    print(tab.open("?screen=learn&view=review#moves=a1&players=" + damage).address)
"""
CLASS = r"""
import json
from engine.app.events import Answer
from tests.support.headless import Browser, Tab

FAULT = {"fault": ["error", "ValueError: é", 2, "raise"]}
NAMES = ("Zoë", "émile", "Ärne", "adam", "Борис", "анна", "李", "=1", "„Bo“ 2", "2 €")

class Given(Tab):
    "Its worker finds these students, and their bots do not load."

    def _AskWorker(self, request):
        own = {"id": "", "digest": "1", "entry": "bot.py", "files": {"bot.py": "I+kNCnJhaXNlCg=="}}
        students = [dict(own, name=name, source=name) for name in NAMES]
        self.send(Answer(request, {"students": students, "unused": [], "left": 0}))

    def _StartSandbox(self, request):
        self.send(Answer(request))

    def _AskSandbox(self, request):
        self.send(Answer(request, ("reply", json.dumps({"report": FAULT}))))

tab = Given(Browser()).open("?screen=lab&view=class")
for action in (["take", []], ["mark"], ["take", []], ["export"]):
    tab.press("classroom." + action[0], *action[1:]).browser.run()
    print(tab.notice)
print(tab.asked("Download")[0].text, tab["marks"]["summary"])
tab.reload().browser.run()
tab.press("screen.student", tab["marks-rows"]["rows"][1]["key"]).browser.run()
print(tab["student"]["place"], tab["listing"]["text"], tab["listing"]["blame"])
"""
EDITOR = r"""
from engine.bots.coding import declaring_utf8
from tests.support.headless import Browser, Tab

class Idle(Tab):
    def _StartSandbox(self, request):
        pass

tab = Idle(Browser()).open("?screen=lab&view=bots")
code = "if x１ ≥ ２：  # “é”\n\ty = f“{a[‘don’t’]:—^9}”\n\u00a0   z\u200b = '🐍’"
tab.press("screen.edit", code).browser.run()
print(tab["strays"]["marks"], tab["strays"]["words"])
tab.press("screen.mend").browser.run()
print(tab["workbench"]["source"], tab.notice)
print(declaring_utf8("#é\n# coding, coding=\tlatin-1 -*-"))
"""
FRIENDS = r"""
from engine.chance import Chance
from engine.remote import Refused
from engine.remote.codes import find_codes, write_code
from engine.remote.endpoint import read_description
from engine.remote.links import read_link
from tests.support.friends import Player, connect, deliver
from tests.support.headless import DESCRIPTION

ann, bob, chance = Player(1, query="opponent=remote&game=ultimate"), Player(2), Chance(5)
ann.press("friends.set", "name", "Zoë 👩‍🚀\u202e")
mover, other = ann, bob
while not mover.round.result:
    if len(mover.round.moves) == 20:
        connect(ann, bob)
    if mover.place(chance.choice(mover.match.legal_moves())).game.owes_link:
        print(mover.link())
        other.paste("“" + mover.link().upper() + "”")
    deliver(ann, bob)
    mover, other = other, mover
deliver(ann.agree(), bob)
print("\n".join(bob.agree().spoken), bob.tally(), bob.game.series.friend)
for text in ("", "[", "é" * 2001, '{"version":1,"number":1e999}', '{"version":3}', "[1 2]", None):
    print(bob.hear(text).notice.partition("JSON")[0])

more = "a=candidate:1 1 udp 1 2001:db8::5 9 typ host\n"
more += "a=candidate:1 1 udp 1 192.0.2.200 9 typ relay"
print(read_description(DESCRIPTION + more).description(True).replace("\r", ""))

for code in (bob.press("friends.set", "name", "Bob").code_after("invite"), bob.link()):
    for flip in range(0, find_codes(code)[0][1].count, 7):
        kind, bits = find_codes(code)[0]
        bits.value ^= 1 << flip
        try:
            print(read_link(write_code(kind, bits)).code())
        except Refused as cause:
            print(cause)
"""
ROOMS = r"""
from tests.support.relay import Relay

relay = Relay()
ann, bob, eve = relay.player(1), relay.player(2), relay.player(3)
link = ann.place("b2").invite()
bob.join(link).place("a1").reload()
eve.join(link).relay.wait(3)
ann.choose("game", "4x4").relay.wait(1)
for player in (ann, bob.agree(), eve):
    rows = player.press("friends.list")["games"]["rows"]
    print(link, player.state, [row["turn"] for row in rows], "\n".join(player.spoken))
"""
LAB = r"""
from engine.features.lab.pictures.export import svg_file
from engine.features.training.change import change_in
from engine.players.audited import untrained
from tests.support.headless import Browser

browser = Browser({"training": {"generations_per_game": 0}})
browser.records["experiment/3"] = (
    '{"version":1,"name":"Zo\u00eb <1>","settings":{"seed":4000000000},"seeds":3,"generation":0,'
    '"generations":9,"proofs":[7,4],"curve":{"generation":[1,7],"seconds":[0.2,1.7],'
    '"losing_lines":[300.5,0],"fewest":[280,0],"most":[321,0]}}'
)
tab = browser.open("?opponent=evolving&misere=1")
tab.play_out()
print(change_in(untrained("neat").champion.network, tab.match.first(4), "O").text)
tab.visit("lab").press("lab.choose", "lab-view", "network").press("lab.probe", "clear")
browser.run()
figure = tab["figures"]["network"]
print(tab["probe"]["choice"], figure.caption, *figure.table()[1])
tab.press("lab.choose", "lab-view", "settings").press("lab.edit", "seed", "4000000000")
print(tab["draft"]["warning"], tab.press("lab.edit", "hunter", "1.5")["draft"]["warning"])
tab.press("lab.choose", "lab-view", "experiments").browser.run()
print(*[tab["experiments"]["rows"][0][key] for key in ("name", "plan", "result", "state")])
figure = tab["figures"]["experiments"]
print(len(svg_file(figure, "T")), *figure.table()[1])
print(tab.press("lab.svg", "experiments").notice)
print(tab.press("experiments.new", "3")["new-experiment"]["suggestion"])
"""
CHAMPION = f"SAVED = {(ROOT / 'tests/fixtures/champion-v1.json').read_text('utf-8')!r}"
CHAMPION += """
import json
from engine.players.champion import champion_from_data, read_champion, write_champion
from engine.rating.glicko2 import UNRATED, update

for activation in ("relu", "tanh", "sigmoid"):
    data = json.loads(SAVED)
    data["activation"] = activation
    network = read_champion(write_champion(champion_from_data(data))).network
    for position in ((0, 0), (0, 16), (16, 257), (3, 24), (68, 280)):
        print(network.move(position), [int(65536 * out) for out in network.outputs(position)])
print([int(1000 * number) for number in update(UNRATED, [((1400, 50, 0.06), 0.5)])])
"""
VARIANTS = r"""
from engine.bots.arena import Bout, Schedule
from engine.bots.standings import Standings
from engine.features.arena.saved_results import SavedResults
from engine.features.arena.tournament import Tournament
from engine.remote.links import Play, read_link
from engine.remote.report import Report, Round
from engine.rules.match import Match
from tests.support.headless import Browser
from tests.support.variants import Gravity, Wide, full_board, listed

for game in listed(Gravity):
    print(Browser().open("?game=gravity").place("c3").notice)
for game in listed(Wide):
    tab = Browser().open("?game=wide&opponent=friend#moves=Ｈ８,o9,j1\n0")
    print(tab.moves)
    bout, results = Bout(game, 0, 1, 0), Tournament(Schedule(game, 2, 2, 0), ["a", "b"], [])
    bout.match = Match(game, full_board(game))
    results.add(0, results.record_of(bout))
    SavedResults(tab.app.saves).put("arena-results/1", results)
    results = Tournament(results.schedule, ["a", "b"], [])
    list(SavedResults(tab.reload().app.saves).read("arena-results/1", results))
    print(results.bout_of(results.records[0]).match.moves, Standings(2, [bout]).games)
    code = Play(Report("0123abcd", 0, 0, Round(game, bout.match.moves))).code()
    print(code, read_link(code).report.data()["current"]["moves"])
"""


@cache
def bundle():
    page_files = {file for files in page_bundles().values() for file in files}
    return as_bundle(for_micropython([*page_files, *SUPPORT]))


def run_in_micropython(code):
    install_node_modules()
    run = subprocess.run(
        ["node", ROOT / "tests" / "support" / "micropython.mjs"],
        input=json.dumps({"files": bundle(), "code": AS_ON_THE_PAGE + code}),
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_every_engine_module_imports():
    engine = [path for path in bundle() if path.startswith("engine/") and path.endswith(".mpy")]
    modules = [path[:-4].removesuffix("/__init__").replace("/", ".") for path in engine]
    code = f"print(len([__import__(module) for module in {modules}]))"
    assert int(run_in_micropython(code)) == len(modules) > 20


def test_a_traceback_points_into_the_real_file():
    code = """
import sys
from engine.rules.catalog import game_class
try:
    game_class("chess")
except ValueError as error:
    sys.print_exception(error)
"""
    path, line = re.findall(r'File "(.*)", line (\d+)', run_in_micropython(code))[-1]
    assert "raise UnknownGame" in (ROOT / path).read_text("utf-8").splitlines()[int(line) - 1]


@pytest.mark.parametrize(
    "name",
    [
        "GAMES",
        "SAVES",
        "SEARCH",
        "ADVICE",
        "SCREENS",
        "LARGE_BOARD",
        "OPENINGS",
        "NETWORK",
        "LADDER",
        "LEARNERS",
        "LEARN",
        "BOTS",
        "CLASS",
        "EDITOR",
        "FRIENDS",
        "ROOMS",
        "LAB",
        "CHAMPION",
        "VARIANTS",
    ],
)
def test_the_app_behaves_as_on_cpython(name, capsys):
    scenario = globals()[name]
    exec(scenario, {})
    expected = capsys.readouterr().out.splitlines()
    assert run_in_micropython(scenario).splitlines() == expected


def test_the_page_tells_one_emoji_from_anything_else():
    emoji = ["🦄", "❤️", "👍🏽", "👩‍👩‍👧‍👦", "🇳🇿", "7️⃣", "🏳️‍🌈", "⭐", "●", "✓"]
    emoji += ["🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")]
    others = ["", "a", "7", "中", "🦄🌈", "🦄\u200d", "🇳", '"', "<b>", "🦄;", "\ufe0f"]
    code = f"""
from engine.features.preferences.pieces import is_piece
from tests.support.headless import Browser
device = Browser().new_tab()
print([int(is_piece(device, text, "")) for text in {emoji + others}])
"""
    assert json.loads(run_in_micropython(code)) == [1] * len(emoji) + [0] * len(others)


def test_the_page_reads_a_host_and_its_port():
    hosts = {"A.org": "a.org", "a:80": "a:80", "a:443": "a:443", "é.org": "xn--9ca.org"}
    hosts |= {"[2001:db8:0::1]:3478": "[2001:db8::1]:3478", "10.0.0.1:03478": "10.0.0.1:3478"}
    hosts |= dict.fromkeys(["", "a b", "a:0", "a:99999", "a:x", "a:²", "a@b", "a/b", "a#b"], "")
    code = f"print(' '.join([Tab.host(None, text) for text in {list(hosts)}]))"
    assert run_in_micropython(code) == " ".join(hosts.values()) + "\n"
