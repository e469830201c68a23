"""The page's share of the engine gives the same answers under the real MicroPython."""

import contextlib
import io
import json
import subprocess

from tools.checkout import ROOT
from tools.site.bundles import page_bundles, page_sources
from tools.site.runtimes import install_node_modules

PAGE_FILES = page_sources(
    {file for files in page_bundles().values() for file in files if file.suffix == ".py"}
)

SCENARIO = r"""
from engine.app.address import parse_pairs
from engine.app.pieces import save_pieces, saved_pieces
from engine.app.saves import Saves, Store
from engine.app.session import Session
from engine.app.settings import Settings
from engine.app.speech import read_board
from engine.chance import Chance
from engine.documents import read_file, salvage
from engine.players.levels import instant_move

chance, store = Chance(7), Store()
save_pieces(Saves(store), "🦄", "👩‍🚀")
for query in (
    "?level=best", "?level=HARD&side=o", "?misere=1&level=best", "?level=55%25",
    "?game=4x4&line=3", "?game=5x5&misere=1", "?game=ultimate", "?game=%ff%f0%9f",
):
    settings = Settings(parse_pairs(query))
    print(settings.query())
    while True:
        session = Session(settings, Saves(store))  # every move comes after a reload
        match = session.match
        if session.awaited_reply():
            cell = instant_move(settings.level, match.game, match.position, chance)
            effects = session.reply(match, cell)
        else:
            effects = session.place(chance.choice(match.game.legal_moves(match.position)))
        print(effects[0][1])
        if session.match.result:
            break
    print(read_board(session.match, saved_pieces(session.saves)))
    print(sorted(session.scores.all_time(settings.slot).items()), session.saves.problem)

for text in ('["\\ud83e\\udd84", "é", 1.5]', "[1 2]", "[1,,2]", '["a", 12', "[" * 99, "[01]"):
    value, fault = salvage(text, 1000)
    print(" ".join(str(item) for item in value), fault)
print(read_file(b'\xff\xfe"\x00\x3e\xd8\x84\xdd"\x00', 100), read_file(b"\xef\xbb\xbf7", 100))
"""


def run_in_micropython(code):
    install_node_modules()
    run = subprocess.run(
        ["node", ROOT / "tests" / "support" / "micropython.mjs"],
        input=json.dumps({"files": PAGE_FILES, "code": code}),
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_every_engine_module_imports_and_every_page_module_compiles():
    engine = [path for path in PAGE_FILES if path.startswith("engine/")]
    modules = [path[:-3].removesuffix("/__init__").replace("/", ".") for path in engine]
    code = f"""
for path in {list(PAGE_FILES)}:
    compile(open(path).read(), path, "exec")
print(len([__import__(module) for module in {modules}]))
"""
    assert int(run_in_micropython(code)) == len(modules) > 20


def test_seeded_games_and_readers_agree_with_cpython():
    with contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(SCENARIO, {})
    assert run_in_micropython(SCENARIO).splitlines() == expected.getvalue().splitlines()
