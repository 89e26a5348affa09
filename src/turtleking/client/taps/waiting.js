// Says which taps wait in the outbox, where the eye is: in the sheet, by the name and beside Undo.

import { showNewest } from "../newest.js";
import { current } from "../page.js";
import { setStatus } from "../status.js";
import * as outbox from "./outbox.js";
import { element, hideOutcomes, showOutcomes } from "./outcomes.js";

// Most answers come sooner, and then no words need flicker.
const MARK_AFTER_MS = 200;

/** For a tap that has just been made. */
export function showWaitingSoon() {
  showResult(waiting());
  setTimeout(showWaiting, MARK_AFTER_MS);
}

export function showWaiting() {
  const [page, line, all] = [current(), waitingLine(), outbox.all()];
  const taps = line ? waiting() : [];
  setStatus({ waiting: all.length ? (all.every(outbox.isStored) ? "stored" : "not stored") : "" });
  showResult(taps);
  for (const mark of page.querySelectorAll("mark.waiting")) mark.remove();
  page.querySelector(".bar")?.classList.toggle("has-waiting", taps.length > 0);
  if (!line || (line.hidden && !taps.length)) return;
  const labels = taps.map(({ label }) => label).reverse();
  line.hidden = !taps.length;
  line.textContent = line.hidden
    ? ""
    : `${line.dataset.heading} (${taps.length}) ${labels.join(" · ")}`;
  for (const tap of taps) markName(tap, `${line.dataset.waiting}`);
}

const waitingLine = () =>
  /** @type {HTMLElement | null} */ (current().querySelector("[data-waiting]"));

const waiting = () => outbox.standing(outbox.ofGame(current().dataset.game));

/** A question closes too, since it takes one answer. @param {outbox.Tap[]} taps */
function showResult(taps) {
  const page = current();
  hideOutcomes(page);
  showOutcomes(page, taps, `${waitingLine()?.dataset.waiting}`);
  page.querySelector("[data-question]")?.toggleAttribute("hidden", taps.length > 0);
  if (taps.length) showNewest();
}

/** @param {outbox.Tap} tap @param {string} word */
function markName(tap, word) {
  const note = document.getElementById(`note-${outbox.drinkOf(tap)?.player}`);
  if (note && !note.querySelector(".waiting"))
    note.prepend(Object.assign(element("mark", word), { className: "waiting" }));
}

// A button lights up as the finger lands, until its deal is on the sheet or is marked as waiting.
addEventListener("pointerdown", ({ target }) => {
  /** @type {Element} */ (target).closest(".taps button")?.classList.add("tapped");
});
for (const type of ["pointerup", "pointercancel"])
  addEventListener(type, () => {
    for (const button of document.querySelectorAll(".tapped"))
      setTimeout(() => button.classList.remove("tapped"), MARK_AFTER_MS);
  });
