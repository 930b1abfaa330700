// @ts-check

/** Measures how much content a document shows, and whether it has more on the way. */
function probe() {
  const reading = {
    length: 0,
    parsed: true,
    saysLoading: false,
    spinner: false,
    nextTimeout: -1,
    nextRepeat: -1,
    hasFrames: false,
  };
  // A frame too small to read holds no content.
  if (window !== top && (innerWidth < 50 || innerHeight < 20)) return reading;

  const skipped = /^(script|style|noscript|template|svg|nav|header|footer|aside|dialog)$/;
  const skippedRoles = /^(navigation|banner|contentinfo|dialog|alertdialog)$/;
  const loading =
    /\b(loading|please wait|fetching)\b|yükleniyor|bekleyin|wird geladen|chargement|cargando|carregando|caricamento|загрузка|加载中|読み込み中|로딩/i;
  const spinner = /spinner|skeleton|shimmer|loader|loading/i;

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

  if (document.body) visit(document.body);
  reading.parsed = document.readyState === "complete";
  performance.addEventListener("okur-answer", takeTimers);
  performance.dispatchEvent(new Event("okur-ask"));
  performance.removeEventListener("okur-answer", takeTimers);
  // Some pages go on when a transition has ended.
  const willEnd = (/** @type {Animation} */ a) => a.playState === "running" && a.effect?.getComputedTiming().endTime !== Infinity;
  if (document.getAnimations().some(willEnd)) reading.nextRepeat = 0;
  return reading;
}
