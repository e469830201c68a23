// Chooses the language, fetches its catalog and translates markup: the loading screen needs all
// that before Python runs. It keeps to the JavaScript of 2017, for the notice in an old browser.
window.language = (() => {
  const DIRECTIONS = JSON.parse(`{{directions}}`); // by the code of each language that there is
  const ATTRIBUTES = JSON.parse(`{{spoken_attributes}}`);
  const PATIENCE_MS = 9000; // just less than the loader's
  const root = document.documentElement;
  const known = (tag) => Object.keys(DIRECTIONS).find((code) => code === `${tag}`.toLowerCase().split(/[^a-z]/)[0]) || "";
  const preferred = [...(navigator.languages || []), navigator.language];
  const language = { catalog: new Map(), ofBrowser: preferred.map(known).find(Boolean) || "en" };

  function saved() {
    try {
      return JSON.parse(localStorage.getItem("tictactoe.saves/preferences")).language;
    } catch (error) {
      return "";
    }
  }

  function use(code) {
    // The browser's region shapes numbers and dates, but Taiwan's would bring another script.
    const region = preferred.map((tag) => /^(?!zh)([a-z]+)-[A-Z]{2}\b/.exec(tag)).find((tag) => tag && tag[1] === code);
    // Digits stay as they are on the board and the keys.
    const locale = `${region ? region[0] : code}-u-nu-latn`;
    Object.assign(language, { code, locale, direction: DIRECTIONS[code] });
    Object.assign(root, { lang: code, dir: language.direction });
  }

  // In a `data-sentence`, each element stands in the message as its number.
  function translateSentence(element) {
    const parts = [...element.children];
    const pieces = [...element.childNodes].map((node) => (parts.includes(node) ? `{${parts.indexOf(node)}}` : node.data));
    const translated = _(pieces.join("")).split(/\{(\d)\}/);
    element.textContent = "";
    element.append(...translated.map((piece, index) => (index % 2 ? parts[piece] : piece)));
  }

  // tools/languages/markup.py finds the same messages.
  language.translate = (node) => {
    if (language.code === "en") return;
    if (node.nodeType === Node.TEXT_NODE) node.data = node.data.replace(/\S(.*\S)?/, (text) => _(text));
    if (node.nodeType === Node.ELEMENT_NODE) {
      for (const name of ATTRIBUTES) if (node.hasAttribute(name)) node.setAttribute(name, _(node.getAttribute(name)));
      if (node.hasAttribute("data-sentence")) return translateSentence(node);
      if (node.matches("script, code, kbd, [translate=no]")) return;
    }
    (node.localName === "template" ? node.content : node).childNodes.forEach(language.translate);
  };
  language.add = (messages) => Object.keys(messages).forEach((key) => language.catalog.set(key, messages[key]));
  language.forWorker = () => ({ code: language.code, locale: language.locale, direction: language.direction, catalog: language.catalog });
  window._ = (message, values = {}) =>
    (language.catalog.get(message) || message).replace(/\{([a-z]+)\}/g, (found, name) => values[name]);

  language.asked = known((/[?&;]lang=(?:%20|\+)*(\w+)/i.exec(location.search) || [])[1]);
  const usual = known(saved()) || language.ofBrowser; // which an installed game starts in
  language.wanted = language.asked || usual;
  use(language.wanted);

  async function load() {
    root.setAttribute("data-untranslated", "");
    const parsed = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
    const get = async (cache) => (await fetch(`${root.dataset.app}/languages/${language.code}.json`, { cache })).json();
    const stall = new Promise((resolve, reject) => setTimeout(reject, PATIENCE_MS));
    try {
      // The browser may have cached a bad answer.
      language.add(await Promise.race([get("default").catch(() => get("reload")), stall]));
    } catch (error) {
      use("en"); // and the app says so
    }
    await parsed;
    language.translate(root);
    if (language.code !== "en" && language.code === usual) document.querySelector("link[rel=manifest]").href = `manifest-${language.code}.webmanifest`;
    root.removeAttribute("data-untranslated");
  }
  language.ready = language.code === "en" ? Promise.resolve() : load();
  return language;
})();
