// Calls the server.

/** @typedef {import("../../typescript/src/schema.gen.js").components["schemas"]} Schemas */
/** @typedef {Schemas["ExtractResponse"] | Schemas["SearchResponse"]} Answer */
/** @typedef {Partial<Schemas["ExtractRequest"] & Schemas["SearchRequest"]>} Fields */
/** @typedef {"extract" | "search"} Route */
/** @typedef {{ route: Route, fields: Fields, entries: import("./form.js").Entries }} Call a request, and the form as it stood */
/** @typedef {{ createHTML(html: string): string }} Policy */

import { make } from "./dom.js";
import { typedKey } from "./form.js";

/** The server wants a key, or another one. */
export class KeyError extends Error {}

/**
 * @param {string} path
 * @param {string} body
 * @param {AbortSignal} signal
 */
async function post(path, body, signal) {
  // A header holds bytes. These are the ones that curl would send.
  const key = String.fromCharCode(...new TextEncoder().encode(typedKey()));
  try {
    const response = await fetch(path, { method: "POST", body, signal, headers: key ? { Authorization: `Bearer ${key}` } : {} });
    return { ok: response.ok, status: response.status, text: await response.text() };
  } catch {
    throw new Error("Okur could not be reached. Check the network and that it still runs, then try again.");
  }
}

/**
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function ask({ route, fields }, signal) {
  const { ok, status, text } = await post(route, JSON.stringify(fields), signal);
  if (status === 401) throw new KeyError(keyFault(typedKey()));
  const body = parsed(text);
  if (ok && body?.results) return body;
  throw new Error(`Error ${status}: ${body?.detail?.error ?? "the answer is not Okur's; a proxy may have given it"}`);
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @param {string} key */
function keyFault(key) {
  if (!key) return "This server needs an API key. Paste it above and press Enter.";
  const stray = /[^!-~]|["'`]/u.exec(key)?.[0];
  return stray
    ? `Wrong key. It holds ${stray.trim() || "a space"}, which may have come with pasting.`
    : "Wrong key. It is not one of this server’s.";
}

// The one way for HTML to enter this page, and only the preview route's answer takes it.
const previews = (() => {
  const { trustedTypes } = /** @type {{ trustedTypes?: { createPolicy(name: string, rules: Policy): Policy } }} */ (globalThis);
  /** @type {Policy} */
  const rules = { createHTML: (html) => html };
  return trustedTypes?.createPolicy("preview", rules) ?? rules;
})();

/**
 * Renders Markdown, or else gives the reason why not as a clause.
 * @param {string} markdown
 * @param {AbortSignal} signal
 */
export async function preview(markdown, signal) {
  const answer = await post("playground/preview", markdown, signal).catch(() => undefined);
  if (answer?.ok) return make("div", { innerHTML: previews.createHTML(answer.text) });
  return answer?.status === 413 ? answer.text.trim() : "its preview could not be had";
}
