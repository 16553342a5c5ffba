// Zooms the diagram, and lets it be dragged. `page.css` gives it its first size, and fits it.
{
  const pane = one("#diagram .pane");
  const svg = one("#diagram svg");
  const fit = one("#fit");
  const width = Number(svg.style.getPropertyValue("--width"));
  const STEP = 1.25;
  const LARGEST = 4;
  const NARROWEST = 20;

  /**
   * Keeps one point of the window where it is: this one, or else the middle of the pane.
   * @param {number} factor
   * @param {{ x: number, y: number }} [point]
   * @returns {void}
   */
  const zoom = (factor, point) => {
    const view = pane.getBoundingClientRect();
    const { x, y } = point ?? { x: view.x + view.width / 2, y: view.y + view.height / 2 };
    const before = svg.getBoundingClientRect();
    fit.setAttribute("aria-pressed", "false");
    svg.style.width = `${Math.max(NARROWEST, Math.min(before.width * factor, width * LARGEST))}px`;
    const after = svg.getBoundingClientRect();
    const scale = after.width / before.width;
    pane.scrollBy(after.x + (x - before.x) * scale - x, after.y + (y - before.y) * scale - y);
  };

  one("#zoom-in").addEventListener("click", () => zoom(STEP));
  one("#zoom-out").addEventListener("click", () => zoom(1 / STEP));
  fit.addEventListener("click", () => {
    fit.setAttribute("aria-pressed", String(fit.getAttribute("aria-pressed") !== "true"));
    svg.style.width = "";
    reveal(all("svg .chosen").slice(0, 1));
  });

  // A pinch on a touchpad arrives as a wheel with the control key.
  pane.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(STEP ** Math.max(-1, Math.min(-event.deltaY / 40, 1)), event);
  });
  pane.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || event.buttons !== 1 || event.target === pane) return;
    pane.scrollBy(-event.movementX, -event.movementY);
  });
}
