// Starts PyScript, without two parts of it that the game does not use.
import { hooks } from "../{{pyscript}}/core.js";

// The hook for PyScript's own workers is built with eval, which the page forbids.
hooks.worker.onBeforeRunAsync.clear();

// PyScript would unpack and import its `pyscript` package before main.py, which takes a fifth of
// the start-up. The page talks to the browser through `js` alone.
hooks.main.onReady.add((script) => {
  script.runAsync = async (code) => script.interpreter.runPythonAsync(code);
});
