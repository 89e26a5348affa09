// Brings a cell into view, and keeps what is being worked on in its place while the page changes.
import { current, whenShown } from "../../../client/page.js";

// After so long without typing, what a mended cell does to a large workbook is worked out too.
const AT_REST_MS = 3000;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let resting;
/** @type {{ field: Element, top: number } | null} */
let held = null;

/** @param {HTMLElement} cell */
function scrollSheetTo(cell) {
  const [sheet, box] = [cell.closest(".typed"), cell.parentElement];
  cell.closest("details")?.setAttribute("open", "");
  if (!sheet || !box) return;
  sheet.scrollTo(box.offsetLeft - sheet.clientWidth / 2, box.offsetTop - sheet.clientHeight / 2);
}

/** A question may settle the fault, so the page does not scroll past one. */
function openWhereAsked() {
  const page = current();
  const cell = document.getElementById(
    page.querySelector(".typed")?.getAttribute("data-opens-at") ?? "",
  );
  page.querySelector("[data-opens-here]")?.scrollIntoView();
  if (!cell) return;
  scrollSheetTo(cell);
  if (!page.querySelector(".questions fieldset, [role=alert]"))
    cell.scrollIntoView({ block: "nearest" });
}

/** A cell that is on the page needs no request. @param {MouseEvent} event */
function leadToCell(event) {
  const button = /** @type {Element} */ (event.target).closest("[data-cell-id]");
  const cell = document.getElementById(button?.getAttribute("data-cell-id") ?? "");
  if (!cell) return;
  event.preventDefault();
  scrollSheetTo(cell);
  cell.focus();
}

/** @param {Event} event */
function onInput({ target }) {
  const field = /** @type {HTMLElement} */ (target);
  const others = current().querySelector("[data-not-for-cells]");
  clearTimeout(resting);
  if (others && "cell" in field.dataset)
    resting = setTimeout(
      () => others.dispatchEvent(new Event("input", { bubbles: true })),
      AT_REST_MS,
    );
}

function hold() {
  const field = document.activeElement;
  const isInForm = field?.matches("#preview input, #preview select");
  held = field && isInForm ? { field, top: field.getBoundingClientRect().top } : null;
}

function putBack() {
  if (held?.field.isConnected) scrollBy(0, held.field.getBoundingClientRect().top - held.top);
}

addEventListener("click", leadToCell);
addEventListener("input", onInput);
addEventListener("patching", hold);
addEventListener("patched", putBack);
whenShown(openWhereAsked);
openWhereAsked();
