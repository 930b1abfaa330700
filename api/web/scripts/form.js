// Reads the form, and fills it in again.

/** @import { Call, Fields, Route } from "./api.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Control */
/** @typedef {Record<string, string | boolean>} Entries what each control holds, by its id */

import { byID, input, part } from "./dom.js";
import { meaningOf } from "./reference.js";

const addressPattern = /^[<"']?([a-z]+:\/\/|(localhost|\[[\da-f:]+\]|\d+(\.\d+){3}|[^\s/:@]+\.\p{L}[\p{L}\d-]+)(:\d+)?([/?#>"']|$))/iu;

/** Returns the URLs in the input, or none if it is a search. */
function typedURLs() {
  const text = input("input").value.trim();
  const words = text.split(/,?\s+/);
  const kind = byID("kind", HTMLSelectElement).value;
  if (kind === "search") return [];
  if (words.every((word) => addressPattern.test(word))) return words;
  return kind === "extract" || /^[<"']?https?:\/\//i.test(text) ? [text] : [];
}

/** @returns {Route} */
export const typedRoute = () => (typedURLs().length > 0 || !input("input").value.trim() ? "extract" : "search");

/** @param {string} within */
const controls = (within) => /** @type {Control[]} */ ([...document.querySelectorAll(`${within} :is(input, select)[name]`)]);

/** @param {Route} route */
export const optionsOf = (route) => controls(`:is(#shared-options, #${route}-options)`);

/** @param {Control} control */
const isCheckbox = (control) => control.type === "checkbox";

/**
 * Returns a control's value as the API takes it, or nothing for the API's default.
 * @param {Control} control
 */
function fieldValue(control) {
  if (control instanceof HTMLInputElement && isCheckbox(control))
    return control.checked === control.defaultChecked ? undefined : control.checked;
  const text = control.value.trim();
  if (!text) return undefined;
  if (control.type === "number") return Number(text);
  return "list" in control.dataset ? text.split(/[\s,]+/).filter(Boolean) : text;
}

/**
 * @param {Control[]} some
 * @returns {Fields}
 */
const fieldsOf = (some) => Object.fromEntries(some.map((control) => [control.name, fieldValue(control)]));

/** @param {Control} control */
const entryOf = (control) => (control instanceof HTMLInputElement && isCheckbox(control) ? control.checked : control.value);

/** @returns {Entries} */
export const formEntries = () => Object.fromEntries(controls("#call").map((control) => [control.id, entryOf(control)]));

/** @param {Entries} entries */
export function fillForm(entries) {
  for (const control of controls("#call")) {
    if (control.id in entries) Object.assign(control, { [isCheckbox(control) ? "checked" : "value"]: entries[control.id] });
  }
  describeForm();
}

/**
 * Returns the call that the form describes.
 * @returns {Call}
 */
export function typedCall() {
  const route = typedRoute();
  const subject = route === "extract" ? { urls: typedURLs() } : { query: input("input").value.trim() };
  return { route, fields: { ...subject, ...fieldsOf(optionsOf(route)) }, entries: formEntries() };
}

/**
 * Returns the call that reads on from an earlier one: with its options, but for those that were changed since.
 * @param {Call} earlier
 * @param {string} url
 * @param {Fields} overrides
 * @returns {Call}
 */
export function onwardCall(earlier, url, overrides) {
  const changed = optionsOf("extract").filter((control) => entryOf(control) !== earlier.entries[control.id]);
  const shared = controls("#shared-options").map((control) => control.name);
  const kept = Object.fromEntries(Object.entries(earlier.fields).filter(([name]) => shared.includes(name)));
  const { timeout } = fieldsOf(optionsOf("extract"));
  const whole = { query: undefined, chunks_per_source: undefined, cursor: undefined };
  const fields = { urls: [url], ...kept, timeout, ...fieldsOf(changed), ...whole, ...overrides };
  return { route: "extract", fields, entries: { ...formEntries(), input: url, kind: "" } };
}

/**
 * Opens the way to the first option of a route that is not valid, and returns what is wrong with it.
 * @param {Route} route
 */
export function revealFault(route) {
  const control = optionsOf(route).find((option) => !option.validity.valid);
  if (!control) return "";
  for (const details of part("call").querySelectorAll("details")) details.open ||= details.contains(control);
  control.reportValidity();
  return `${control.labels?.[0]?.textContent}: ${control.validationMessage}`;
}

/** Says what the form would do, even while its options are folded away. */
export function describeForm() {
  const route = typedRoute();
  part("send").textContent = route === "extract" ? "Read" : "Search";
  const chosen = Object.entries(fieldsOf(optionsOf(route))).filter(([, value]) => value !== undefined);
  part("chosen").textContent = chosen.map(([name, value]) => ` · ${name}: ${value}`).join("");
  for (const select of part("call").querySelectorAll("select")) {
    const [meaning] = meaningOf(select.dataset.schema ?? "", select.selectedOptions[0]?.text ?? "");
    if (meaning) part(`${select.id}-hint`).replaceChildren(...meaning, ".");
  }
}

/** Returns the key without what pasting may bring along. */
export function typedKey() {
  return input("key")
    .value.replace(/\p{C}/gu, "")
    .trim()
    .replace(/^(Authorization:\s*)?Bearer\s+/i, "");
}
