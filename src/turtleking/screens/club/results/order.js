// The finishing order, by tapping people in turn. A tap gives the best place that is free, so a
// place that has been taken back goes to whoever is tapped next.
import { whenShown } from "../../../client/page.js";
import { onClick } from "../../../client/touches.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @returns {HTMLButtonElement[]} */
const players = () => Array.from(document.querySelectorAll(".order button"));
/** @param {Element} player */
const fieldOf = (player) => /** @type {HTMLInputElement} */ (player.previousElementSibling);
const isTie = () => byId("tie").getAttribute("aria-pressed") === "true";

/** 0 for someone who has not been tapped. @param {HTMLButtonElement} player */
function placeOf(player) {
  return player.value === byId("king").value ? 1 : Number(fieldOf(player).value);
}

/** The best place that is free, and the one before it, which a tie would share. */
function nextPlaces() {
  const taken = players().map(placeOf).filter(Boolean);
  let free = 1;
  const better = () => taken.filter((place) => place < free);
  while (taken.includes(free) || better().length >= free) free++;
  return { free, shared: Math.max(0, ...better()) };
}

/** @param {HTMLInputElement} field @param {string} value */
function fill(field, value) {
  if (field.value === value) return;
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLButtonElement} player @param {number} place */
function give(player, place) {
  if (place === 1 || placeOf(player) === 1) fill(byId("king"), place === 1 ? player.value : "");
  fill(fieldOf(player), place > 1 ? `${place}` : "");
}

/** @param {boolean} isOn */
function setTie(isOn) {
  byId("tie").setAttribute("aria-pressed", `${isOn}`);
  show();
}

function show() {
  const question = document.getElementById("order-question");
  if (!question) return;
  const { free, shared } = nextPlaces();
  const isDone = players().every(placeOf);
  for (const player of players()) {
    player.setAttribute("aria-pressed", `${placeOf(player) > 0}`);
    player.classList.toggle("first", placeOf(player) === 1);
    player.children[0].textContent = `${placeOf(player) || ""}`;
  }
  byId("finish").hidden = !players().length;
  byId("order-help").hidden = !players().some(placeOf);
  byId("tie").disabled = isDone || shared < 2;
  if (byId("tie").disabled) byId("tie").setAttribute("aria-pressed", "false");
  const { king, next, tie, done } = question.dataset;
  const asked = free === 1 ? king : isDone ? done : isTie() ? tie : next;
  const text = `${asked}`.replace(" #", `\u00a0${isTie() ? shared : free}`);
  // A screen reader says it again whenever it is set.
  if (question.textContent !== text) question.textContent = text;
}

/** Someone who is ticked among the recent players needs no row as well. @param {boolean} mayHide */
function hideRows(mayHide) {
  if (!document.getElementById("order-question")) return;
  const recent = [...document.querySelectorAll("[data-recent]")].map((chip) =>
    chip.getAttribute("data-recent"),
  );
  for (const row of document.querySelectorAll("[data-names] li")) {
    const isRecent = recent.includes(`${row.querySelector("input")?.value}`);
    if (mayHide || !isRecent) row.toggleAttribute("hidden", isRecent);
  }
}

onClick(".order button", (/** @type {HTMLButtonElement} */ player) => {
  const { free, shared } = nextPlaces();
  const isTakenBack = placeOf(player) > 0 && free > 1;
  give(player, isTakenBack ? 0 : isTie() ? shared : free);
  setTie(false);
});
onClick("#tie", () => setTie(!isTie()));
onClick("#start-over", () => {
  for (const player of players()) give(player, 0);
  show();
  players()[0].focus(); // The button has hidden itself.
});
// A row that is being typed in stays, so that nothing moves under a finger.
onClick("[data-recent]", () => hideRows(true));
addEventListener("patched", () => {
  hideRows(false);
  show();
});

export function start() {
  hideRows(true);
  show();
}

whenShown(start);
