// The dealt game: turns the peeked card, fills the glass, and sends a shout as a finger lands.
import * as clock from "./clock.js";
import { count } from "./countdown.js";
import * as deeds from "../../../client/taps/deeds.js";
import { fitStage, whenResized } from "./fit.js";
import { toast } from "../../../client/notices.js";
import { current, whenShown } from "../../../client/page.js";
import * as sound from "../../../client/sound.js";
import { onClick } from "../../../client/touches.js";

const GLASS_METRES = { normal: 0.11, large: 0.15, extra_large: 0.2 };
let shell, pour, frame;
let shouted = false;
/** The hand whose holder has asked, on this page, to see the card. @type {string | null} */
let handInView = null;
/** The page's data when it was last shown. @type {Record<string, string | undefined>} */
let before = {};

const turtleSizes = new ResizeObserver((turtles) => {
  for (const { target, contentRect } of turtles) {
    target.style.setProperty("--width", `${contentRect.width}px`);
    target.style.setProperty("--height", `${contentRect.height}px`);
  }
});

export function start(theShell) {
  shell = theShell;
  clock.keepSet(shell);
  count();
  whenShown(follow);
  whenResized(fitStage);
  follow();
}

function follow() {
  followPour();
  showCard();
  fitStage();
  sayIfCalledOff();
  sound.wake();
  fill();
}

function followPour() {
  turtleSizes.disconnect();
  for (const turtle of document.querySelectorAll(".edge [data-shout]")) turtleSizes.observe(turtle);
  const shown = document.querySelector("[data-pour]")?.dataset.pour;
  if (shown === pour) return;
  pour = shown;
  shouted = false;
  document.querySelector(".alone [data-shout]")?.focus();
}

// A card comes face down, so that neither a reload nor an update shows it to a neighbour.
function showCard() {
  if (document.querySelector("[data-hand]")?.dataset.hand !== handInView) handInView = null;
  document.querySelector("[data-cover]")?.classList.toggle("face-up", handInView !== null);
}

// A deal that ends with no change to the sheet would otherwise vanish without a word.
function sayIfCalledOff() {
  const now = { ...current().dataset };
  const sameSheet = now.path === before.path && now.version === before.version;
  if (sameSheet && "dealing" in before && !("dealing" in now)) toast(before.calledOff);
  before = now;
}

function fill() {
  cancelAnimationFrame(frame);
  const glass = document.querySelector("[data-deadline]");
  if (!glass || shouted) return sound.stop();
  const [began, deadline, now] = [Number(glass.dataset.began), Number(glass.dataset.deadline), clock.now()];
  const level = Math.min(Math.max((now - began) / (deadline - began), 0), 1);
  const flowing = level > 0 && level < 1;
  glass.style.setProperty("--level", level);
  glass.setAttribute("aria-valuenow", Math.floor(10 * level) * 10);
  glass.classList.toggle("flowing", flowing);
  glass.closest(".stage")?.classList.toggle("counting", now < began);
  const [number, left] = [glass.querySelector("[data-count]"), now < began ? `${Math.min(Math.ceil(began - now), 3)}` : ""];
  if (number && number.textContent !== left) number.textContent = left;
  if (flowing && document.querySelector("[data-sound]:not([data-sound=guest])")) sound.pour((1 - level) * GLASS_METRES[glass.dataset.size]);
  else sound.stop();
  frame = requestAnimationFrame(fill);
}

/** @param {HTMLElement} turtle */
function shout(turtle) {
  shouted = true;
  turtle.classList.add("shouting");
  document.querySelector(".flowing")?.classList.remove("flowing");
  deeds.send(turtle.dataset.shout, shell);
}

addEventListener("pointerdown", ({ target, button }) => {
  const turtle = target.closest("[data-shout]");
  if (turtle && button === 0 && !("longPress" in turtle.dataset)) shout(turtle);
});

// A finger has shouted already, as it landed. A key has not, nor has a long press.
addEventListener("click", (event) => {
  const turtle = event.target.closest("[data-shout]");
  if (!turtle) return;
  event.preventDefault();
  if (event.detail === 0) shout(turtle);
});

onClick("[data-hand] button", (card) => {
  handInView = card.matches(".face-up") ? null : card.parentElement.dataset.hand;
  showCard();
});

addEventListener("refused", () => {
  shouted = false;
  document.querySelector("[data-shout].shouting")?.classList.remove("shouting");
  fill();
});

document.addEventListener("visibilitychange", () => {
  const path = document.querySelector("[data-interrupt]")?.dataset.interrupt;
  if (document.hidden && path) deeds.send(path, shell);
});
