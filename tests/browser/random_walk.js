// A seeded walk over every control. It runs in the page, where a step costs no round trip.
async ({ seed, steps, leaveAlone }) => {
  const random = (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
  const pick = (items) => items[random(items.length)];
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const KEYS = [..."123456789r", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Escape", "End"];
  const TEXTS = ["", "b2 a1", "e5,e4", "🦄", "<b>x</b>", "-1", "20", "1e99", "#play=1"];
  const used = new Set();

  const usable = () =>
    all("button, summary, input, select, textarea", document.querySelector(":modal") ?? document)
      .filter((control) => !control.matches(`[data-cell], :disabled, ${leaveAlone}`))
      .filter((control) => control.checkVisibility());

  function operate(control) {
    used.add(control.id || control.dataset.action || control.name || control.textContent);
    control.focus();
    if (control.matches("button, summary, [type=radio], [type=checkbox]")) return control.click();
    if (control.readOnly) return;
    if (control.options) control.selectedIndex = random(control.length);
    else control.value = control.type === "range" ? random(101) : pick(TEXTS);
    for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
  }

  function illegalState() {
    const count = (selector) => all(`[data-cell]${selector}`).length;
    const { turn, result } = document.getElementById("board").dataset;
    const lead = count("[data-mark=X]") - count("[data-mark=O]");
    if (lead !== "XO".indexOf(turn)) return `X leads by ${lead} with ${turn} to move`;
    if (["X", "O"].includes(result) !== count("[data-winning]") > 0) return "no line for the win";
    if (!result === !count("[data-legal]")) return `legal squares disagree with "${result}"`;
    if (count("[tabindex='0']") !== 1) return "the board is not one tab stop";
    if (!document.getElementById("status").textContent) return "the status is empty";
  }

  for (let step = 0; step < steps; step++) {
    const kind = document.querySelector(":modal") ? 9 : random(10);
    if (kind < 4) {
      const legal = all("[data-legal]");
      pick(kind && legal.length ? legal : all("[data-cell]")).click();
    } else if (kind < 6) {
      const key = { key: pick(KEYS), bubbles: true, cancelable: true };
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", key));
    } else {
      operate(pick(usable()));
    }
    await new Promise((resolve) => setTimeout(resolve));
    const fault = illegalState();
    if (fault) throw new Error(`step ${step} at ${location.href}: ${fault}`);
  }
  return [...used];
}
