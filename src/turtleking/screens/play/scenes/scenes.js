// Plays a page's scenes by the server's clock, so that all screens show the same at once.
import { current, whenShown } from "../../../client/page.js";
import * as sound from "../../../client/sound.js";
import { ofTab } from "../../../client/storage.js";
import { screenWillChange } from "../../../client/taps/guard.js";
import * as clock from "../dealt_game/clock.js";
import { fit, whenResized } from "../dealt_game/fit.js";
import { play } from "./sounds.js";

const SEEN = "turtleking:scenes-seen";
const LATE_FOR_SOUND = 0.6;

/** They lie outside the page, so no update disturbs them.
 * @type {{ id: string, overlay: HTMLElement, began: number, seconds: number } | null} */
let playing = null;
/** @type {ReturnType<typeof setTimeout>} */
let timer;

/** @param {import("../../../client/shell.js").Shell} shell */
export function start(shell) {
  clock.keepSet(shell);
  whenShown(follow);
  addEventListener("clock-set", follow);
  whenResized(fitHands);
  follow();
}

function follow() {
  sound.wake();
  const template = /** @type {HTMLTemplateElement | null} */ (
    current().querySelector("[data-scenes]")
  );
  if (playing && playing.id !== template?.id) end();
  if (playing || !template || template.id === ofTab.get(SEEN)) return;
  const [began, seconds] = [Number(template.dataset.began), Number(template.dataset.seconds)];
  if (!clock.isSet() || clock.now() > began + seconds) return;
  const overlay = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  playing = { id: template.id, overlay, began, seconds };
  // A finger that is still drumming from the shout must not skip it.
  screenWillChange();
  overlay.addEventListener("click", end);
  document.body.append(overlay);
  step();
}

function step() {
  if (!playing) return;
  const now = Math.max(clock.now() - playing.began, 0);
  if (now >= playing.seconds) return end();
  let next = playing.seconds;
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (
    playing.overlay.querySelectorAll("[data-from]")
  )) {
    const [from, until] = [Number(part.dataset.from), Number(part.dataset.until ?? Infinity)];
    const isOn = from <= now && now < until;
    const comes = isOn && !part.matches(".on");
    if (comes && now < from + LATE_FOR_SOUND) play(part.dataset.plays);
    part.classList.toggle("on", isOn);
    if (comes && part.matches("section")) fitHands();
    next = Math.min(next, ...[from, until].filter((moment) => moment > now));
  }
  timer = setTimeout(step, 1000 * (next - now));
}

function fitHands() {
  const hands = playing?.overlay.querySelector(".on > .hands");
  if (hands) fit(/** @type {HTMLElement} */ (hands), 0.15);
}

function end() {
  if (!playing) return;
  clearTimeout(timer);
  ofTab.set(SEEN, playing.id);
  screenWillChange();
  playing.overlay.remove();
  playing = null;
}

// Any key skips, as on a TV's remote, and does nothing to the page underneath.
addEventListener("keydown", (event) => {
  if (playing && ["Enter", " "].includes(event.key)) event.preventDefault();
  end();
});
