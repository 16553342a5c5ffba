// Shows one view at a time, and keeps it in the address.

/**
 * @typedef {object} View
 * @property {number} state The state that is lit. The trace is left if its step has another.
 * @property {number} step An index into `polls`, where 0 is before the first poll.
 * @property {string} form `sketch` or `expansion`.
 * @property {string} only The section that has the whole window, if any.
 */

const menu = /** @type {HTMLSelectElement} */ (one("#states"));
const names = Array.from(menu.options, (option) => option.text);
const polls = all(".poll");
/** @type {View} */
const FIRST = { state: 0, step: 0, form: "sketch", only: "" };
let view = FIRST;

/**
 * @param {number} step
 * @returns {{ step: number, state: number }} That step, and the state in which it leaves the machine.
 */
function at(step) {
  return { step, state: Number(polls[step].dataset.after) };
}

/** @returns {HTMLElement | undefined} The poll that is shown, unless the trace has been left. */
function shownPoll() {
  return polls.length > 0 && at(view.step).state === view.state ? polls[view.step] : undefined;
}

/**
 * Lights the state wherever it appears. After a poll, lights its edges too, and only its own exit.
 * @returns {void}
 */
function light() {
  const { edges = "", endedFrom = "" } = shownPoll()?.dataset ?? {};
  const isOwn = (/** @type {HTMLElement} */ { dataset }) =>
    !endedFrom || !dataset.from || dataset.from.split(" ").includes(endedFrom);
  moveClass("chosen", all(`[data-state~="${view.state}"]`).filter(isOwn));
  const taken = new Set(edges.split(" "));
  moveClass("taken", all(".edge").filter(({ dataset }) => taken.has(dataset.edge ?? "")));
  moveClass("onward", shownPoll() ? [] : all(`[data-edge^="${view.state}-"]`));
  moveClass("ended", all(`:is(.node, .arm, .await)[data-state~="${endedFrom}"]`));
}

/** @returns {void} */
function showFooter() {
  if (polls.length === 0) return;
  const shown = shownPoll();
  for (const poll of polls) poll.hidden = poll !== shown;
  one("#left").hidden = shown !== undefined;
  one("#resume").textContent = view.step > 0 ? `Return to poll ${polls[view.step].dataset.number}` : "Return to its start";
  one("#back").toggleAttribute("disabled", view.step === 0);
  one("#forward").toggleAttribute("disabled", view.step === polls.length - 1);
}

/** @returns {void} */
function revealChosen() {
  one("#held .pane").scrollTo(0, 0);
  const state = shownPoll()?.dataset.endedFrom || view.state;
  const awaits = all(`.await[data-state~="${state}"]`);
  reveal(Number(state) === 0 ? [one("#source .indent")] : awaits);
  reveal(all(`#${view.form} .arm[data-state="${state}"]`));
  reveal(all(".node.ended"));
  // Of all the exits, the last box of `Done` is the end of the function.
  const boxes = all(".node.chosen");
  reveal((boxes.length > 0 ? boxes : all("svg .chosen")).slice(-1));
}

/**
 * @param {View} wanted
 * @param {string} [notice]
 * @returns {void}
 */
function show(wanted, notice = "") {
  view = wanted;
  menu.selectedIndex = view.state;
  one("#notice").textContent = notice;
  one("#notice").hidden = !notice;
  for (const button of all(".form")) {
    const form = button.getAttribute("value");
    button.setAttribute("aria-pressed", String(form === view.form));
    one(`#${form}`).hidden = form !== view.form;
  }
  moveClass("only", all("section").filter(({ id }) => id === view.only));
  for (const button of all(".enlarge")) {
    button.setAttribute("aria-pressed", String(button.closest(".only") !== null));
  }
  light();
  showFooter();
  revealChosen();
}

