// The preview's form, which holds the file, outlives a reload. It is kept in this tab alone, and
// goes when it is imported, when the person goes on to other things, or after an hour.
import { FILE_KEY, KEEP_MS } from "../../../client/forms/drafts.js";
import { current, whenShown } from "../../../client/page.js";
import { ofTab } from "../../../client/storage.js";

// Storing a large file takes a while, so it waits for a pause in the typing.
const AT_REST_MS = 500;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

const forget = () => ofTab.remove(FILE_KEY);

/** @param {string} id */
const formOf = (id) => /** @type {HTMLFormElement | null} */ (current().querySelector(`#${id}`));

function keep() {
  const form = formOf("preview");
  if (!form) return;
  const open = [...form.querySelectorAll("details[open]")].map(({ id }) => id);
  const fields = [...new FormData(form)].filter(([name]) => name !== "today");
  fields.push(["open", open.join(" ")]);
  forget(); // Or an older form would come back, if there is no room for this one.
  ofTab.set(FILE_KEY, { at: Date.now(), fields });
  form.querySelector("#not-kept")?.toggleAttribute("hidden", !ofTab.isUnsaved(FILE_KEY));
  later(forget, KEEP_MS);
}

/** @param {() => void} work @param {number} wait */
function later(work, wait) {
  clearTimeout(timer);
  timer = setTimeout(work, wait);
}

/** If it cannot be sent now, its button stays. @param {HTMLFormElement} form @param {import("../../../client/shell.js").Shell} shell */
async function sendAgain(form, shell) {
  const kept = ofTab.get(FILE_KEY);
  if (!kept || Date.now() - kept.at > KEEP_MS) {
    forget();
    return document.getElementById("gone")?.removeAttribute("hidden");
  }
  if (!form.hidden) return;
  for (const [name, value] of kept.fields)
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.hidden = false;
  form.setAttribute("aria-busy", "true");
  await shell.go("/files", "replace", new FormData(form));
  form.removeAttribute("aria-busy");
}

/** @param {import("../../../client/shell.js").Shell} shell */
export function start(shell) {
  const keepSoon = () => formOf("preview") && later(keep, AT_REST_MS);
  function onShown() {
    const kept = formOf("kept");
    if (kept) sendAgain(kept, shell);
    if (current().dataset.screen === "imported") forget();
    keep();
  }
  for (const type of ["input", "toggle"]) addEventListener(type, keepSoon, { capture: true });
  for (const type of ["pagehide", "popstate"]) addEventListener(type, keep);
  document.addEventListener("visibilitychange", keep);
  whenShown(onShown);
  onShown();
}
