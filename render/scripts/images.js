// @ts-check

/**
 * Runs before the page's scripts. With images off, Chrome reports neither their load nor
 * their failure, and a page that preloads some before it shows its text would wait for ever.
 */
function finishPreloads() {
  const src = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
  const later = window.setTimeout.bind(window);
  // Once is enough: a live picture asks for the next one as soon as it has loaded.
  const finished = new WeakSet();
  Object.defineProperty(HTMLImageElement.prototype, "src", {
    ...src,
    /** @this {HTMLImageElement} @param {string} address */
    set(address) {
      src?.set?.call(this, address);
      if (finished.has(this) || !this.src.startsWith("http")) return;
      finished.add(this);
      later(() => this.isConnected || this.dispatchEvent(new Event("load")));
    },
  });
}
