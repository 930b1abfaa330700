// Lets the demo's samples be clicked, and its links be followed.

/** @import { Context } from "./card.js" */

import { input, make } from "./dom.js";
import { fillForm, formEntries, optionsOf, typedRoute } from "./form.js";

/**
 * Puts a sample in the form. What its options displace is kept there too, and so in the history.
 * @param {HTMLElement} button
 */
export function enterSample({ dataset }) {
  leaveSample();
  fillForm({ input: dataset.input ?? "", kind: "" });
  const [fields, before] = [new URLSearchParams(dataset.fields), formEntries()];
  const needed = optionsOf(typedRoute()).filter(({ name }) => fields.has(name));
  const displaced = JSON.stringify(Object.fromEntries(needed.map(({ id }) => [id, before[id]])));
  fillForm({ ...Object.fromEntries(needed.map(({ id, name }) => [id, fields.get(name) ?? ""])), displaced });
}

/** Undoes a sample's options, so that its short timeout does not spoil the next read. */
export function leaveSample() {
  fillForm({ ...JSON.parse(input("displaced").value || "{}"), displaced: "" });
}

/**
 * A browser cannot reach the demo's hosts, so a link to one becomes a button that reads it.
 * @param {HTMLElement} card
 * @param {Context} context
 */
export function openSamplesHere(card, { read }) {
  if (!document.getElementById("samples")) return;
  for (const anchor of card.querySelectorAll("a")) {
    if (anchor.target !== "_blank" || !anchor.hostname.endsWith(".test")) continue;
    const title = `${anchor.href} exists only inside this demo, so Okur reads it here.`;
    const onclick = () => read(anchor.href).then(() => markHeading(anchor.dataset.heading));
    anchor.replaceWith(make("button", { type: "button", className: "link", title, onclick }, ...anchor.childNodes));
  }
}

/** @param {string | undefined} cited */
function markHeading(cited) {
  const headings = [...document.querySelectorAll(".rendered :is(h1, h2, h3, h4, h5, h6)")];
  const heading = headings.find(({ textContent }) => textContent === cited);
  heading?.classList.add("cited");
  heading?.scrollIntoView();
}
