// What the shell has to say. The words come from the page, in its language.
import { current, whenShown } from "./page.js";

const TOAST_MS = 4000;
const byId = (id) => document.getElementById(id);
let toastTimer;

export function notice(text) {
  const line = byId("notice");
  if (line && line.textContent !== text) line.textContent = text;
}

/** Says something for a few seconds: by default, that the server gave no answer. */
export function toast(text) {
  const line = byId("toast");
  line.textContent = text ?? line.dataset.offline;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (line.textContent = ""), TOAST_MS);
}

export function inTouch(yes) {
  notice(yes ? "" : (current().dataset.offline ?? byId("notice")?.dataset.offline));
}

/** Opens a dialog, and gives the value of the button that closed it. */
export function ask(id, page, taps = []) {
  const dialog = byId(id);
  const problem = page?.querySelector("[data-problem]")?.cloneNode(true) ?? dialog.dataset.offline;
  const items = taps.map((tap) => Object.assign(document.createElement("li"), { textContent: tap.label }));
  dialog.querySelector("[data-slot=problem]").replaceChildren(problem);
  dialog.querySelector("[data-slot=taps]").replaceChildren(...items);
  for (const button of dialog.querySelectorAll("[data-for-several]")) button.hidden = taps.length < 2;
  dialog.returnValue = "";
  dialog.showModal();
  dialog.querySelector("[tabindex]")?.focus();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

whenShown((page) => {
  const text = page.querySelector("[data-announce]")?.textContent ?? "";
  const announcer = byId("announcer");
  if (announcer && announcer.textContent !== text) announcer.textContent = text;
});
