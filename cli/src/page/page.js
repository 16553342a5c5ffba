// @ts-check
"use strict";

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(selector) {
  return Array.from(document.querySelectorAll(selector));
}

const menu = /** @type {HTMLSelectElement} */ (all("#states")[0]);
const form = /** @type {HTMLSelectElement} */ (all("#form")[0]);
const polls = all(".poll");
/** @type {number} The step of the trace that is shown; 0 is before the first poll. */
let step = 0;

/**
 * Scrolls the pane that holds some elements, unless they are all in view.
 * @param {HTMLElement[]} elements
 * @returns {void}
 */
function reveal(elements) {
  const pane = elements[0]?.closest(".pane");
  if (!pane) return;
  const view = pane.getBoundingClientRect();
  const first = elements[0].getBoundingClientRect();
  const height = elements[elements.length - 1].getBoundingClientRect().bottom - first.top;
  if (first.top < view.top || first.top + height > view.bottom) {
    pane.scrollTop += first.top - view.top - Math.max(8, (view.height - height) / 2);
  }
  if (first.left < view.left || first.right > view.right) {
    pane.scrollLeft += first.left - view.left - Math.max(0, (view.width - first.width) / 2);
  }
}

/**
 * @param {string} selector
 * @param {string} name
 * @returns {void}
 */
function moveClass(selector, name) {
  for (const element of all(`.${name}`)) element.classList.remove(name);
  for (const element of all(selector)) element.classList.add(name);
}

/**
 * Lights a state's await, its arm, its node and what it holds.
 * @param {number} state
 * @returns {void}
 */
function choose(state) {
  if (state < 0 || state >= menu.length) return;
  menu.selectedIndex = state;
  moveClass(`[data-state~="${state}"]`, "chosen");
  reveal(all(state === 0 ? "#source [data-line]:first-child" : ".await.chosen"));
  all("#held .pane")[0].scrollTop = 0;
  reveal(all(".pane:not([hidden]) .arm.chosen"));
  reveal(all(".node.chosen").slice(0, 1));
}

/**
 * Shows the machine as a poll left it, and the edges that the poll took.
 * @param {number} wanted
 * @returns {void}
 */
function showStep(wanted) {
  if (!polls[wanted]) return;
  polls[step].hidden = true;
  step = wanted;
  polls[step].hidden = false;
  all("#back")[0].toggleAttribute("disabled", step === 0);
  all("#forward")[0].toggleAttribute("disabled", step === polls.length - 1);
  const edges = (polls[step].dataset.edges ?? "").split(" ");
  moveClass(edges.map((edge) => `[data-edge="${edge}"]`).join(), "taken");
  choose(Number(polls[step].dataset.after));
  reveal(all(".edge.taken").slice(-1));
}

/**
 * Opens at `#Read` or at `#poll-2`.
 * @returns {void}
 */
function followAddress() {
  const poll = polls.findIndex((poll) => `#poll-${poll.dataset.number}` === location.hash);
  showStep(poll);
  choose(Array.from(menu.options).findIndex(({ text }) => `#${encodeURI(text)}` === location.hash));
}

document.addEventListener("click", (/** @type {MouseEvent} */ event) => {
  const target = /** @type {Element} */ (event.target);
  const states = target.closest(".await, .arm, .node")?.getAttribute("data-state");
  if (states && document.getSelection()?.isCollapsed !== false) choose(parseInt(states));
  if (target.id === "back") showStep(step - 1);
  if (target.id === "forward") showStep(step + 1);
  if (target.matches(".enlarge")) {
    target.setAttribute("aria-pressed", String(target.getAttribute("aria-pressed") !== "true"));
    choose(menu.selectedIndex);
  }
  if (target.id === "theme") {
    const { style } = document.documentElement;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
  }
});

document.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // A presenter's remote control sends the page keys.
  const across = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
  const by = across ?? { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!by) return;
  event.preventDefault();
  if (across && polls.length > 0) showStep(step + by);
  else choose(menu.selectedIndex + by);
});

menu.addEventListener("change", () => choose(menu.selectedIndex));
form.addEventListener("change", () => {
  for (const [index, pane] of all("#machine .pane").entries()) pane.hidden = index !== form.selectedIndex;
  choose(menu.selectedIndex);
});
addEventListener("hashchange", followAddress);
choose(0);
showStep(0);
followAddress();
