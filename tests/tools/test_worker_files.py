"""The archives that workers start from, under the real Pyodide."""

import base64
import gzip
import io
import json
import re
import subprocess
import zipfile

import pytest

from tools.checkout import ROOT
from tools.site.runtimes import install_node_modules
from tools.site.worker_files import engine_archives, game_archives

pytestmark = pytest.mark.slow

PART = re.compile(r"([^/]+)\.\w+\.(\d+)\.bin$")  # its file's name, and its number
EVERY_SERVICE = """
import importlib, json, sys, traceback
from engine.evolution.warm_up import warm_up
from engine.players import ALGORITHMS
from engine.players.training_settings import checked
from engine.players.perfect import value
from engine.rules import GAME_NAMES, make_game
from engine.search.service import search_for
from page.worker.serve import SERVICES

for module in SERVICES.values():
    importlib.import_module(module)
for algorithm in ALGORITHMS:
    warm_up(checked({"algorithm": algorithm}))
for game in map(make_game, GAME_NAMES):
    if game.search_tree:
        search_for(game)
    if game.tablebase:
        value(game, game.start)
origins = [getattr(getattr(each, "__spec__", None), "origin", "") for each in sys.modules.values()]
try:
    make_game("chess")
except ValueError:
    print(json.dumps({"origins": origins, "traceback": traceback.format_exc()}))
"""
AUDIT = """
import json, time
from engine.bots.session import Session

session = Session(lambda seconds: None, time.perf_counter, "/bot", True)
files = {"bot.py": %r}
session.answer(json.dumps(dict(do="open", entry="bot.py", files=files, package="", seconds=1)))
print(session.answer(json.dumps(dict(do="move", game="classic", moves=[4], seed=0))))
"""
BOT = """import random, traceback

def move(board):
    try:
        board.after("b2")
    except ValueError:
        traceback.print_exc()
    return random.choise(board.legal_moves)
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory, site):
    install_node_modules()
    folder = tmp_path_factory.mktemp("archives")
    parts = sorted((part for part in map(PART.search, site) if part), key=lambda at: int(at[2]))
    for name in {part[1] for part in parts}:
        packed = b"".join(site[part.string] for part in parts if part[1] == name)
        (folder / name).write_bytes(gzip.decompress(packed))

    def run(code, *archives):
        command = ["node", ROOT / "tests/support/worker.mjs", folder, code, *archives]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


@pytest.fixture(scope="module")
def started(run):
    of_games = {name for names in game_archives().values() for name in names}
    return run(EVERY_SERVICE, "worker.zip", "numpy.zip", "segno.zip", *of_games)


def last_line_of(traceback):
    path, line = re.findall(r'File ".*?(engine/.*)", line (\d+)', traceback)[-1]
    return (ROOT / path).read_text("utf-8").splitlines()[int(line) - 1].strip()


def test_no_service_has_to_compile_a_module(started):
    origins = list(filter(None, started["origins"]))
    assert [origin for origin in origins if origin.endswith(".py")] == []
    assert sum(origin.endswith(".pyc") for origin in origins) > 300


def test_no_games_tree_or_tablebase_is_in_the_workers_own_archive():
    paths = zipfile.ZipFile(io.BytesIO(engine_archives()["worker.zip"])).namelist()
    modules = {path.partition(".")[0].replace("/", ".") for path in paths}
    assert "engine.search.choice" in modules
    assert not any(name[:-4] in modules for names in game_archives().values() for name in names)


def test_a_workers_traceback_points_into_the_real_file(started):
    assert last_line_of(started["traceback"]).startswith("raise UnknownGame")


def test_a_bot_is_told_its_own_line_and_can_print_the_engines(run):
    reply = run(AUDIT % base64.b64encode(BOT.encode()).decode(), "sandbox.zip")
    cause = "AttributeError: module 'random' has no attribute 'choise'. Did you mean: 'choice'?"
    assert reply["forfeit"] == ["error", cause, 8, "return random.choise(board.legal_moves)"]
    assert 'File "/bot/bot.py", line 5, in move' in reply["output"]
    raising = last_line_of(reply["output"])
    assert raising.startswith("raise ") and raising in reply["output"]


def test_the_sandbox_starts_without_compiling_its_sources(run):
    code = """
import json, sys
compiled = []
sys.addaudithook(lambda event, details: event == "compile" and compiled.append(details[1]))
import engine.bots.session
print(json.dumps([file for file in compiled if str(file).endswith(".py")]))
"""
    assert run(code, "sandbox.zip") == []


def test_a_seed_gives_the_same_playouts_in_the_sandbox_as_here(run, capsys):
    code = """
import json, random
from engine.bots.board import Board
chance, keys = random.Random(1), ("classic", "vanishing", "5x5-misere", "ultimate")
print(json.dumps([Board(key, "b2").playout(chance) for key in keys for _ in range(50)]))
"""
    exec(code, {})
    assert run(code, "sandbox.zip") == json.loads(capsys.readouterr().out)
