// Shows a call as a command.

/** @import { Call } from "./api.js" */

import { make, part } from "./dom.js";
import { typedKey } from "./form.js";

/** @param {string} text */
const inQuotes = (text) => text.replaceAll("'", "'\\''");

/** @param {Call | undefined} call */
export function showCurl(call) {
  part("same-call").hidden = !call;
  if (!call) return;
  const address = new URL(call.route, location.origin + location.pathname).href;
  const [key, keyed] = [typedKey(), !part("key-field").hidden];
  const secret = key ? make("span", { className: "secret" }, inQuotes(key)) : "YOUR_KEY";
  const header = keyed ? [" -H 'Authorization: Bearer ", secret, "'"] : [];
  part("curl").replaceChildren(`curl '${inQuotes(address)}'`, ...header, ` -d '${inQuotes(JSON.stringify(call.fields))}'`);
  part("curl-note").hidden = !keyed;
  part("curl-note").textContent = key ? "Your key is covered here, but is copied with the line." : "Put your API key in place of YOUR_KEY.";
  part("copy").textContent = "Copy";
}

export async function copyCurl() {
  try {
    await navigator.clipboard.writeText(part("curl").textContent ?? "");
    part("copy").textContent = "Copied";
  } catch {
    // Without HTTPS or permission there is no clipboard, and a selection has to do.
    getSelection()?.selectAllChildren(part("curl"));
    part("copy").textContent = "Selected";
  }
}
