// @ts-check

/** @typedef {import("../typescript/src/schema.gen.js").components["schemas"]} Schemas */
/** @typedef {Partial<Omit<Schemas["SearchResult"], "url">> & { url: string }} Result */
/** @typedef {Schemas["ExtractResponse"] | Schemas["SearchResponse"]} Answer */
/** @typedef {Partial<Schemas["ExtractRequest"] & Schemas["SearchRequest"]>} Fields */
/** @typedef {{ createHTML(html: string): string }} Policy */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function byID(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is missing`);
  return found;
}

/** @param {string} id */
const part = (id) => byID(id, HTMLElement);
/** @param {string} id */
const input = (id) => byID(id, HTMLInputElement);
/** @param {string} id */
const choice = (id) => byID(id, HTMLSelectElement).value;

/**
 * Makes an element. Strings become text nodes, so a page's words stay words.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The one way for HTML to enter this page, and only the preview route's answer takes it.
const previews = (() => {
  const { trustedTypes } = /** @type {{ trustedTypes?: { createPolicy(name: string, rules: Policy): Policy } }} */ (globalThis);
  /** @type {Policy} */
  const rules = { createHTML: (html) => html };
  return trustedTypes?.createPolicy("preview", rules) ?? rules;
})();

const addressPattern = /^[<"']?([a-z]+:\/\/|(localhost|\[[\da-f:]+\]|\d+(\.\d+){3}|[^\s/:@]+\.\p{L}[\p{L}\d-]+)(:\d+)?([/?#>"']|$))/iu;

/** Returns the URLs in the input, or none if it is a search. */
function typedURLs() {
  const text = input("input").value.trim();
  const words = text.split(/,?\s+/);
  if (choice("kind") === "search") return [];
  if (words.every((word) => addressPattern.test(word))) return words;
  return choice("kind") === "extract" || /^[<"']?https?:\/\//i.test(text) ? [text] : [];
}

/** Returns the options that differ from the API's defaults. */
function chosenOptions() {
  return /** @type {Fields} */ ({
    max_tokens: input("max-tokens").valueAsNumber || undefined,
    scope: choice("scope") || undefined,
    selector: input("selector").value.trim() || undefined,
    include_links: input("links").checked ? undefined : false,
    include_images: input("images").checked || undefined,
  });
}

/**
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} signal
 */
function post(route, body, signal) {
  const key = input("key")
    .value.trim()
    .replace(/^(Authorization:\s*)?Bearer\s+/i, "");
  return fetch(route, { method: "POST", body, signal, headers: key ? { Authorization: `Bearer ${key}` } : {} });
}

/**
 * @param {string} route
 * @param {string} body
 */
function showCurl(route, body) {
  /** @param {string} text */
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const address = new URL(route, location.origin + location.pathname).href;
  const key = part("key-field").hidden ? "" : ' -H "Authorization: Bearer $OKUR_KEY"';
  part("curl").textContent = `curl ${quoted(address)}${key} -d ${quoted(body)}`;
  part("copy").textContent = "Copy";
  part("same-call").hidden = false;
}

/**
 * @param {string} text
 * @param {"" | "problem"} kind
 */
function say(text, kind = "") {
  Object.assign(part("status"), { textContent: text, className: kind });
}

let latest = new AbortController();

/**
 * Makes a call in place of any that is under way, and shows how it ends.
 * @param {"extract" | "search"} route
 * @param {Fields} fields
 */
async function call(route, fields) {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const body = JSON.stringify(fields);
  say(route === "search" ? "Searching…" : "Reading…");
  part("answer").ariaBusy = "true";
  /** @type {HTMLElement[]} */
  let shown = [];
  try {
    const answer = await answerOf(await post(route, body, signal));
    const results = resultsOf(answer);
    const cards = await Promise.all(results.map((result) => card(result, fields, signal)));
    signal.throwIfAborted();
    shown = [
      ...cards,
      ...notes("notes" in answer ? answer.notes : []),
      make("pre", { className: "json" }, JSON.stringify(answer, null, 2)),
    ];
    say(summary(results, answer.response_time));
  } catch (error) {
    if (signal.aborted) return;
    say(error instanceof Error ? error.message : String(error), "problem");
  }
  part("answer").replaceChildren(...shown);
  part("answer").ariaBusy = "false";
  part("views").hidden = shown.length === 0;
  showCurl(route, body);
}

/**
 * @param {Response} response
 * @returns {Promise<Answer>}
 */
async function answerOf(response) {
  if (response.ok) return response.json();
  if (response.status === 401) {
    part("key-field").hidden = false;
    input("key").focus();
  }
  /** @type {Partial<Schemas["Problem"]>} */
  const problem = await response.json().catch(() => ({})); // a proxy's error is not JSON
  throw new Error(`Error ${response.status}: ${problem.detail?.error ?? response.statusText}`);
}

/**
 * @param {Answer} answer
 * @returns {Result[]}
 */
function resultsOf(answer) {
  return "failed_results" in answer ? [...answer.results, ...answer.failed_results] : answer.results;
}

/**
 * @param {Result[]} results
 * @param {number} seconds
 */
function summary(results, seconds) {
  const read = results.filter((result) => result.outcome === "ok").length;
  const tokens = results.reduce((sum, result) => sum + (result.tokens ?? 0), 0);
  return `${read} of ${results.length} read · ${tokens.toLocaleString("en")} tokens · ${Math.round(seconds * 1000)} ms`;
}

/**
 * @param {Result} result
 * @param {Fields} fields the request that it answers
 * @param {AbortSignal} signal
 */
async function card(result, fields, signal) {
  const element = make("article", { className: result.error ? "failed" : "" });
  if (result.title) element.append(make("h2", { dir: "auto" }, result.title));
  element.append(make("p", { className: "aside" }, link(result.final_url || result.url)), facts(result));
  if (result.error) element.append(make("p", { className: "problem" }, result.error));
  // A failed search result's content repeats the error before its snippet.
  const text = (result.error ? result.snippet : (result.raw_content ?? result.content)) ?? "";
  if (text) element.append(await rendered(text, signal), make("pre", { className: "markdown", dir: "auto" }, text));
  if (result.passages) element.append(passages(result.passages));
  const leftOut = (result.left_out ?? []).map(({ label, tokens }) => `left out of the main content: ${label} (${tokens} tokens)`);
  element.append(...notes([...(result.notes ?? []), ...leftOut]), onward(result, fields));
  return element;
}

/** @param {Result} result */
function facts(result) {
  const known = [
    result.site_status && `HTTP ${result.site_status}`,
    result.content_type,
    result.tokens && `${result.tokens.toLocaleString("en")} tokens`,
    result.truncated && "cut to fit",
    result.rendered && "read in a browser",
    result.score !== undefined && `score ${result.score.toFixed(2)}`,
    result.published_date,
    ...(result.signals ?? []),
  ];
  return make("p", { className: "aside" }, make("code", { className: "outcome" }, result.outcome ?? ""), known.filter(Boolean).join(" · "));
}

/**
 * @param {string} address
 * @param {string} words
 */
function link(address, words = address) {
  return /^https?:\/\//i.test(address) ? make("a", { href: address, target: "_blank", rel: "noreferrer" }, words) : words;
}

/** @param {string[]} sentences */
function notes(sentences) {
  return sentences.map((note) => make("p", { className: "aside" }, `Note: ${note}`));
}

/**
 * @param {string} markdown
 * @param {AbortSignal} signal
 */
async function rendered(markdown, signal) {
  const element = make("div", { className: "rendered", dir: "auto" });
  const response = await post("playground/preview", markdown, signal);
  if (response.ok) {
    element.innerHTML = previews.createHTML(await response.text());
  } else {
    const why = response.status === 413 ? await response.text() : `the preview failed with ${response.status}`;
    element.append(...notes([`shown as Markdown, because ${why.trim()}.`]), make("pre", {}, markdown));
  }
  return element;
}

/** @param {Schemas["Passage"][]} found */
function passages(found) {
  const quotes = found.map(({ text, url, heading_path, score }) =>
    make(
      "blockquote",
      { dir: "auto" },
      make("p", {}, text),
      make("p", { className: "aside" }, link(url, heading_path.join(" › ") || url), ` · score ${score.toFixed(2)}`),
    ),
  );
  const none = make("p", { className: "aside" }, "No passages. They come with a search, or with a question under Options.");
  return make("div", { className: "passages" }, ...(quotes.length > 0 ? quotes : [none]));
}

/**
 * Returns the buttons that lead to the rest of a page.
 * @param {Result} result
 * @param {Fields} fields
 */
function onward(result, fields) {
  const buttons = make("div", { className: "onward" });
  /** @type {(words: string, cursor?: string) => void} */
  const add = (words, cursor) => {
    const onclick = () => {
      part("status").focus(); // the button is about to go
      void call("extract", { ...fields, urls: [result.url], query: undefined, cursor });
    };
    buttons.append(make("button", { type: "button", onclick }, words));
  };
  if (fields.query && !result.error) add("Read the whole page");
  if (result.next_cursor) add("Next part", result.next_cursor);
  if (result.top_cursor || fields.cursor) add("Back to the start", result.top_cursor);
  for (const { heading, cursor } of result.outline ?? []) add(`§ ${heading}`, cursor);
  return buttons;
}

part("call").addEventListener("input", () => {
  part("send").textContent = typedURLs().length > 0 || !input("input").value.trim() ? "Read" : "Search";
});

part("call").addEventListener("submit", (event) => {
  event.preventDefault();
  const urls = typedURLs();
  if (urls.length > 0) {
    void call("extract", { urls, query: input("question").value.trim() || undefined, ...chosenOptions() });
  } else {
    void call("search", { query: input("input").value.trim(), ...chosenOptions() });
  }
});

part("views").addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) part("answer").dataset.view = target.value;
});

part("copy").addEventListener("click", async () => {
  getSelection()?.selectAllChildren(part("curl"));
  // Without HTTPS there is no clipboard, and the selection has to do.
  await navigator.clipboard?.writeText(part("curl").textContent ?? "");
  part("copy").textContent = navigator.clipboard ? "Copied" : "Selected";
});
