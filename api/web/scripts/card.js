// Shows one page or search result.

/** @import { Fields, Schemas } from "./api.js" */
/** @typedef {Partial<Omit<Schemas["SearchResult"], "url">> & { url: string }} Result */
/**
 * @typedef {object} Context
 * @property {Fields} fields the request that the result answers
 * @property {(url: string, overrides?: Fields) => Promise<void>} read reads on from this answer
 * @property {AbortSignal} signal
 */

import { preview } from "./api.js";
import { aside, counted, make } from "./dom.js";
import { meaningOf } from "./reference.js";
import { openSamplesHere } from "./samples.js";

/**
 * @param {Result} result
 * @param {Context} context
 */
export async function card(result, context) {
  const { outcome = "ok", title, url, final_url } = result;
  const state = outcome === "ok" ? "read" : ["not_read", "not_modified"].includes(outcome) ? "skipped" : "failed";
  const element = make("article", { className: state });
  if (title) element.append(make("h2", { dir: "auto" }, title));
  element.append(aside(outcome === "invalid_url" || outcome === "address_blocked" ? url : link(final_url || url)), facts(result));
  element.append(...(state === "read" ? await content(result, context) : whyNotRead(result)));
  element.append(...notes(result.notes ?? []), ...leftOut(result, context), onward(result, context));
  openSamplesHere(element, context);
  return element;
}

/** @param {Result} result */
function facts(result) {
  const known = [
    result.site_status && `HTTP ${result.site_status}`,
    result.content_type,
    result.tokens && counted(result.tokens, "token"),
    result.truncated && "cut to fit",
    result.rendered && "read in a browser",
    result.score !== undefined && `score ${result.score.toFixed(2)}`,
    result.author,
    result.published_date,
    ...(result.signals ?? []),
  ];
  return aside(make("code", { className: "outcome" }, result.outcome ?? ""), " ", known.filter(Boolean).join(" · "));
}

/** @param {Result} result */
function whyNotRead({ outcome = "not_read", error, snippet }) {
  const [when = [], remedy = []] = meaningOf("Outcome", outcome);
  return [
    make("p", { className: "reason" }, ...(error ? [error] : [...when, "."])),
    aside(make("a", { href: "#schema-Outcome" }, "What to do"), ": ", ...remedy, "."),
    ...(snippet ? [make("blockquote", { dir: "auto" }, snippet)] : []),
  ];
}

/**
 * Returns a page's text once for each view.
 * @param {Result} result
 * @param {Context} context
 */
async function content(result, { fields, signal }) {
  const text = result.raw_content ?? result.content ?? "";
  if (!text) return result.description ? [make("blockquote", { dir: "auto" }, result.description)] : [];
  // A text file comes as it was written, and a source file in a fence.
  const isPlain = fields.format === "text" || (result.content_type === "text/plain" && !text.startsWith("```"));
  const shown = isPlain ? make("div", { className: "plain" }, text) : await rendered(text, signal);
  return [
    make("div", { className: "rendered", dir: "auto" }, shown),
    make("pre", { className: "markdown", dir: "auto" }, text),
    passages(result.passages ?? []),
  ];
}

/**
 * @param {string} markdown
 * @param {AbortSignal} signal
 */
async function rendered(markdown, signal) {
  const page = await preview(markdown, signal);
  if (typeof page === "string") return make("div", {}, ...notes([`shown as Markdown, because ${page}.`]), make("pre", {}, markdown));
  for (const code of page.querySelectorAll('code[class^="language-"]')) {
    code.parentElement?.setAttribute("data-language", code.className.replace("language-", ""));
  }
  return page;
}

/** @param {Schemas["Passage"][]} found */
function passages(found) {
  const quotes = found.map(({ text, url, heading_path, score, left_out }) => {
    const citation = link(url, heading_path.join(" › ") || url);
    if (citation instanceof HTMLElement) citation.dataset.heading = heading_path.at(-1);
    const source = aside(citation, ` · score ${score.toFixed(2)}`, left_out ? " · left out of the main content" : "");
    return make("blockquote", { dir: "auto" }, make("p", {}, text), source);
  });
  const none = aside("No passages. They come with a search, or with a query under Options, For a URL.");
  return make("div", { className: "passages" }, ...(quotes.length > 0 ? quotes : [none]));
}

/** @param {string[]} sentences */
export function notes(sentences) {
  return sentences.map((note) => make("p", { className: "aside note" }, `Note: ${note}`));
}

/**
 * @param {Result} result
 * @param {Context} context
 */
function leftOut({ url, left_out = [] }, { read }) {
  if (left_out.length === 0) return [];
  const parts = left_out.map(({ label, tokens }) => make("li", {}, make("bdi", {}, label), ` (${counted(tokens, "token")})`));
  const all = button("Read with scope: page", () => read(url, { scope: "page" }));
  return [make("div", { className: "aside note" }, "Left out of the main content:", make("ul", {}, ...parts), all)];
}

/**
 * Returns the buttons that lead to the rest of a page.
 * @param {Result} result
 * @param {Context} context
 */
function onward(result, { fields, read }) {
  const buttons = make("div", { className: "buttons" });
  /** @type {(words: string, url: string, cursor?: string) => void} */
  const add = (words, url, cursor) => buttons.append(button(words, () => read(url, { cursor })));
  const { url } = result;
  if (fields.query && !result.error) add("Read the whole page", url);
  if (result.next_cursor) add("Next part", url, result.next_cursor);
  if (result.top_cursor || fields.cursor) add("From the start", url, result.top_cursor);
  if (result.next_page) add("The site’s next page", result.next_page);
  if (result.pdf_url) add("Read the PDF", result.pdf_url);
  for (const { heading, cursor } of result.outline ?? []) add(`§ ${heading}`, url, cursor);
  return buttons;
}

/**
 * @param {string} words
 * @param {() => void} onclick
 */
const button = (words, onclick) => make("button", { type: "button", onclick }, words);

/**
 * @param {string} address
 * @param {string} words
 */
function link(address, words = address) {
  return /^https?:\/\//i.test(address) ? make("a", { href: address, target: "_blank", rel: "noreferrer" }, words) : words;
}