/** @returns {string} Such as `#Read`, `#poll-2` or `#Read&left=2&form=expansion&only=diagram`. */
function address() {
  const number = polls[view.step]?.dataset.number;
  const parts = [shownPoll() ? `poll-${number}` : encodeURIComponent(names[view.state])];
  if (!shownPoll() && view.step > 0) parts.push(`left=${number}`);
  if (view.form !== FIRST.form) parts.push(`form=${view.form}`);
  if (view.only) parts.push(`only=${view.only}`);
  return `#${parts.join("&")}`;
}

/** @returns {void} */
function followAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [target = ""] = Array.from(parts).find(([, value]) => !value) ?? [];
  const number = /^poll-(.*)/.exec(target)?.[1];
  const step = polls.findIndex(({ dataset }) => dataset.number === (number ?? parts.get("left")));
  const state = names.indexOf(target);
  const wanted = { ...FIRST, ...(step >= 0 && at(step)), ...(state >= 0 && { state }) };
  if (parts.get("form") === "expansion") wanted.form = "expansion";
  wanted.only = all(".enlarge").map(sectionOf).find((id) => id === parts.get("only")) ?? "";

  let notice = "";
  if (number !== undefined && step < 0) {
    notice = polls.length > 0 ? `The trace has no poll ${number}.` : "This page was made without a trace.";
  } else if (number === undefined && target && state < 0) {
    notice = `The function has no state ${target}.`;
  }
  show(wanted, notice && `${notice} It is shown in state ${names[wanted.state]}.`);
  // A reader begins with the enum.
  if (!target) one("#sketch").scrollTo(0, 0);
}

/**
 * Adds the view to the history, if it is a new one.
 * @returns {void}
 */
function remember() {
  if (address() !== location.hash) history.pushState(null, "", address());
}

/**
 * @param {Element} element
 * @returns {string}
 */
function sectionOf(element) {
  return element.closest("section")?.id ?? "";
}

/**
 * @param {number} by
 * @returns {Partial<View> | undefined}
 */
function stepBy(by) {
  return polls[view.step + by] ? at(view.step + by) : undefined;
}

/**
 * What a click on an element changes.
 * @param {Element} target
 * @returns {Partial<View> | undefined}
 */
function clicked(target) {
  if (target.matches("#back, #forward")) return stepBy(target.id === "back" ? -1 : 1);
  if (target.matches("#resume")) return stepBy(0);
  if (target.matches(".form")) return { form: target.getAttribute("value") ?? "" };
  if (target.matches(".enlarge")) return { only: view.only ? "" : sectionOf(target) };
  const states = target.closest(".await, .arm, .node, .exit")?.getAttribute("data-state");
  const isSelecting = document.getSelection()?.isCollapsed === false && !target.closest("svg");
  return states && !isSelecting ? { state: parseInt(states) } : undefined;
}

/**
 * What a key changes. A presenter's remote control sends the page keys.
 * @param {string} key
 * @returns {Partial<View> | undefined}
 */
function pressed(key) {
  const across = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[key];
  const by = across ?? { ArrowUp: -1, ArrowDown: 1 }[key];
  if (!by) return undefined;
  if (across && polls.length > 0) return stepBy(by) ?? stepBy(0);
  return { state: Math.max(0, Math.min(view.state + by, names.length - 1)) };
}

document.addEventListener("click", (event) => {
  const change = clicked(/** @type {Element} */ (event.target));
  if (!change) return;
  show({ ...view, ...change });
  remember();
});

document.addEventListener("keydown", (event) => {
  const change = pressed(event.key);
  if (!change || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show({ ...view, ...change });
  // Browsers limit how fast the history may grow, so a key that is held adds only where it ends.
  if (event.repeat) document.addEventListener("keyup", remember, { once: true });
  else remember();
});

menu.addEventListener("change", () => {
  show({ ...view, state: menu.selectedIndex });
  remember();
});

one("#theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
});

history.scrollRestoration = "manual";
addEventListener("popstate", followAddress);
followAddress();
