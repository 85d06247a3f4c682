// The table of sources. Whatever comes from the corpus goes in as textContent, never as markup.
"use strict";
(() => {
  const PAGE = 50;
  const FILTERS = ["q", "only", "tradition", "years"];
  const NUMERIC = ["year", "cited"];
  const RESPELT = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", ħ: "h", ı: "i", þ: "th", ß: "ss", ς: "σ" };
  const byId = (id) => document.getElementById(id);
  const number = (count) => count.toLocaleString("en");
  const { columns, states, rows } = window.litgitSources;
  const sources = rows.map((row) => {
    const source = {};
    columns.forEach((column, at) => (source[column] = row[at]));
    return source;
  });
  const buttons = [...document.querySelectorAll("[data-sort]")];
  const orders = new Map();
  let sort, matches, shown, saving;

  // As in `litgit list`: case, accents, optional vowel signs and punctuation make no difference.
  function fold(text) {
    if (/^[ -~]*$/.test(text)) return text.toLowerCase().replace(/[^a-z0-9 ]+/g, "");
    return text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u02b0-\u036f\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670]|[^\p{L}\p{N}\p{M} ]/gu, "")
      .replace(/[æœøłđðħıþßς]/g, (letter) => RESPELT[letter])
      .normalize("NFC");
  }

  function wordsOf(source) {
    const { title, byline, more, venue, year } = source;
    // Without its spaces, so that "tidal-lag" finds "tidal lag".
    return (source.words ??= [title, byline, more, venue, `${year ?? ""}`].map(fold).join("|").replaceAll(" ", ""));
  }

  function ordered() {
    if (!orders.has(sort)) {
      const column = sort.replace("-", "");
      const way = sort.startsWith("-") ? -1 : 1;
      const keyOf = (value) => {
        if (column === "state") return Object.keys(states).indexOf(value);
        return NUMERIC.includes(column) ? value : fold(value).trim() || null;
      };
      const keyed = sources.map((source) => [keyOf(source[column]), source]);
      // What is unknown comes last, either way.
      keyed.sort(([a], [b]) => (a === b ? 0 : a === null ? 1 : b === null ? -1 : a < b ? -way : way));
      orders.set(sort, keyed.map(([, source]) => source));
    }
    return orders.get(sort);
  }

  function matching() {
    const [query, only, tradition, years] = FILTERS.map((id) => byId(id).value);
    const typed = query.replace(/(?:https?:\/\/)?(?:dx\.)?doi\.org\/|\bdoi:/gi, "");
    const words = typed.split(/\s+/).map(fold).filter(Boolean);
    const [first, last] = years.split("..").map(Number);
    const isDated = (year) => (years === "none" ? year === null : year !== null && first <= year && year <= last);
    return ordered().filter(
      (source) =>
        (!only || source.state === only || source.traits.split(" ").includes(only)) &&
        (!tradition || source.tradition === tradition) &&
        (!years || isDated(source.year)) &&
        words.every((word) => wordsOf(source).includes(word)),
    );
  }

  function add(parent, tag, className = "", text = "") {
    const element = parent.appendChild(document.createElement(tag));
    if (className) element.className = className;
    element.textContent = text;
    return element;
  }

  function addRow(source) {
    const row = add(byId("rows"), "tr");
    const traits = source.traits.split(" ");
    const title = add(row, "td", "c-title");
    const link = add(title, "a", "", source.title);
    link.href = `source/${source.page}`;
    link.dir = "auto";
    if (source.lang) link.lang = source.lang;
    if (traits.includes("retracted")) add(title, "span", "tag bad", "Retracted");
    if (traits.includes("guessed")) add(title, "span", "tag warn", "Guessed details");
    if (source.venue) add(add(title, "div", "venue"), "bdi", "", source.venue);
    add(add(row, "td", "c-byline"), "bdi", source.byline ? "" : "muted", source.byline || "unknown");
    add(row, "td", "c-year", source.year ?? "–");
    const doubt = traits.includes("guessed-tradition") ? "?" : "";
    add(row, "td", "c-tradition", source.tradition === "unclassified" ? "" : source.tradition + doubt);
    add(add(row, "td", "c-state"), "span", `state ${source.state}`, states[source.state]);
    add(row, "td", "c-cited", source.cited ? number(source.cited) : "");
    return link;
  }

  function showMore(count = PAGE) {
    const links = matches.slice(shown, shown + count).map(addRow);
    shown += links.length;
    const left = matches.length - shown;
    const all = `${number(sources.length)} ${sources.length === 1 ? "source" : "sources"}`;
    const found = matches.length === sources.length ? all : `${number(matches.length)} of ${all}`;
    byId("tally").textContent = left ? `${found}; the first ${number(shown)} are shown` : found;
    byId("more").hidden = !left;
    byId("more").textContent = `Show ${number(Math.min(left, 4 * PAGE))} more`;
    return links;
  }

  function render(count) {
    matches = matching();
    shown = 0;
    byId("rows").replaceChildren();
    showMore(count);
    byId("table").hidden = !matches.length;
    byId("nothing").hidden = matches.length > 0;
    byId("clear").hidden = !FILTERS.some((id) => byId(id).value);
    for (const button of buttons) {
      if (button.dataset.sort !== sort.replace("-", "")) button.parentNode.removeAttribute("aria-sort");
      else button.parentNode.setAttribute("aria-sort", sort.startsWith("-") ? "descending" : "ascending");
    }
  }

  // The address holds the view, so that it can be sent to someone, and is still there after Back.
  function save() {
    clearTimeout(saving);
    const chosen = FILTERS.map((id) => [id, byId(id).value]).filter(([, value]) => value);
    if (sort !== "-year") chosen.push(["sort", sort]);
    history.replaceState({ shown }, "", `#${new URLSearchParams(chosen)}`);
  }

  function change() {
    render();
    // Browsers limit how often a page may rewrite its address.
    clearTimeout(saving);
    saving = setTimeout(save, 250);
  }

  function restore() {
    if (location.hash === "#main" && matches) return save();
    const given = new URLSearchParams(location.hash.slice(1));
    for (const id of FILTERS) {
      const [control, value] = [byId(id), given.get(id) ?? ""];
      // A link from an earlier report may name what is no longer offered. Ignoring it would show too much.
      if (control.options && ![...control.options].some((option) => option.value === value)) {
        control.add(new Option(value.replace("..", "–"), value));
      }
      control.value = value;
    }
    const isKnown = buttons.some((button) => button.dataset.sort === given.get("sort")?.replace(/^-/, ""));
    sort = isKnown ? given.get("sort") : "-year";
    render(Math.max(PAGE, history.state?.shown ?? 0));
  }

  function clear() {
    for (const id of FILTERS) byId(id).value = "";
    change();
    byId("q").focus();
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const stops = [byId("q"), ...byId("rows").querySelectorAll("a")];
    const at = stops.indexOf(event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = event.key === "/" && at !== 0 ? stops[0] : step && at >= 0 && stops[at + step];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  // Folding every record at the first key would be felt, so it is done while nothing else is.
  function prepare(start) {
    sources.slice(start, start + 500).forEach(wordsOf);
    if (start < sources.length) setTimeout(prepare, 0, start + 500);
  }

  for (const id of FILTERS) byId(id).addEventListener("input", change);
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const column = button.dataset.sort;
      const [usual, other] = NUMERIC.includes(column) ? [`-${column}`, column] : [column, `-${column}`];
      sort = sort === usual ? other : usual;
      change();
    });
  }
  byId("clear").addEventListener("click", clear);
  byId("rows").addEventListener("click", save);
  byId("more").addEventListener("click", () => showMore(4 * PAGE)[0].focus());
  document.addEventListener("keydown", onKey);
  window.addEventListener("hashchange", restore);
  byId("browser").hidden = false;
  restore();
  setTimeout(prepare, 50, 0);
})();
