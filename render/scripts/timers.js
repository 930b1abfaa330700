// @ts-check

/**
 * Runs before the page's scripts, and keeps a list of the work that they have
 * scheduled. probe.js lives in another world, so it asks by an event and is
 * answered by one. It may also ask to skip the wait for the next timeout.
 */
function watchTimers() {
  /** @type {Map<number, {due: number, every: number | undefined, fire: () => void}>} */
  const timers = new Map();
  const now = performance.now.bind(performance);
  const runSoon = window.setTimeout.bind(window); // for a handler given as source text
  const clearSoon = window.clearTimeout.bind(window);
  let delaysTasks = false;
  /** @type {Set<string>} callbacks that wait for a frame or for idle time */
  const requested = new Set();

  /** @param {"setTimeout" | "setInterval"} name */
  function watchSetting(name) {
    /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
    const set = window[name].bind(window);
    /** @type {typeof set} */
    const watched = (handler, delay, ...rest) => {
      const wait = Math.max(Number(delay) || 0, 0);
      const fire = () => {
        if (timer.every === undefined) timers.delete(id);
        else timer.due = now() + timer.every;
        if (typeof handler === "function") handler.apply(window, rest);
        else runSoon(handler);
      };
      const timer = { due: now() + wait, every: name === "setInterval" ? wait : undefined, fire };
      const id = set(fire, delay);
      timers.set(id, timer);
      return id;
    };
    Object.assign(window, { [name]: watched });
  }

  /** @param {"clearTimeout" | "clearInterval"} name */
  function watchClearing(name) {
    const clear = window[name].bind(window);
    /** @param {number | undefined} id */
    const watched = (id) => {
      timers.delete(Number(id));
      clear(id);
    };
    Object.assign(window, { [name]: watched });
  }

  /** @param {"AnimationFrame" | "IdleCallback"} kind */
  function watchRequesting(kind) {
    /** @type {(callback: (argument: any) => void, options?: IdleRequestOptions) => number} */
    const request = window[`request${kind}`].bind(window);
    const cancel = window[`cancel${kind}`].bind(window);
    /** @type {typeof request} */
    const watchedRequest = (callback, options) => {
      const id = request((argument) => {
        requested.delete(kind + id);
        callback(argument);
      }, options);
      requested.add(kind + id);
      return id;
    };
    /** @param {number} id */
    const watchedCancel = (id) => {
      requested.delete(kind + id);
      cancel(id);
    };
    Object.assign(window, { [`request${kind}`]: watchedRequest, [`cancel${kind}`]: watchedCancel });
  }

  watchSetting("setTimeout");
  watchSetting("setInterval");
  watchClearing("clearTimeout");
  watchClearing("clearInterval");
  watchRequesting("AnimationFrame");
  watchRequesting("IdleCallback");

  /** @typedef {(task: () => unknown, options?: {delay?: number}) => Promise<unknown>} PostTask */
  const { scheduler } = /** @type {{scheduler: {postTask: PostTask}}} */ (/** @type {unknown} */ (window));
  const postTask = scheduler.postTask.bind(scheduler);
  scheduler.postTask = (task, options) => {
    if (options?.delay) setTimeout(() => {}, options.delay); // stands for the task in the list
    delaysTasks ||= Boolean(options?.delay);
    return postTask(task, options);
  };

  // Listeners on window and document would be lost to document.open().
  const Answer = CustomEvent;
  const channel = performance;
  // All timeouts move up together, so that they still fire in their order.
  channel.addEventListener("okur-skip", () => {
    if (delaysTasks) return;
    let next = Infinity;
    timers.forEach(({ due }) => {
      next = Math.min(next, due);
    });
    const skipped = Math.max(next - now(), 0);
    timers.forEach((timer, id) => {
      if (timer.every !== undefined) return;
      timer.due -= skipped;
      runSoon(() => {
        if (!timers.has(id)) return;
        clearSoon(id);
        timer.fire();
      }, timer.due - now());
    });
  });
  channel.addEventListener("okur-ask", () => {
    let timeout = Infinity;
    let repeat = requested.size > 0 ? 0 : Infinity;
    timers.forEach(({ due, every }) => {
      const left = Math.max(due - now(), 0);
      if (every === undefined) timeout = Math.min(timeout, left);
      else repeat = Math.min(repeat, left);
    });
    channel.dispatchEvent(new Answer("okur-answer", { detail: `${timeout} ${repeat}` }));
  });
}
