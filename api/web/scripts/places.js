// Makes each answer an entry of the browser's history. The browser may write an
// entry to disk, so it holds the call alone: a page's text and the key stay in memory.

/** @import { Call } from "./api.js" */
/**
 * @typedef {object} Place
 * @property {Call} [call] none on the first screen
 * @property {Node[]} nodes
 * @property {string} status
 * @property {boolean} [failed]
 * @property {boolean} [isOnward] whether a button of the place before led here
 * @property {Element | null} [focus] where the keyboard was when the place was left
 * @property {string} [view] and which view was chosen
 */

import { part } from "./dom.js";

const placesKept = 50;

/** @type {Map<number, Place>} */
const places = new Map();

/** @type {Place} */
export let here = { nodes: [], status: "" };

/** @type {{ id: number, call?: Call }} */
let entry = { id: 0 };

function leave() {
  Object.assign(here, { focus: document.activeElement, view: part("answer").dataset.view });
}

/**
 * Makes a place the present one.
 * @param {Place} place
 * @param {boolean} replaces whether it takes the present one's entry
 */
export function enter(place, replaces) {
  leave();
  here = place;
  entry = { id: Math.random(), call: place.call };
  places.set(entry.id, place);
  for (const id of [...places.keys()].slice(0, -placesKept)) places.delete(id);
  if (replaces) history.replaceState(entry, "");
  else history.pushState(entry, "", location.pathname);
}

/**
 * Follows Back, Forward and a reload.
 * @param {(place: Place) => void} show
 * @param {(call: Call) => void} repeat makes the call of a place that is no longer in memory
 */
export function followHistory(show, repeat) {
  const arrive = () => {
    if (!history.state) return history.replaceState(entry, ""); // a link within this page
    if (history.state.id === entry.id && places.has(entry.id)) return;
    leave();
    entry = history.state;
    const kept = places.get(entry.id);
    here = kept ?? { call: entry.call, nodes: [], status: "" };
    show(here);
    if (!kept && entry.call) repeat(entry.call);
  };
  addEventListener("popstate", arrive);
  if (history.state) arrive();
  else enter(here, true);
}
