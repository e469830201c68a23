// CodeMirror as the element <code-editor>, which the page binds like a field.
// It lives in a shadow root, where its styles need no exception to the page's policy.
import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const OF_A_BOARD = "after game history legal_moves lines lines_of_boards near_moves playout result rows size small_boards squares turn"
  .split(" ").map((label) => ({ label }));
const THEME = EditorView.theme({
  "&": { minHeight: "inherit", maxHeight: "inherit", borderRadius: "inherit" },
  "&.cm-focused": { outline: "3px solid var(--accent-ink)" },
  ".cm-scroller": { flexGrow: "1", overflow: "auto", borderRadius: "inherit", fontFamily: "ui-monospace, Menlo, Consolas, monospace" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "0", background: "var(--well)", color: "var(--soft-ink)" },
  ".cm-tooltip": { border: "1px solid var(--field-edge)", background: "var(--card)" },
  ".cm-blamed": { background: "var(--o-tint)", outline: "2px dashed var(--o-ink)", outlineOffset: "-2px" },
  // The padding shows a character that has no width.
  ".cm-stray": { paddingInline: "2px", background: "var(--draw-tint)", outline: "1px solid var(--draw-ink)", outlineOffset: "-1px", borderRadius: "2px" },
  ".tok-keyword, .tok-bool": { color: "var(--accent-ink)", fontWeight: "600" },
  ".tok-string, .tok-string2": { color: "var(--win-ink)" },
  ".tok-number": { color: "var(--draw-ink)" },
  ".tok-definition": { color: "var(--x-ink)" },
  ".tok-comment": { color: "var(--soft-ink)", fontStyle: "italic" },
});

function afterBoard(context) {
  const typed = context.matchBefore(/\bboard\.\w*/);
  return typed && { from: typed.from + "board.".length, options: OF_A_BOARD };
}

// Chromium would keep the selection's colour in an inline style, which the page's policy forbids.
function typeOver({ inputType, data }, view) {
  if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

const STRAY = Decoration.mark({ class: "cm-stray" });
const [MARK, BLAME] = [StateEffect.define(), StateEffect.define()];
// They move with the text. One that was left beyond its end would make the next edit throw.
const decorationsSetBy = (kind) => StateField.define({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(kind))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

// A line that wraps goes on further in than it began, so that its indentation can still be read.
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) => {
  let from = 0;
  return Decoration.set([...doc.iterLines()].map((text) => {
    const depth = `min(${text.search(/[^ ]|$/) + 2}ch, 50vw)`;
    const line = Decoration.line({ attributes: { style: `padding-left: calc(${depth} + 6px); text-indent: calc(-1 * ${depth})` } }).range(from);
    from += text.length + 1;
    return line;
  }));
});

// Python counts in bytes of UTF-8, and writes a span as "4-20".
const bytesOf = (text) => new TextEncoder().encode(text);

function marksAt(spans, text) {
  const [bytes, decoder] = [bytesOf(text), new TextDecoder("utf-8", { ignoreBOM: true })];
  let [byte, place] = [0, 0];
  const placeOf = (offset) => {
    if (offset < byte) [byte, place] = [0, 0];
    place += decoder.decode(bytes.subarray(byte, offset)).length;
    byte = offset;
    return Math.min(place, text.length);
  };
  const ranges = spans.split(" ").map((span) => span.split("-").map(Number).map(placeOf));
  return Decoration.set(ranges.filter(([from, to]) => from < to).map((range) => STRAY.range(...range)), true);
}

function spanOf({ changes, state }) {
  const places = [];
  changes.iterChangedRanges((oldFrom, oldTo, from, to) => places.push(from, to));
  return [places[0], places.at(-1)].map((place) => bytesOf(state.sliceDoc(0, place)).length).join("-");
}

// Only what differs in each line, so that the cursor and the scrolling stay where they are.
function changesBetween(old, wanted) {
  return [...wanted.iterLines()].flatMap((line, index) => {
    const { from, to, text } = old.line(index + 1);
    const shortest = Math.min(text.length, line.length);
    let [head, tail] = [0, 0];
    while (head < shortest && text[head] === line[head]) head++;
    while (head + tail < shortest && text.at(-1 - tail) === line.at(-1 - tail)) tail++;
    return text === line ? [] : { from: from + head, to: to - tail, insert: line.slice(head, line.length - tail) };
  });
}

const askBeforeLeaving = (event) => event.preventDefault();

