// Finds elements, and brings them into view.
"use strict";

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function all(selector) {
  return Array.from(document.querySelectorAll(selector));
}

/**
 * An element that every page has.
 * @param {string} selector
 * @returns {HTMLElement}
 */
function one(selector) {
  return all(selector)[0];
}

/**
 * Gives a class to these elements, and to no others.
 * @param {string} name
 * @param {Element[]} elements
 * @returns {void}
 */
function moveClass(name, elements) {
  for (const element of all(`.${name}`)) element.classList.remove(name);
  for (const element of elements) element.classList.add(name);
}

/**
 * Scrolls the pane that holds some elements, unless they are all in view. If they do not fit, it
 * shows the first.
 * @param {Element[]} elements
 * @returns {void}
 */
function reveal(elements) {
  const pane = elements[0]?.closest(".pane");
  if (!pane) return;
  const view = pane.getBoundingClientRect();
  const first = elements[0].getBoundingClientRect();
  const height = elements[elements.length - 1].getBoundingClientRect().bottom - first.top;
  /** @type {(start: number, length: number, room: number) => number} */
  const shift = (start, length, room) =>
    start >= 0 && start + length <= room ? 0 : start - Math.max(0, (room - length) / 2);
  pane.scrollBy(
    shift(first.left - view.left, first.width, pane.clientWidth),
    shift(first.top - view.top, height, pane.clientHeight),
  );
}
