// Runs the search service under Pyodide: a JSON request a line in, a JSON reply a line out.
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
from engine.search.service import choose

def answer(line):
    start = clock()
    thinking = choose(json.loads(line), clock)
    try:
        while True:
            next(thinking)
    except StopIteration as end:
        return json.dumps({**end.value, "seconds": clock() - start})

answer
`);
for await (const line of createInterface({ input: process.stdin })) console.log(answer(line));
