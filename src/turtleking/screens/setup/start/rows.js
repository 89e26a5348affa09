// A rematch's form tells whose row each name is in, so that a new name keeps its player's seat.
/** @type {Element[]} */
let before = [];

addEventListener("click", () => (before = [...document.querySelectorAll("[data-names] li")]), {
  capture: true,
});

// Before the draft is saved, which happens as the event bubbles.
addEventListener("input", dropRemoved, { capture: true });

function dropRemoved() {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector("[name=rows]"));
  if (field && before.some((row) => row.isConnected))
    field.value = field.value
      .split("\t")
      .filter((_, at) => before[at]?.isConnected !== false)
      .join("\t");
  before = [];
}
