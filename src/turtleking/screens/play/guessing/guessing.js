// Marks a guess as it is tapped, closes the guesses on time, and sends reactions.
import { current, whenShown } from "../../../client/page.js";
import * as deeds from "../../../client/taps/deeds.js";
import * as clock from "../dealt_game/clock.js";

/** @type {import("../../../client/shell.js").Shell} */
let shell;
/** @type {ReturnType<typeof setTimeout>} */
let closing;
let isResting = false;

const screen = () => document.getElementById("guessing");

/** @param {import("../../../client/shell.js").Shell} theShell */
export function start(theShell) {
  shell = theShell;
  clock.keepSet(shell);
  whenShown(closeOnTime);
  addEventListener("clock-set", closeOnTime);
  closeOnTime();
  addEventListener("click", onClick);
}

function closeOnTime() {
  clearTimeout(closing);
  const closes = screen()?.dataset.closes;
  const left = closes && clock.isSet() ? Number(closes) - clock.now() : Infinity;
  screen()?.classList.toggle("too-late", left <= 0);
  if (left > 0 && left < Infinity) closing = setTimeout(closeOnTime, 1000 * left);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const button = /** @type {Element} */ (event.target).closest("button");
  const form = button?.form;
  if (!button || !form?.matches("#guess, #react")) return;
  event.preventDefault();
  const fields = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  fields.set(button.name, button.value);
  const path = `${form.getAttribute("action")}?${fields}`;
  if (form.id === "guess") guess(button, path);
  else react(button, path);
}

/** @param {HTMLButtonElement} button @param {string} path */
async function guess(button, path) {
  if (button.matches("[aria-pressed=true]")) return;
  button.classList.add("sending");
  await deeds.send(path, shell);
  button.classList.remove("sending");
}

/** The server drops a reaction that comes too soon, so the buttons rest for as long.
 * @param {HTMLButtonElement} button @param {string} path */
async function react(button, path) {
  if (isResting) return;
  const seconds = Number(button.form?.dataset.rest);
  const rest = (/** @type {boolean} */ is) => {
    isResting = is;
    button.classList.toggle("sent", is);
    current().classList.toggle("has-reacted", is);
  };
  rest(true);
  // Nothing on this page changes, so it is answered as one that has a socket: with no page.
  await shell.fetchPage({ method: "POST", path, body: new URLSearchParams({ socket: "1" }) });
  setTimeout(rest, 1000 * seconds, false);
}
