// What is typed in a form outlives a reload, a refusal and Back. Only the fields that were
// touched are kept, so a draft never overrides what the page itself has to say.
//   data-draft             is for this visit to the screen: a link to it opens a fresh form
//   data-draft="lasting"   is there whichever way one comes back, for an hour
//   data-kept-with="name"  is a hidden field that only makes sense beside that one's value
//   data-first-step        stays in the history when it is sent, so that Back leads to it
//   data-keeps-draft="url" is a later step of that lasting form, whose draft stays until this is sent
//   data-side-trip         is a page that one comes straight back from, so the visit goes on

import { whenShown } from "../page.js";
import * as storage from "../storage.js";
import { addNames } from "./names.js";

const KEY = "turtleking:drafts";
export const FILE_KEY = "turtleking:file";
export const KEEP_MS = 3600_000;

/**
 * @typedef {Record<string, string[]>} Fields
 * @typedef {{ at: number, fields: Fields, was?: Fields }} Draft `was` is what the typing replaced.
 */

/** @returns {Record<string, Draft>} */
const drafts = () =>
  Object.fromEntries(
    Object.entries(storage.get(KEY) ?? {}).filter(([, { at }]) => Date.now() - at < KEEP_MS),
  );

/** @returns {HTMLFormElement | null} */
const draftForm = () => document.querySelector("form[data-draft]");

/** @param {HTMLFormElement} form */
function keyOf(form) {
  return form.dataset.draft === ""
    ? history.state?.visit
    : location.pathname + location.search + location.hash;
}

/** The form on the screen has been sent and taken. */
export function forgetDraft() {
  const form = /** @type {HTMLFormElement | null} */ (
    document.querySelector("form[data-draft], form[data-keeps-draft]")
  );
  if (!form) return;
  const sent = form.dataset.keepsDraft ?? keyOf(form);
  const others = Object.entries(drafts()).filter(([key]) => !key.endsWith(sent));
  storage.set(KEY, Object.fromEntries(others));
}

/** The server has said what someone else saved meanwhile, so the draft may now replace that. */
export function forgetWhatWas() {
  const form = draftForm();
  const all = drafts();
  if (form) delete all[keyOf(form)]?.was;
  storage.set(KEY, all);
}

/** @param {HTMLFormElement | null} form @returns {HTMLInputElement | null | undefined} */
const wasField = (form) => form?.querySelector('input[name="was"]');

addEventListener("input", ({ target }) => {
  const { form, name, type } = /** @type {HTMLInputElement} */ (target);
  if (form?.dataset.draft === undefined || type === "file") return;
  toRestore = toRestore.filter(([waiting]) => waiting !== name);
  const [all, key] = [drafts(), keyOf(form)];
  const fields = { ...all[key]?.fields, [name]: new FormData(form).getAll(name) };
  for (const field of form.querySelectorAll("input"))
    if (field.dataset.keptWith === name) fields[field.name] ??= [field.value];
  const was = { [name]: JSON.parse(wasField(form)?.value || "{}")[name], ...all[key]?.was };
  storage.set(KEY, { ...all, [key]: { at: Date.now(), fields, was } });
});

/** The draft's fields that are not on the page yet, since a preview draws them. @type {[string, string[]][]} */
let toRestore = [];

// What is old is erased, and so is a previewed file once the person has gone on to other things.
addEventListener("pagehide", () => storage.get(KEY) && storage.set(KEY, drafts()));
whenShown(() => {
  if (!/\/files/.test(location.pathname + location.hash)) storage.ofTab.remove(FILE_KEY);
  const form = draftForm();
  const [draft, was] = [form && drafts()[keyOf(form)], wasField(form)];
  if (was?.value) was.value = JSON.stringify({ ...JSON.parse(was.value), ...draft?.was });
  toRestore = Object.entries(draft?.fields ?? {});
  restore();
});
addEventListener("patched", restore);

/** @param {HTMLInputElement | HTMLSelectElement} field @param {string[]} values */
function offers(field, values) {
  if ("options" in field) return [...field.options].some(({ value }) => values.includes(value));
  return field.type !== "radio" || values.includes(field.value);
}

function restore() {
  for (const [name, values] of toRestore.splice(0)) {
    const fields = /** @type {HTMLInputElement[]} */ ([
      ...document.querySelectorAll(`form[data-draft] [name="${name}"]`),
    ]);
    if (!fields.some((field) => offers(field, values))) {
      toRestore.push([name, values]);
      continue;
    }
    if (fields[0].closest("[data-names]")) {
      for (const field of fields.splice(1)) field.closest("li")?.remove();
      fields[0].value = "";
      addNames(values);
    } else if (fields[0].type === "radio") {
      for (const field of fields) field.checked = values.includes(field.value);
    } else {
      fields[0].value = values[0];
    }
    fields[0].dispatchEvent(new Event("input", { bubbles: true }));
  }
}
