// @ts-check

/**
 * Writes a document as HTML, the way a visitor sees it: open shadow trees and
 * frames are put in their places, and what CSS hides gets the hidden attribute.
 * The extractor decides what to do with that, as it does on static pages.
 * The top frame gives a whole document, any other a fragment.
 *
 * @param {number} limit the most characters to write
 * @param {...(Element | string)} frames each frame's element, then its HTML
 * @returns {string | null} null if the document is past the limit
 */
function snapshot(limit, ...frames) {
  const isFrame = window !== top;
  if (isFrame && (innerWidth < 50 || innerHeight < 20 || !document.body)) return "";

  const dropped = /^(style|noscript|template|noembed|noframes|base)$/;
  const empty = /^(area|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
  const inlineByDefault = /^(span|a|label|button|time|small|strong|b|em|i)$|-/;
  const plainName = /^[a-z][\w:.-]*$/i;
  // Parsers refuse deep nesting, so tags below this depth give only their text.
  const maxDepth = 200;
  // A page that hides all of itself is waiting for a font or script that never comes.
  const cloaked = document.body && getComputedStyle(document.body).visibility !== "visible";
  const hidingClass = /hidden|hide|none|invisible/;

  /** @type {string[]} */
  const parts = [];
  let size = 0;
  let shownTexts = 0;

  /** @param {string} html */
  function put(html) {
    size += html.length;
    return parts.push(html) - 1;
  }

  /** @param {string} text */
  const escaped = (text) => (/[&<"]/.test(text) ? text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;") : text);

  /** @type {Map<string, boolean>} */
  const triedClasses = new Map();

  /** Tries a class on its own, since its style sheet may not have been loaded. @param {string} token */
  function hides(token) {
    if (hidingClass.test(token) && !triedClasses.has(token) && triedClasses.size < 64) {
      const sample = document.documentElement.appendChild(document.createElement("div"));
      sample.className = token;
      triedClasses.set(token, !sample.checkVisibility({ visibilityProperty: true }));
      sample.remove();
    }
    return triedClasses.get(token) ?? false;
  }

  /** @param {Element} element @param {string} name */
  function openTag(element, name) {
    let tag = `<${name}`;
    for (const key of element.getAttributeNames()) {
      if (key === "hidden" || key === "srcdoc" || !plainName.test(key)) continue;
      let value = element.getAttribute(key) ?? "";
      // The extractor goes by class names, which a style sheet may have overruled.
      if (key === "class" && hidingClass.test(value) && element.checkVisibility({ visibilityProperty: true })) {
        value = value
          .split(/\s+/)
          .filter((token) => !hides(token))
          .join(" ");
      }
      // A frame's links are relative to the frame.
      if (isFrame && (key === "href" || key === "src") && !value.startsWith("#") && URL.canParse(value, document.baseURI)) {
        value = new URL(value, document.baseURI).href;
      }
      tag += ` ${key}="${escaped(value)}"`;
    }
    return tag;
  }

  /** @typedef {{depth: number, styled: boolean, visible: boolean, verbatim: boolean}} Place */

  /** @param {Node} node @param {Place} place */
  function writeNode(node, place) {
    if (size > limit) return;
    if (node instanceof Element) return writeElement(node, place);
    if (!(node instanceof Text)) return;
    const isBlank = !/\S/.test(node.data);
    if (place.visible && !isBlank) shownTexts++;
    const index = put(escaped(node.data));
    if (!place.visible && !isBlank) invisibleTexts.push(index);
  }
  /** @type {number[]} */
  const invisibleTexts = [];

  /** @param {Element} element @param {Place} place */
  function writeChildren(element, place) {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    for (const node of assigned) writeNode(node, place);
    if (assigned.length > 0) return;
    for (let node = (element.shadowRoot ?? element).firstChild; node; node = node.nextSibling) writeNode(node, place);
  }

  /** @param {Element} element @param {Place} place */
  function writeElement(element, place) {
    let name = element.localName;
    if (dropped.test(name)) return;
    if (name === "script") {
      // Its text is not escaped, so it must not be able to end the element.
      put(`${openTag(element, name)}>${(element.textContent ?? "").replace(/<(?=\/script|!--)/gi, "\\u003c")}</script>`);
      return;
    }
    if (place.depth > maxDepth && !element.checkVisibility()) return;
    if (name === "slot" || place.depth > maxDepth) return writeChildren(element, place);

    const content = frames[frames.indexOf(element) + 1];
    const isFilledFrame = typeof content === "string";
    if (name === "xmp" || name === "plaintext" || name === "listing") name = "pre";
    else if (isFilledFrame || name === "frameset" || (name === "body" && isFrame) || !plainName.test(name)) name = "div";

    const style = place.styled ? getComputedStyle(element) : undefined;
    const display = style?.display ?? "";
    const isRoot = element === document.body;
    const undisplayed = style ? display === "none" && !isRoot : element.hasAttribute("hidden");
    const visible = !style || cloaked || style.visibility === "visible";
    const verbatim = place.verbatim || name === "pre" || name === "code";
    // Words that only CSS sets apart would run together. A floated initial belongs to its word.
    const gap = !verbatim && /^(block|flex|grid)$/.test(display) && inlineByDefault.test(name) && style?.float === "none" ? " " : "";

    const start = put(gap + openTag(element, name));
    const shownBefore = shownTexts;
    const invisibleBefore = invisibleTexts.length;
    put(name === "pre" || name === "textarea" ? ">\n" : ">");
    if (isFilledFrame) put(content);
    else if (name !== "iframe") writeChildren(element, { depth: place.depth + 1, styled: place.styled, visible, verbatim });
    if (!empty.test(name)) put(`</${name}>${gap}`);

    // visibility can be turned back on further in. Then only the texts around that part go.
    const holdsShownText = shownTexts > shownBefore;
    if (undisplayed || (!visible && !holdsShownText && place.visible)) parts[start] += " hidden";
    if (!visible && holdsShownText) for (const index of invisibleTexts.splice(invisibleBefore)) parts[index] = "";
    if (!visible && !holdsShownText && place.visible) invisibleTexts.length = invisibleBefore;
  }

  const head = { depth: 0, styled: false, visible: true, verbatim: false };
  const body = { ...head, styled: true };
  if (isFrame) {
    // What the frame says about the use of its text goes along with the text.
    for (const terms of document.head?.querySelectorAll('meta[name][content*="noai" i], script[type="application/ld+json"]') ?? []) {
      writeElement(terms, head);
    }
    shownTexts = 0;
    writeElement(document.body, body);
    if (shownTexts === 0 && frames.length === 0) return "";
  } else if (document.documentElement) {
    put(`<!DOCTYPE html>${openTag(document.documentElement, "html")}><head><meta charset="utf-8">`);
    // A router may have moved the page, and its links with it.
    if (/^https?:/.test(document.baseURI)) put(`<base href="${escaped(document.baseURI.replace(/#.*/, ""))}">`);
    if (document.head) writeChildren(document.head, head);
    put("</head>");
    for (const child of document.documentElement.children) if (child !== document.head) writeElement(child, body);
    put("</html>");
  }
  return size > limit ? null : parts.join("").toWellFormed();
}
