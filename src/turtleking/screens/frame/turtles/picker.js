// Draws the turtle that a picker's fields describe.
const PARTS = ["colour", "shell", "hat"];

/** Such as "red-dots-bow". @param {Element} picker */
export function lookIn(picker) {
  const checked = (/** @type {string} */ part) => picker.querySelector(`[name=${part}]:checked`);
  return PARTS.map((part) => checked(part)?.getAttribute("value")).join("-");
}

/** @param {HTMLElement} picker @param {string} look */
export function show(picker, look) {
  const [colour, shell, hat] = look.split("-");
  [colour, shell, hat].forEach((value, at) => {
    const input = picker.querySelector(`[name=${PARTS[at]}][value=${value}]`);
    /** @type {HTMLInputElement} */ (input).checked = true;
  });
  const turtle = /** @type {SVGElement} */ (picker.querySelector(".preview"));
  for (const part of [picker, turtle]) part.classList.replace(`${picker.dataset.picker}`, colour);
  picker.dataset.picker = colour;
  turtle.querySelector("[href^='#shell']")?.setAttribute("href", `#shell-${shell}`);
  turtle.lastElementChild?.setAttribute("href", `#hat-${hat}`);
}

addEventListener("input", ({ target }) => {
  const picker = /** @type {Element} */ (target).closest("[data-picker]");
  if (picker) show(/** @type {HTMLElement} */ (picker), lookIn(picker));
});
