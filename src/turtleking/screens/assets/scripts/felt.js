// The pour: fills the glass, and sends a shout as soon as a finger lands.
import * as clock from "./clock.js";
import * as deeds from "./deeds.js";
import { whenShown } from "./page.js";
import * as sound from "./sound.js";
import { onClick } from "./touches.js";

const GLASS_METRES = { normal: 0.11, large: 0.15, extra_large: 0.2 };
const SETTLING_MS = 700;
let shell, clockIsSet, pour, settling, frame;
let shouted = false;

export function start(theShell) {
  shell = theShell;
  whenShown(follow);
  follow();
}

function follow() {
  if (!clockIsSet && document.querySelector("[data-script=felt]")) setClock();
  const shown = document.querySelector("[data-pour]")?.dataset.pour;
  if (shown !== pour) settle();
  pour = shown;
  if (!document.querySelector("[data-cover]")) document.documentElement.classList.remove("covered");
  sound.wake();
  fill();
}

async function setClock() {
  clockIsSet = true;
  clockIsSet = await clock.set(shell);
}

// A finger on its way to one button must not hit whatever has just taken its place.
function settle() {
  const { classList } = document.documentElement;
  shouted = false;
  classList.add("settling");
  clearTimeout(settling);
  settling = setTimeout(() => {
    classList.remove("settling");
    document.querySelector(".alone [data-shout]")?.focus();
  }, SETTLING_MS);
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
  glass.closest(".stage").classList.toggle("counting", now < began);
  glass.querySelector("text").textContent = now < began ? Math.min(Math.ceil(began - now), 3) : "";
  if (flowing && document.querySelector("[data-sound]")) sound.pour((1 - level) * GLASS_METRES[glass.dataset.size]);
  else sound.stop();
  frame = requestAnimationFrame(fill);
}

addEventListener("pointerdown", ({ target, button }) => {
  const turtle = target.closest("[data-shout]");
  if (turtle && button === 0) turtle.form.requestSubmit(turtle);
});

addEventListener("click", (event) => {
  if (event.detail > 0 && event.target.closest("[data-shout]")) event.preventDefault();
});

onClick("[data-cover]", () => document.documentElement.classList.toggle("covered"));

addEventListener("submit", ({ submitter }) => {
  if (!submitter?.matches("[data-shout]")) return;
  shouted = true;
  submitter.classList.add("shouting");
  document.querySelector(".flowing")?.classList.remove("flowing");
});

addEventListener("refused", () => {
  shouted = false;
  document.querySelector("[data-shout].shouting")?.classList.remove("shouting");
  fill();
});

document.addEventListener("visibilitychange", () => {
  const path = document.querySelector("[data-interrupt]")?.dataset.interrupt;
  if (document.hidden && path) deeds.send(path, shell);
  if (!document.hidden) setClock();
});
