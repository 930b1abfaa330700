// @ts-check

/**
 * Runs before the page's scripts, and keeps the page readable. A download, or a move to
 * an address that is not on the web or back in history, leads to no other page, so it must
 * not cost this one. A loop of real dialogs runs too little script for the browser to interrupt it.
 */
function stay() {
  Object.assign(window, { alert() {}, confirm: () => false, prompt: () => null });
  Object.assign(history, { back() {}, go() {} });

  /** @typedef {Event & {downloadRequest: string | null, destination: {url: string}}} NavigateEvent */
  const navigation = /** @type {{navigation?: EventTarget}} */ (/** @type {unknown} */ (window)).navigation;
  navigation?.addEventListener("navigate", (event) => {
    const { downloadRequest, destination } = /** @type {NavigateEvent} */ (event);
    if (downloadRequest !== null || (window === top && !destination.url.startsWith("http"))) event.preventDefault();
  });
}
