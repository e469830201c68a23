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
  const CONTROLS = "button, summary, input, select, textarea, nav a";
  const used = new Set();
  const board = document.getElementById("board");
  const nameOf = (control) =>
    control.dataset.screen || control.id || control.dataset.action || control.name || control.textContent;

  // A question or a QR code may lie over a sheet.
  const topDialog = () => document.querySelector(":modal:not(.sheet)") ?? document.querySelector(":modal");

  const usable = () =>
    all(`:is(${CONTROLS}):not([data-cell], :disabled, ${leaveAlone})`, topDialog() ?? document)
      .filter((control) => control.checkVisibility());

  // Half the time it is one not yet used, or those deep in a screen would seldom be reached.
  function anyControl() {
    const controls = usable();
    const fresh = controls.filter((control) => !used.has(nameOf(control)));
    return pick(fresh.length && random(2) ? fresh : controls);
  }

  // Only to an entry of this same page: any other would end the walk.
  async function travel(by) {
    const entry = navigation.entries()[navigation.currentEntry.index + by];
    if (!entry?.sameDocument) return;
    used.add(by < 0 ? "Back" : "Forward");
    // The app may write its address meanwhile, which cuts the journey short.
    await Promise.allSettled(Object.values(navigation.traverseTo(entry.key)));
  }

  function operate(control) {
    used.add(nameOf(control));
    control.focus();
    if (control.matches("a, button, summary, [type=radio], [type=checkbox]")) return control.click();
    if (control.readOnly) return;
    if (control.options) control.selectedIndex = random(control.length);
    else control.value = control.type === "range" ? random(101) : pick(TEXTS);
    for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
  }

  function illegalState() {
    const count = (selector) => board.querySelectorAll(`[data-cell]${selector}`).length;
    const { turn, result } = board.dataset;
    const lead = count("[data-mark=X]") - count("[data-mark=O]");
    // In Vanishing both sides keep three marks. It shows their ages until the game is over.
    const areLeaving = !lead && count("[data-mark=X]") === 3 && (result || count("[data-lifetime]"));
    const isCalledIllegal = document.getElementById("set-up-problem")?.checkVisibility();
    if (isCalledIllegal) return;
    if (lead !== "XO".indexOf(turn) && !areLeaving) return `X leads by ${lead} with ${turn} to move`;
    if (["X", "O"].includes(result) !== count("[data-winning]") > 0) return "no line for the win";
    if (!result === !count("[data-legal]")) return `legal squares disagree with "${result}"`;
    if (count("[tabindex='0']") !== 1) return "the board is not one tab stop";
    // Until a game on the projector ends, the mover's name is lit instead.
    const seat = document.querySelector('[data-projected] .projected-seat[aria-current="true"]');
    if (!document.getElementById("status").textContent && !seat) return "the status is empty";
  }

  for (let step = 0; step < steps; step++) {
    const dialog = topDialog();
    const roll = random(100);
    if (roll < 4) {
      await travel(roll < 2 ? -1 : 1);
    } else if (dialog) {
      if (roll < 20) dialog.close(); // as Escape does, which no script can press
      else operate(anyControl());
    } else if (roll < 20) {
      const key = { key: pick(KEYS), bubbles: true, cancelable: true };
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", key));
    } else if (roll < 62 && board.checkVisibility()) {
      const legal = all("[data-legal]", board);
      pick(random(4) && legal.length ? legal : all("[data-cell]", board)).click();
    } else if (roll < 36) {
      operate(document.querySelector("nav [data-screen=play]")); // so that most steps have a board
    } else {
      operate(anyControl());
    }
    await new Promise((resolve) => setTimeout(resolve));
    const fault = illegalState();
    if (fault) throw new Error(`step ${step} at ${location.href}: ${fault}`);
  }
  return [...used];
}
