// @ts-check

/**
 * Measures how much content a document shows, and whether it has more on the way.
 *
 * @param {number} endWithin animations that end within so many milliseconds are taken to their ends
 * @param {boolean} draw asks for a frame; later readings say whether it is still awaited
 * @param {boolean} skip has the next timeout fire now
 */
function probe(endWithin, draw, skip) {
  const reading = {
    length: 0,
    parsed: true,
    saysLoading: false,
    spinner: false,
    nextTimeout: -1,
    nextRepeat: -1,
    awaitsDrawing: false,
    endedAnimation: false,
    hasFrames: false,
  };
  // A frame too small to read holds no content.
  if (window !== top && (innerWidth < 50 || innerHeight < 20)) return reading;

  const skipped = /^(script|style|noscript|template|svg|nav|header|footer|aside|dialog)$/;
  const skippedRoles = /^(navigation|banner|contentinfo|dialog|alertdialog)$/;
  const loading =
    /\b(loading|please wait|fetching)\b|yükleniyor|bekleyin|wird geladen|chargement|cargando|carregando|caricamento|загрузка|加载中|読み込み中|로딩/i;
  const spinner = /spinner|skeleton|shimmer|loader|loading/i;

  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];

  /** @param {string} data */
  function countText(data) {
    const text = data.trim();
    reading.length += text.length;
    // A sentence that uses the word is content.
    if (text.length < 80 && loading.test(text)) reading.saysLoading = true;
  }

  /** @param {Element} element */
  function visit(element) {
    const name = element.localName;
    if (skipped.test(name)) return;
    // An element with display: contents has no box, but its children do.
    if (!element.checkVisibility() && getComputedStyle(element).display !== "contents") return;
    if (element.hasAttributes()) {
      const role = element.getAttribute("role") ?? "";
      if (skippedRoles.test(role)) return;
      reading.spinner ||=
        role === "progressbar" || element.getAttribute("aria-busy") === "true" || spinner.test(element.getAttribute("class") ?? "");
    }
    if (name === "iframe" || name === "frame") reading.hasFrames = true;
    if (element.shadowRoot) roots.push(element.shadowRoot);

    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    if (assigned.length > 0) return assigned.forEach(visitNode);
    for (let node = (element.shadowRoot ?? element).firstChild; node; node = node.nextSibling) visitNode(node);
  }

  /** @param {Node} node */
  function visitNode(node) {
    if (node instanceof Text) countText(node.data);
    else if (node instanceof Element) visit(node);
  }

  /** @param {Event} answer from timers.js */
  function takeTimers(answer) {
    const times = String(/** @type {CustomEvent<unknown>} */ (answer).detail)
      .split(" ")
      .map(Number);
    [reading.nextTimeout = -1, reading.nextRepeat = -1] = times.map((time) => (Number.isFinite(time) ? time : -1));
  }

  /** @param {Animation} animation */
  function endsSoon({ playState, playbackRate, currentTime, effect }) {
    const end = Number(effect?.getComputedTiming().endTime); // NaN for one that follows scrolling
    const left = playbackRate < 0 ? Number(currentTime) : end - Number(currentTime);
    return playState === "running" && left / Math.abs(playbackRate) <= endWithin;
  }

  if (document.body) visit(document.body);
  reading.parsed = document.readyState === "complete";
  if (skip) performance.dispatchEvent(new Event("okur-skip"));
  performance.addEventListener("okur-answer", takeTimers);
  performance.dispatchEvent(new Event("okur-ask"));
  performance.removeEventListener("okur-answer", takeTimers);

  const ending = endWithin > 0 ? roots.flatMap((root) => root.getAnimations()).filter(endsSoon) : [];
  for (const animation of ending) animation.finish();
  reading.endedAnimation = ending.length > 0;

  const kept = /** @type {{awaitsDrawing?: boolean}} */ (window); // this world's, not the page's
  reading.awaitsDrawing = kept.awaitsDrawing === true;
  if (draw) {
    kept.awaitsDrawing = true;
    requestAnimationFrame(() => (kept.awaitsDrawing = false));
  }
  return reading;
}