// `file` says whose `source` it is, `line` is one to blame, and `limit` the most characters.
// A change that would pass it presses the button that `overflow` names.
// A paste or a drop presses the one that `pasted` names, with its span as the value, in place of an input event.
// `marks` has the spans to mark; without it they stay as they were. A dropped file goes to the field `picker`.
// While it has `at-risk`, the browser asks before it leaves the page.
customElements.define("code-editor", class extends HTMLElement {
  static observedAttributes = ["file", "source", "line", "marks", "at-risk"];
  #view = new EditorView({ parent: this.attachShadow({ mode: "open", delegatesFocus: true }) });
  #file;
  #others = new Map(); // each file's state, so that looking at another costs no history
  #line = 0;

  get value() {
    return this.#view.state.doc.toString();
  }

  focus() {
    this.#view.focus();
  }

  // Not at once, since the page may be painting in the middle of an edit.
  attributeChangedCallback() {
    if (this.hasAttribute("at-risk")) addEventListener("beforeunload", askBeforeLeaving);
    else removeEventListener("beforeunload", askBeforeLeaving);
    queueMicrotask(() => this.#update());
  }

  #update() {
    const [view, file, source] = [this.#view, this.getAttribute("file"), this.getAttribute("source") ?? ""];
    const wanted = view.state.toText(source);
    if (file === this.#file && wanted.lines === view.state.doc.lines) {
      // As when it has been mended, which Undo then takes back by itself.
      const changes = changesBetween(view.state.doc, wanted);
      if (changes.length) view.dispatch({ changes, userEvent: "page", annotations: isolateHistory.of("full"), filter: false });
    } else {
      this.#others.set(this.#file, view.state);
      const left = this.#others.get(file);
      const isCurrent = left?.doc.toString() === source;
      [this.#file, this.#line] = [file, null];
      view.setState(isCurrent ? left : EditorState.create({ doc: source, extensions: this.#extensions() }));
    }
    if (this.hasAttribute("marks")) view.dispatch({ effects: MARK.of(marksAt(this.getAttribute("marks"), source)) });
    const line = Math.min(Number(this.getAttribute("line")), view.state.doc.lines);
    if (line === this.#line) return;
    this.#line = line;
    const marks = line ? [Decoration.line({ class: "cm-blamed" }).range(view.state.doc.line(line).from)] : [];
    view.dispatch({ effects: BLAME.of(Decoration.set(marks)) });
    if (line) view.scrollDOM.scrollTop = view.lineBlockAt(marks[0].from).top - view.scrollDOM.clientHeight / 2;
  }

  #extensions() {
    const named = (attribute) => document.getElementById(this.getAttribute(attribute));
    const tell = (update) => {
      const was = (kind) => update.transactions.some((transaction) => transaction.isUserEvent(kind));
      if (was("input.paste") || was("input.drop")) Object.assign(named("pasted"), { value: spanOf(update) }).click();
      else if (!was("page")) this.dispatchEvent(new Event("input", { bubbles: true }));
    };
    // CodeMirror would read it as UTF-8, whatever it is.
    const drop = ({ dataTransfer: { files } }) => {
      if (files.length) Object.assign(named("picker"), { files }).dispatchEvent(new Event("change", { bubbles: true }));
      return files.length > 0;
    };
    const fits = ({ newDoc, startState }) => {
      const isShort = newDoc.length <= Math.max(Number(this.getAttribute("limit")), startState.doc.length);
      if (!isShort) queueMicrotask(() => named("overflow").click());
      return isShort;
    };
    return [
      ...[lineNumbers(), history(), indentOnInput(), bracketMatching(), python(), THEME, EditorView.lineWrapping, hangingIndents],
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      autocompletion({ override: [afterBoard], icons: false, selectOnOpen: false }),
      keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
      EditorView.contentAttributes.of({ "aria-label": this.getAttribute("label"), tabindex: "0" }),
      EditorState.phrases.of({ Completions: _("Completions"), "Selection deleted": _("Selection deleted") }),
      // MicroPython drops a byte-order mark from the start of a text that it gives us, so none may stand there.
      EditorView.clipboardInputFilter.of((text, { selection }) => (selection.main.from ? text : text.replace(/^\ufeff+/, ""))),
      EditorState.changeFilter.of(fits),
      // The browser's own comes before the editor has taken the change in.
      EditorView.domEventHandlers({ input: (event) => event.stopPropagation(), beforeinput: typeOver, drop }),
      // Even if it closes a list of completions, and for longer than CodeMirror would allow.
      EditorView.domEventObservers({ keyup: ({ key }, view) => key === "Escape" && view.setTabFocusMode(60000) }),
      EditorView.updateListener.of((update) => update.docChanged && tell(update)),
      [MARK, BLAME].map(decorationsSetBy),
    ];
  }
});
