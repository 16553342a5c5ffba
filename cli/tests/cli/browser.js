// @ts-check

/**
 * The elements that are displayed.
 * @param {string} selector
 * @returns {Element[]}
 */
function shown(selector) {
  return Array.from(document.querySelectorAll(selector)).filter((it) => it.checkVisibility());
}

/**
 * @param {string} selector
 * @returns {string[]}
 */
function texts(selector) {
  return shown(selector).map((element) => element.textContent ?? "");
}

/**
 * @param {Element} first
 * @param {Element} second
 * @returns {boolean}
 */
function overlap(first, second) {
  const [a, b] = [first.getBoundingClientRect(), second.getBoundingClientRect()];
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** @returns {Record<string, unknown>} What a viewer sees now. */
function look() {
  const lit = [".await", ".arm", ".node"].flatMap((kind) => shown(`${kind}.chosen`).slice(0, 1));
  const boxes = shown("svg rect");
  return {
    title: document.title,
    source: texts("#source [data-line]").join("\n"),
    node: texts(".node.chosen .name")[0],
    await: texts(".await.chosen").join(""),
    arm: texts(".arm.chosen")[0],
    declared: texts(".value.chosen"),
    holds: texts("#held code.name"),
    poll: texts(".poll").join(),
    edges: shown(".edge.taken").map((edge) => edge.getAttribute("data-edge")).sort(),
    paper: getComputedStyle(document.querySelectorAll("section")[0]).backgroundColor,
    panes: shown("section").map((section) => section.id),
    foreign: document.querySelectorAll("img, main script, [src], [href]").length,
    in_view: lit.every((element) => overlap(element, element.closest(".pane") ?? element)),
    cut_off: shown("#held .pane").some((pane) => pane.scrollWidth > pane.clientWidth),
    overlaps: boxes.filter((a) => boxes.some((b) => a !== b && overlap(a, b))).length,
  };
}

/**
 * Acts on the page, and then replaces it with what was seen.
 * @param {{click?: string, key?: string, form?: string}[]} actions
 * @returns {void}
 */
function report(actions) {
  const seen = [look()];
  for (const { click, key, form } of actions) {
    if (click) shown(click)[0].dispatchEvent(new MouseEvent("click", { bubbles: true }));
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    if (form) Object.assign(shown("#form")[0], { value: form }).dispatchEvent(new Event("change"));
    seen.push(look());
  }
  const output = document.createElement("output");
  output.textContent = JSON.stringify(seen);
  document.body.replaceChildren(output);
}
