// Shows each part of a tournament's TV in its time, by the server's clock, and raises the water.
import { current, whenShown } from "../../../client/page.js";
import * as clock from "../../play/dealt_game/clock.js";
import { takeTurns } from "./turns.js";

// The water glides from one level to the next in this time. See heat/tables.css.
const TICK_SECONDS = 0.25;

/** @type {ReturnType<typeof setTimeout>} */
let timer;
// If the server's clock could not be had, the TV's own is better than an empty screen.
let hasAskedTime = false;

/** @param {string} selector */
const all = (selector) =>
  /** @type {NodeListOf<HTMLElement>} */ (current().querySelectorAll(`.rounds ${selector}`));

/** @param {import("../../../client/shell.js").Shell} shell */
export function start(shell) {
  clock.keepSet(shell);
}

function direct() {
  clearTimeout(timer);
  if (!(current().querySelector(".rounds") && (clock.isSet() || hasAskedTime))) return;
  const now = clock.now();
  for (const part of all("[data-from]")) {
    const { from, until = Infinity } = part.dataset;
    part.classList.toggle("on", Number(from) <= now && now < Number(until));
  }
  for (const grid of all(".on > .small-tables")) takeTurns(grid, now);
  for (const water of all("[data-brim]")) {
    const [began, brim] = [Number(water.dataset.began), Number(water.dataset.brim)];
    const level = (now + TICK_SECONDS - began) / (brim - began);
    water.style.transform = `translateY(${100 - 100 * Math.min(Math.max(level, 0), 1)}%)`;
  }
  timer = setTimeout(direct, 1000 * TICK_SECONDS);
}

whenShown(direct);
addEventListener("clock-set", () => {
  hasAskedTime = true;
  direct();
});
direct();
