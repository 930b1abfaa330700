// Ties the form, the calls and the history together.

/** @import { Call, Fields } from "./api.js" */
/** @import { Place } from "./places.js" */
/** @typedef {"new" | "onward" | "again"} Way from the form; from an answer, which stays if the call fails; or after a reload */

import { present } from "./answer.js";
import { ask, KeyError } from "./api.js";
import { copyCurl, showCurl } from "./curl.js";
import { input, part } from "./dom.js";
import { describeForm, fillForm, formEntries, onwardCall, revealFault, typedCall } from "./form.js";
import { enter, followHistory, here } from "./places.js";
import { enterSample, leaveSample } from "./samples.js";

let latest = new AbortController();

/** @type {(() => void) | undefined} Repeats the call that wanted a key. */
let retryWithKey;

/**
 * @param {string} text
 * @param {boolean} isProblem
 */
function say(text, isProblem = false) {
  Object.assign(part("status"), { textContent: text, className: isProblem ? "problem" : "" });
}

function stopCall() {
  latest.abort();
  retryWithKey = undefined;
  part("answer").ariaBusy = "false";
}

/** @param {string} view */
function showView(view) {
  part("answer").dataset.view = view;
  for (const radio of part("views").querySelectorAll("input")) radio.checked = radio.value === view;
}

/** @param {Place} place */
function show({ call, nodes, status, failed, isOnward }) {
  say(status, failed);
  showCurl(call);
  part("answer").replaceChildren(...nodes);
  part("views").hidden = nodes.length === 0;
  part("back").hidden = !isOnward;
  document.getElementById("samples")?.toggleAttribute("open", !call);
}

/**
 * Makes a call in place of any that is under way, and shows how it ends.
 * @param {Call} call
 * @param {Way} way
 */
async function go(call, way) {
  stopCall();
  latest = new AbortController();
  const { signal } = latest;
  say(call.route === "search" ? "Searching…" : "Reading…");
  part("answer").ariaBusy = "true";
  const place = await placeOf(call, way, signal);
  if (signal.aborted) return;
  part("answer").ariaBusy = "false";
  if (place.failed && way === "onward") return say(place.status, true);

  const losesFocus = document.activeElement?.closest("#answer, #samples");
  enter(place, way === "again" || here.failed === true || JSON.stringify(call) === JSON.stringify(here.call));
  show(place);
  if (losesFocus) part("status").focus({ preventScroll: true });
  if (way === "onward") fillForm({ input: call.entries.input ?? "", kind: "" });
  if (way === "onward" && part("answer").dataset.view === "passages") showView("rendered");
  // A fault in the form has the focus, and must stay in view.
  if (way !== "again" && !retryWithKey && !document.querySelector("#call :invalid:focus")) scrollToAnswer();
}

/**
 * @param {Call} call
 * @param {Way} way
 * @param {AbortSignal} signal
 * @returns {Promise<Place>}
 */
async function placeOf(call, way, signal) {
  /** @type {(status: string) => Place} */
  const failure = (status) => ({ call, nodes: [], status, failed: true });
  /** @type {(url: string, overrides?: Fields) => Promise<void>} */
  const read = (url, overrides = {}) => go(onwardCall(call, url, overrides), "onward");
  const fault = revealFault(call.route);
  if (fault) return failure(fault);
  try {
    const answer = await ask(call, signal);
    // A part that cannot be had is no reason to leave the one before it.
    const lost = way === "onward" && call.fields.cursor && "failed_results" in answer && answer.failed_results[0];
    if (lost) return failure(lost.error);
    return { call, isOnward: way === "onward", ...(await present(answer, { fields: call.fields, read, signal })) };
  } catch (error) {
    if (error instanceof KeyError && !signal.aborted) askForKey(() => void go(call, way));
    return failure(error instanceof Error ? error.message : String(error));
  }
}

function scrollToAnswer() {
  const { top } = part("answer").getBoundingClientRect();
  if (top < 0 || top > innerHeight) part("answer").scrollIntoView();
}

/** @param {() => void} retry */
function askForKey(retry) {
  retryWithKey = retry;
  part("options").removeAttribute("open"); // they would stand between the field and the message
  part("key-field").hidden = false;
  input("key").focus();
  input("key").select();
}

part("call").addEventListener("input", ({ target }) => {
  if (target === part("key")) return;
  retryWithKey = undefined;
  if (target === part("input")) leaveSample();
  else fillForm({ displaced: "" }); // the options are the user's own now
});

part("call").addEventListener("submit", (event) => {
  event.preventDefault();
  if (retryWithKey) return retryWithKey();
  if (input("input").value.trim()) return void go(typedCall(), "new");
  say("Paste a URL, or type a search.", true);
  input("input").focus();
});

document.getElementById("samples")?.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  enterSample(target);
  void go(typedCall(), "new");
});

part("views").addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) showView(target.value);
});

part("back").addEventListener("click", () => history.back());
part("copy").addEventListener("click", copyCurl);

const blankForm = formEntries();
describeForm();
followHistory(
  (place) => {
    stopCall();
    fillForm(place.call?.entries ?? blankForm);
    show(place);
    showView(place.view ?? "rendered");
    if (place.focus instanceof HTMLElement) place.focus.focus({ preventScroll: true });
  },
  (call) => void go(call, "again"),
);
