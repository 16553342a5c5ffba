// Opens pages in a frame, acts on them as a viewer would, and reports each check on the console.
"use strict";

/** @typedef {{ width: number, height: number }} Size */
const PROJECTOR = { width: 1280, height: 720 };
const PHONE = { width: 375, height: 667 };

class Page {
  frame = document.createElement("iframe");

  /**
   * @param {string} address
   * @param {Size} size
   * @returns {Promise<Page>}
   */
  static async open(address, { width, height } = PROJECTOR) {
    const page = new Page();
    page.frame.style.cssText = `width: ${width}px; height: ${height}px; border: 0`;
    page.frame.src = address;
    await page.loading(() => document.body.replaceChildren(page.frame));
    return page;
  }

  get window() {
    return /** @type {Window & typeof globalThis} */ (this.frame.contentWindow);
  }

  /** @param {() => void} start */
  async loading(start) {
    await happening(this.frame, "load", start);
    this.window.addEventListener("error", ({ message }) => errors.push(message));
  }

  /** @param {(window: Window) => void} move Changes the address within the page. */
  async navigate(move) {
    await happening(this.window, "hashchange", () => move(this.window));
  }

  /** @param {string} selector Of these, only the elements that are displayed count. */
  all(selector) {
    const found = Array.from(this.window.document.querySelectorAll(selector));
    return found.filter((it) => it.checkVisibility() && it.getBoundingClientRect().height > 0);
  }

  /** @param {string} selector */
  one(selector) {
    const [first] = this.all(selector);
    ok(first, `nothing is ${selector}`);
    return first;
  }

  /** @param {string} selector */
  texts(selector) {
    return this.all(selector).map((element) => element.textContent ?? "");
  }

  /** @param {string | Element} target The click goes to whatever lies on top of it. */
  click(target) {
    const element = typeof target === "string" ? this.one(target) : target;
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = element.getClientRects()[0];
    const hit = this.window.document.elementFromPoint(x + width / 2, y + height / 2);
    hit?.dispatchEvent(new this.window.MouseEvent("click", { bubbles: true }));
  }

  /** @param {string} key */
  press(key) {
    const event = new this.window.KeyboardEvent("keydown", { key, bubbles: true });
    this.window.document.body.dispatchEvent(event);
  }

  get menu() {
    return /** @type {HTMLSelectElement} */ (this.one("#states"));
  }

  /** @param {string} state */
  choose(state) {
    this.menu.value = state;
    this.menu.dispatchEvent(new this.window.Event("change"));
  }

  /** The state that is shown, on which the menu, the table and the diagram must agree. */
  get state() {
    const { value } = this.menu;
    ok(this.texts("#held h3")[0].startsWith(`${value} `), `the table is not that of ${value}`);
    for (const name of this.texts(".node.chosen .name")) same(name, value);
    return value;
  }

  get footer() {
    return this.texts("footer p").join("\n");
  }

  /** The edges that are lit as taken, as `from-to`. */
  get taken() {
    return this.all(".edge.taken").map((edge) => edge.getAttribute("data-edge")).sort();
  }

  /** The exits that are lit, each with the states that lead to it. */
  get exits() {
    const names = (/** @type {Element} */ exit) =>
      exit.getAttribute("data-from")?.split(" ").map((state) => this.menu.options[+state].text);
    return this.all(".exit.chosen").map((exit) => `${names(exit)}: ${exit.textContent}`).sort();
  }

  /** All that an address must bring back. */
  get view() {
    const { state, footer, taken, exits } = this;
    const panes = this.all("section, .pane[id]").map(({ id }) => id);
    return { state, footer, taken, exits, panes };
  }
}

/**
 * @param {EventTarget} target
 * @param {string} event
 * @param {() => void} cause
 * @returns {Promise<unknown>}
 */
function happening(target, event, cause) {
  return new Promise((resolve) => {
    // A navigation that starts during `load` would replace an entry of the history.
    target.addEventListener(event, () => setTimeout(resolve), { once: true });
    cause();
  });
}

/** @type {(holds: unknown, message: string) => void} */
function ok(holds, message) {
  if (!holds) throw new Error(message);
}

/** @type {(got: unknown, wanted: unknown) => void} */
function same(got, wanted) {
  const [a, b] = [JSON.stringify(got), JSON.stringify(wanted)];
  ok(a === b, `got ${a}, and not ${b}`);
}

/** @type {(text: string, part: string) => void} */
function has(text, part) {
  ok(text.includes(part), `no ${part} in ${text}`);
}

/**
 * Whether all of an element can be seen in its pane.
 * @param {Element} element
 * @returns {boolean}
 */
function isInView(element) {
  const pane = /** @type {Element} */ (element.closest(".pane"));
  const [it, { left, top }] = [element.getBoundingClientRect(), pane.getBoundingClientRect()];
  const fitsAcross = it.left >= left - 1 && it.right <= left + pane.clientWidth + 1;
  return fitsAcross && it.top >= top - 1 && it.bottom <= top + pane.clientHeight + 1;
}

/** @type {string[]} What the scripts of the pages have thrown. */
const errors = [];
/** @type {Promise<unknown>} */
let checked = Promise.resolve();

/** @param {string} result */
function report(result) {
  console.log(`@@${result.replaceAll("\n", " ")}@@`);
}

/**
 * Runs a check after those before it.
 * @param {string} name
 * @param {() => Promise<void>} run
 */
function check(name, run) {
  const verdict = checked.then(run).then(() => same(errors.splice(0), []));
  checked = verdict.then(
    () => report(`passed: ${name}`),
    (error) => report(`${name}: ${error.message}`),
  );
}

setTimeout(() => checked.then(() => report("end")));
