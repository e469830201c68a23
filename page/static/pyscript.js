// Starts PyScript. Its hook for its own workers, which the game does not use, is built with eval;
// without that hook the page can forbid eval altogether.
import { hooks } from "../{{pyscript}}/core.js";

hooks.worker.onBeforeRunAsync.clear();
