// Small comforts, each asked for by an attribute in the page.
import { current, whenShown } from "./page.js";
import * as storage from "./storage.js";

export function onClick(selector, action) {
  addEventListener("click", ({ target }) => {
    const element = target.closest(selector);
    if (element) action(element);
  });
}

onClick(".sheet td", (cell) => cell.parentElement.querySelector("th a")?.click());

onClick("[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

onClick("[data-print]", () => print());

// A name is in a text area so that a long one wraps. Enter still saves it.
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("[data-one-line]")) return;
  event.preventDefault();
  event.target.closest("section").querySelector(".primary").click();
});

// "That's me" is kept by name, so that it follows the table into a rematch.
const ME = "turtleking:me";
const nameOf = (id) => document.querySelector(`[data-player="${id}"] .name`)?.textContent;

onClick("[data-me]", (button) => {
  const name = nameOf(button.dataset.me);
  storage.set(ME, storage.get(ME) === name ? null : name);
  markMe(current());
});

function markMe(page) {
  const me = storage.get(ME);
  const mine = [...page.querySelectorAll("[data-player] .name")].find((name) => name.textContent === me);
  const id = mine?.closest("[data-player]").dataset.player;
  for (const part of page.querySelectorAll("[data-player]")) part.classList.toggle("mine", part.dataset.player === id);
  for (const button of page.querySelectorAll("[data-me]")) button.setAttribute("aria-pressed", button.dataset.me === id);
}

function showLocalTimes(page) {
  const times = page.querySelectorAll("time[datetime*=T]");
  if (!times.length) return;
  // Chromium on Linux may say "en-US@posix", which Intl refuses.
  const locale = navigator.languages.find((tag) => tag.startsWith(page.lang))?.split("@")[0] ?? page.lang;
  const moment = new Intl.DateTimeFormat(locale, { dateStyle: "long", timeStyle: "short" });
  for (const time of times) time.textContent = moment.format(new Date(time.dateTime));
}

// Only the phone knows what day it is where the table stands.
function fillInToday(page, fields = "[data-today]") {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  for (const input of page.querySelectorAll(fields)) input.value = local.toISOString().slice(0, 10);
}

// A screen may have been left open overnight.
addEventListener("submit", () => fillInToday(current(), "[data-today][type=hidden]"), { capture: true });

function readFragment(page) {
  const input = page.querySelector("[data-from-fragment]");
  if (input && location.hash) input.value = location.href;
  // Sent before this script has come, the form would lose the link.
  input?.form.querySelector("button").removeAttribute("disabled");
}

/** A follow-up question shows once one of the fields that it names is true. @param {HTMLElement} page */
function showFollowUps(page) {
  const isTrue = (/** @type {string} */ name) => page.querySelector(`[name="${name}"][value="True"]:checked`);
  for (const question of page.querySelectorAll("[data-if-any]")) {
    question.toggleAttribute("hidden", !question.getAttribute("data-if-any")?.split(" ").some(isTrue));
  }
}

addEventListener("input", () => showFollowUps(current()));

for (const touch of [showFollowUps, markMe, showLocalTimes, fillInToday, readFragment]) whenShown(touch);
