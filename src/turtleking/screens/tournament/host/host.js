// The host's screen: minutes that pass, two taps that swap seats, and the way to one's own table.
import { current, whenShown } from "../../../client/page.js";
import { send } from "../../../client/taps/deeds.js";
import { onClick } from "../../../client/touches.js";
import * as clock from "../../play/dealt_game/clock.js";

const TICK_MS = 5000;

/** @type {import("../../../client/shell.js").Shell} */
let shell;
/** The id of the seat's button that was tapped first. @type {string | null} */
let picked = null;
/** @type {{ page?: HTMLElement, game?: string }} */
let before = {};

/** @param {import("../../../client/shell.js").Shell} theShell */
export function start(theShell) {
  shell = theShell;
  whenShown(follow);
  follow(current());
  addEventListener("clock-set", showMinutes);
  setInterval(showMinutes, TICK_MS);
  onClick("[data-entrant]", pick);
}

/** Only a round that begins while this is open takes the host away. @param {HTMLElement} page */
function follow(page) {
  const game = page.dataset.ownGame;
  const isSameVisit = page === before.page;
  if (isSameVisit && game && game !== before.game) shell.follow(`/g/${game}`);
  if (!(isSameVisit && page.querySelector("[data-swap]"))) picked = null;
  before = { page, game };
  showMinutes();
  showPicked();
}

// The server draws the page only when something changes, which at a stuck table is never.
function showMinutes() {
  for (const line of document.querySelectorAll("[data-since]")) {
    const minutes = Math.floor((clock.now() - Number(line.getAttribute("data-since"))) / 60);
    const isDue = clock.isSet() && minutes >= Number(line.getAttribute("data-after"));
    line.toggleAttribute("hidden", !isDue);
    const number = line.querySelector("b");
    if (number && isDue) number.textContent = `${minutes}`;
  }
}

/** @param {HTMLElement} seat */
function pick(seat) {
  const [one, other] = [picked ? document.getElementById(picked)?.dataset : null, seat.dataset];
  const action = document.querySelector("[data-swap]")?.getAttribute("data-swap");
  if (one && one.at !== other.at) {
    picked = null;
    const seats = `one=${one.entrant}&one-at=${one.at}&other=${other.entrant}&other-at=${other.at}`;
    send(`${action}&${seats}`, shell);
  } else picked = picked === seat.id ? null : seat.id;
  showPicked();
}

function showPicked() {
  for (const seat of document.querySelectorAll("[data-entrant]"))
    seat.setAttribute("aria-pressed", `${seat.id === picked}`);
}
