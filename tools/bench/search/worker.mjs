// Runs the top level under Pyodide: a JSON request a line in, a JSON reply a line out.
import { createInterface } from "node:readline";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.mountNodeFS("/app/engine", process.argv[2]);
// CPU time, so that other work on the machine does not eat into the engine's second.
pyodide.globals.set("clock", () => {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
});
const answer = pyodide.runPython(`
import json, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/app")
from engine.chance import Chance
from engine.rules import game_from_key
from engine.rules.match import Match
from engine.search.service import level_move

def answer(line):
    start, request = clock(), json.loads(line)
    match = Match(game_from_key(request["game"]), request["moves"])
    cell = level_move("best", match, request["seconds"], Chance(request["seed"]), clock)
    return json.dumps({"cell": cell, "seconds": clock() - start})

answer
`);
for await (const line of createInterface({ input: process.stdin })) console.log(answer(line));
