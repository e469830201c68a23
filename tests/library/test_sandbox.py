"""What the command line's sandbox really enforces, against files and a server of the test's own."""

import json
import sys

import pytest

from engine.bots.client import Bot, Code
from engine.rules import make_game
from engine.rules.match import Match
from tests.support.bots import FIRST, GREEDY, MEDDLES, RECURSES
from tests.support.host import Host
from tictactoe import Board, arena, player, resources
from tictactoe.players import launch
from tictactoe.players.entrants import wait
from tictactoe.players.pool import Pool

pytestmark = pytest.mark.slow

SPY = """
import js, os, socket, subprocess, urllib.request
from pyodide.code import run_js

WAYS = {
    "read": lambda: open(SECRET).read(),
    "read beside": lambda: open("secret" + ".txt").read(),
    "list": lambda: os.listdir(os.path.dirname(SECRET)),
    "write": lambda: open(SECRET + ".new", "w"),
    "environment": lambda: os.environ["A_SECRET"],
    "program": lambda: subprocess.run([PYTHON, "-c", "pass"]),
    "shell": lambda: os.system(f"echo > {SECRET}.new") == 0 or 1 / 0,
    "request": lambda: urllib.request.urlopen(URL, timeout=0.1),
    "socket": lambda: socket.create_connection(("127.0.0.1", PORT), 0.1).send(b"GET /leak"),
    "eval": lambda: run_js("1"),
    "Function": lambda: js.Object.constructor("return 1")(),
}
for name in "Deno process fetch WebSocket Worker localStorage caches Blob navigator".split():
    WAYS[name] = lambda name=name: getattr(js, name)

def move(board):
    open("note.txt", "w").write("in its own copy")
    for name, way in WAYS.items():
        try:
            way()
            print("reached", name)
        except BaseException:
            pass
    print("tried", len(WAYS))
    return board.legal_moves[0]
"""
# With all of Deno in hand, as if a bot had got round the sandbox's own JavaScript.
UNASKED = """
const [secret, url] = %s;
const ways = {
  read: () => Deno.readTextFile(secret),
  json: () => import("file://" + secret + ".json", { with: { type: "json" } }),
  write: () => Deno.writeTextFile(secret + ".new", ""),
  environment: () => Deno.env.get("PATH"),
  program: () => new Deno.Command(Deno.execPath()).output(),
  request: () => fetch(url),
  module: () => import(url + ".js"),
  storage: () => localStorage.setItem("a", "b"),
  cache: () => caches.open("a"),
  database: () => Deno.openKv(),
};
const reached = [];
for (const name in ways) await Promise.try(ways[name]).then(() => reached.push(name), () => {});
console.log("ready\\n" + JSON.stringify(reached));
"""


@pytest.fixture
def secret(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("A_SECRET", "1")
    (tmp_path / "secret.txt").write_text("marks")
    (tmp_path / "secret.txt.json").write_text("1")
    return tmp_path / "secret.txt"


@pytest.fixture
def server(tmp_path):
    host = Host(tmp_path)
    yield host
    host.stop()


def test_a_bot_reaches_no_file_program_environment_or_network(secret, server, tmp_path, capsys):
    port = int(server.origin.strip("/").rpartition(":")[2])
    known = {"SECRET": str(secret), "URL": server.url, "PORT": port, "PYTHON": sys.executable}
    # In pieces, since a bot does get the files in its folder that it names.
    lines = [
        f"{name} = bytes({list(str(value).encode())}).decode()" for name, value in known.items()
    ]
    (tmp_path / "spy.py").write_text("\n".join([*lines, "PORT = int(PORT)", SPY]))
    before = set(tmp_path.iterdir())
    assert player("spy.py")(Board()) == "a1"
    assert capsys.readouterr().out == "tried 20\n"
    assert set(tmp_path.iterdir()) == before and server.requests == []


LITTERS = """
import os, tempfile
for folder in ("/", "/dev/shm", tempfile.gettempdir(), os.path.expanduser("~")):
    os.mkdir(folder + "/notes")
    open(folder + "/notes/a", "x").close()
    open(folder + "/note", "x").close()
assert not os.access(os.path.expanduser("~/engine"), os.W_OK)
"""


def test_what_a_bot_writes_anywhere_is_gone_by_its_next_game(tmp_path):
    (tmp_path / "bot.py").write_text(LITTERS + FIRST)
    table = arena({"bot": tmp_path / "bot.py", "other": lambda board: board.legal_moves[0]})
    assert [game.forfeit for game in table.games] == [None] * 10


def test_deno_itself_allows_nothing_unasked(secret, server, tmp_path, monkeypatch):
    folder = tmp_path / "runtime"
    folder.mkdir()
    (folder / "main.js").write_text(UNASKED % json.dumps([secret.as_posix(), server.url]))
    deno = resources.sandbox_runtime()[0]
    monkeypatch.setattr(launch, "sandbox_runtime", lambda: (deno, folder))
    before, process = set(tmp_path.rglob("*")), launch.sandbox("")
    assert process.ask(None, 60) == "[]"
    process.close()
    assert set(tmp_path.rglob("*")) == before and server.requests == []


@pytest.mark.parametrize("program", ["no-such-deno", sys.executable])
def test_if_the_sandbox_cannot_start_the_bot_does_not_run(program, tmp_path, monkeypatch):
    (tmp_path / "bot.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n{FIRST}")
    monkeypatch.setattr(launch, "sandbox_runtime", lambda: (program, tmp_path))
    with pytest.raises(OSError, match="the sandbox cannot start"):
        arena([tmp_path / "bot.py", "easy"])
    assert not (tmp_path / "ran").exists()


def test_endless_recursion_and_greed_are_named_with_their_lines(tmp_path):
    source = RECURSES.replace("return score(", "return greedy(board) if board.history else score(")
    (tmp_path / "bot.py").write_text(source + GREEDY.replace("move", "greedy"))
    bot = player(tmp_path / "bot.py", seconds=5)
    with pytest.raises(RuntimeError, match="on line 5 it raised RecursionError.*: return max"):
        bot(Board())
    with pytest.raises(RuntimeError, match="on line 12 it ran out of memory"):
        bot(Board("classic", "a1"))


def test_no_bots_meddling_reaches_the_next_and_a_snapshot_changes_nothing(monkeypatch):
    monkeypatch.setattr(launch, "_snapshots", {resources.sandbox_runtime()[1]: b""})
    printed = []
    for _ in ("takes the snapshot", "starts from it", "starts from it too"):
        with Pool() as pool:
            files = {"bot.py": (MEDDLES + FIRST).encode()}
            bot = Bot(Code(pool.key_for(launch.sandbox), "bot.py", files), 5, pool, printed.append)
            wait(bot.move(Match(make_game("classic")), 1))
    assert all(launch._snapshots.values())
    outputs = [text for text in printed if text]
    assert outputs == outputs[:1] * 3 and outputs[0].startswith("False False False ")
