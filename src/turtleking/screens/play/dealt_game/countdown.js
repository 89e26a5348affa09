// Counts the seconds to the next deal.
import { whenShown } from "../../../client/page.js";
import * as clock from "./clock.js";

/** @type {ReturnType<typeof setTimeout>} */
let timer;

export function count() {
  clearTimeout(timer);
  const number = /** @type {HTMLElement | null} */ (document.querySelector("[data-countdown]"));
  if (!number) return;
  const left = Math.max(Number(number.dataset.countdown) - clock.now(), 0);
  number.textContent = `${Math.ceil(left)}`;
  if (left) timer = setTimeout(count, 1000 * (left % 1) + 10);
}

whenShown(count);
addEventListener("clock-set", count);
