// A button with `data-long-press` takes more than a tap. The attribute may say why.
// A keyboard or a screen reader, which cannot stay on a button, presses it twice instead.
import { clock } from "../clock.js";
import { showIgnored } from "../notices.js";

// long_press.css fills the button in the same time.
const PRESS_MS = 700;
const HINT_MS = 2500;
const KEYS = "keys";
const isAndroid = navigator.userAgent.includes("Android");

/** @typedef {{ button: HTMLElement, action: string | null, timer: ReturnType<typeof setTimeout>, isFull?: boolean }} Press */

/** By finger, since several may be down on a shared phone. @type {Map<number | typeof KEYS, Press>} */
const presses = new Map();
/** Whether the next click is that of a finger that has been dealt with here. */
let isFingersClick = false;
let isClicking = false;

/** @param {Event} event @returns {HTMLElement | null} */
const buttonOf = ({ target }) =>
  target instanceof Element ? target.closest("[data-long-press]") : null;

/** Whether this click is the end of a long press, and so no slip of the thumb. */
export const isLongPress = () => isClicking;

/** @param {number | typeof KEYS} finger @param {HTMLElement} button */
function begin(finger, button) {
  const timer = clock.after(PRESS_MS, () => {
    press.isFull = true;
    if (finger !== KEYS) finish(finger);
  });
  /** @type {Press} */
  const press = { button, action: button.getAttribute("formaction"), timer };
  presses.set(finger, press);
  button.classList.add("pressing");
}

/** @param {number | typeof KEYS} finger */
function end(finger) {
  const press = presses.get(finger);
  if (!press) return null;
  presses.delete(finger);
  clock.cancel(press.timer);
  const hasAnother = [...presses.values()].some(({ button }) => button === press.button);
  press.button.classList.toggle("pressing", hasAnother);
  return press.button;
}

/** @param {number | typeof KEYS} finger */
function finish(finger) {
  const button = end(finger);
  for (const [other, press] of presses) if (press.button === button) end(other);
  isClicking = true;
  button?.click();
  isClicking = false;
}

/** @param {HTMLElement} button @param {string} how @param {MouseEvent | null} finger */
function explain(button, how, finger) {
  showIgnored(how, finger, button.dataset.longPress, HINT_MS);
}

/** @param {PointerEvent} event */
function onPress(event) {
  // VoiceOver's tap has no size, and TalkBack's is a mouse with no pressure.
  const isReaders = !event.width || (event.pointerType === "mouse" && !event.pressure && isAndroid);
  const button = isReaders ? null : buttonOf(event);
  isFingersClick = button !== null;
  if (!isReaders) end(KEYS);
  if (button && event.button === 0) begin(event.pointerId, button);
}

/** @param {PointerEvent} event */
function onLift(event) {
  const button = end(event.pointerId);
  if (button) explain(button, "longer", event);
}

/** A finger that slides off has thought better of it. @param {PointerEvent} event */
function onMove({ pointerId, clientX: x, clientY: y }) {
  const box = presses.get(pointerId)?.button.getBoundingClientRect();
  if (box && (x < box.left || x > box.right || y < box.top || y > box.bottom)) end(pointerId);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const [button, byFinger] = [buttonOf(event), isFingersClick && event.detail > 0];
  if (isClicking || !(button || byFinger)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  isFingersClick = false;
  if (byFinger || !button) return;
  const earlier = presses.get(KEYS);
  // Once this click is over, since a button takes no click during its own.
  if (earlier?.button === button && earlier.isFull) return void setTimeout(finish, 0, KEYS);
  // A key that is drummed or kept down starts over.
  end(KEYS);
  begin(KEYS, button);
  explain(button, "again", null);
}

// A press ends with its deal. One that goes on gets back the class that an update took off.
function followPage() {
  for (const [finger, { button, action }] of presses) {
    if (button.isConnected && button.getAttribute("formaction") === action)
      button.classList.add("pressing");
    else end(finger);
  }
}

const FIRST = { capture: true };
addEventListener("pointerdown", onPress, FIRST);
addEventListener("pointermove", onMove, FIRST);
addEventListener("pointerup", onLift, FIRST);
addEventListener("pointercancel", onLift, FIRST);
addEventListener("click", onClick, FIRST);
addEventListener("contextmenu", (event) => isFingersClick && event.preventDefault());
addEventListener("focusout", ({ target }) => target === presses.get(KEYS)?.button && end(KEYS));
addEventListener("shown", followPage);
