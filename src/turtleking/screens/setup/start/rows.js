// A rematch's form tells whose row each name is in, so that a new name keeps its player's seat.
/** @type {Element[]} */
let before = [];

function noteRows() {
  before = [...document.querySelectorAll("[data-names] li")];
}

addEventListener("click", noteRows, { capture: true });

addEventListener("input", () => {
  const field = /** @type {HTMLInputElement | null} */ (document.querySelector("[name=rows]"));
  const stays = before.splice(0).map((row) => row.isConnected);
  if (!field || !stays.includes(true) || !stays.includes(false)) return;
  const names = field.value.split("\t");
  field.value = names.filter((_, at) => stays[at] !== false).join("\t");
  field.dispatchEvent(new Event("input", { bubbles: true })); // For the form's draft.
});
