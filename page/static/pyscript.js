// Starts PyScript. The hook for its own workers is built with eval, which the page forbids.
import { hooks } from "../{{pyscript}}/core.js";

hooks.worker.onBeforeRunAsync.clear();
