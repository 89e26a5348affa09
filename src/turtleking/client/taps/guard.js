// A tap belongs to the screen that the person saw. It is ignored, and shown to be, if what lies
// under the finger has only just come there, or if it repeats the tap before it.
import { clock } from "../clock.js";
import { showIgnored } from "../notices.js";
import { isLongPress } from "./long_press.js";

const PAUSE_MS = 700;
const BOUNCE_MS = 250;
const AT_REST_MS = 100;
const SAME_SPOT_PX = 24;
const CONTROLS = "a, button, summary, label, input, select, textarea, .sheet tbody tr";
// A second tap on one of these is a bounce. A stepper, or a field, may be tapped quickly.
const SENDERS = "a, button:not([type=button]), [aria-pressed]";

/** @typedef {{ name: string, box: DOMRect }} Place */
/** @typedef {"repeated" | "changed" | null} Fault */

/** What was on the screen before each change of the last moment. @type {Set<{ places: Place[] | null }>} */
const before = new Set();
/** @type {Place[]} */
let painted = [];
/** @type {ReturnType<typeof setTimeout>} */
let measuring;
/** @type {{ at: number, x: number, y: number, control: Element | null, name: string | null, sender: string | null, seat?: Element | null } | null} */
let last = null;
/** The verdict on the finger that is down, or undefined if none is. @type {Fault | undefined} */
let pressed;

/** Call this just before the whole screen changes. */
export function screenWillChange() {
  remember(null);
}

/** Call this just before a part of the screen changes. */
export function partWillChange() {
  remember(painted);
}

// Measuring during an update would force a layout, so it is done once the screen has come to rest.
function measureSoon() {
  clock.cancel(measuring);
  measuring = clock.after(AT_REST_MS, () => {
    const controls = document.querySelectorAll(
      "#page :not(th) > a, #page button, #page summary, #page .sheet tbody tr",
    );
    painted = [...controls].map((each) => ({
      name: nameOf(each),
      box: each.getBoundingClientRect(),
    }));
  });
}

/** @param {Place[] | null} places */
function remember(places) {
  const change = { places };
  before.add(change);
  showSettling();
  clock.after(PAUSE_MS, () => {
    before.delete(change);
    showSettling();
  });
}

// A new screen is covered while it settles, so that no field opens a keyboard or a picker.
function showSettling() {
  const state = [...before].some(({ places }) => !places) ? "screen" : "part";
  if (before.size) document.documentElement.dataset.settling = state;
  else delete document.documentElement.dataset.settling;
}

/** Equal for a control and the one that an update puts in its place to do the same. @param {Element} control */
function nameOf(control) {
  const address = control.getAttribute("formaction") ?? control.getAttribute("href");
  const link = control.querySelector("a")?.getAttribute("href");
  return [
    address ?? link,
    control.id,
    control.getAttribute("name"),
    control.getAttribute("value"),
  ].join();
}

/** A player's two buttons count as one, since a thumb may bounce from one to the other. @param {Element | null} control */
function senderOf(control) {
  return control?.matches(SENDERS)
    ? (control.closest("[data-player]")?.getAttribute("data-player") ?? nameOf(control))
    : null;
}

/** On the screen, where a large table has two columns. @param {Element | null} [one] @param {Element | null} [other] */
function areNeighbours(one, other) {
  if (!one || !other) return false;
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  const gap = Math.max(a.top - b.bottom, b.top - a.bottom, a.left - b.right, b.left - a.right);
  return gap < SAME_SPOT_PX;
}

/** @param {Element | null} control @param {MouseEvent} event */
function hasJustCome(control, { clientX: x, clientY: y }) {
  if (document.documentElement.dataset.settling === "screen") return true;
  if (!control?.closest("#page") || control.matches("label, input, select, textarea")) return false;
  const name = nameOf(control);
  // A browser counts a finger that lands just beside a button as on it.
  const near = (/** @type {DOMRect} */ box) =>
    x > box.left - 12 && x < box.right + 12 && y > box.top - 12 && y < box.bottom + 12;
  return [...before].some(
    ({ places }) => !places?.some((place) => place.name === name && near(place.box)),
  );
}

/** @param {MouseEvent} event @param {boolean} byFinger @returns {Fault} */
function judge(event, byFinger) {
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  const [at, x, y] = [clock.timeOf(event), byFinger ? event.clientX : NaN, event.clientY];
  const [name, sender] = [control && nameOf(control), senderOf(control)];
  const seat = control?.matches("[data-tap=deal]") ? control.closest("[data-player]") : null;
  if (last && at - last.at < PAUSE_MS) {
    const hasSlipped = at - last.at < BOUNCE_MS && areNeighbours(seat, last.seat);
    const sameSpot = Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX;
    const isAnother = control !== last.control || name !== last.name;
    if ((sameSpot && isAnother) || (sender && sender === last.sender) || hasSlipped) {
      last.at = at; // A finger that keeps drumming stays ignored.
      return "repeated";
    }
  }
  if (byFinger && hasJustCome(control, event)) return "changed";
  if (control) last = { at, x, y, control, name, sender, seat };
  return null;
}

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function onPress(event) {
  pressed = judge(event, true);
  if (pressed) event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (isLongPress()) return;
  // A click with no finger before it is from the keyboard, a screen reader, a label or a script.
  const fault = pressed === undefined || !event.detail ? judge(event, false) : pressed;
  const changedMeanwhile =
    pressed === null && event.detail && document.documentElement.dataset.settling === "screen";
  pressed = undefined;
  if (!fault && !changedMeanwhile) return;
  stop(event);
  showIgnored(fault ?? "changed", event.detail ? event : null);
}

for (const type of ["shown", "scroll", "resize", "toggle", "animationend"])
  addEventListener(type, measureSoon, { capture: true });
addEventListener("pointerdown", onPress, { capture: true });
addEventListener("mousedown", (event) => pressed && event.preventDefault(), { capture: true });
addEventListener("click", onClick, { capture: true });
// A finger that went on to scroll was no tap.
addEventListener("pointercancel", () => {
  if (pressed === null) last = null;
  pressed = undefined;
});
