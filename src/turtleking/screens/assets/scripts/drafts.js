// What is typed on the start screen outlives a reload, or a look at the rules.
import { addNames } from "./names.js";
import { whenShown } from "./page.js";
import * as storage from "./storage.js";

const KEY = "turtleking:draft";
const KEEP_MS = 3600_000;

export function forgetDraft() {
  if (document.querySelector("[data-draft]")) storage.remove(KEY);
}

addEventListener("input", ({ target: { form } }) => {
  if (!form?.dataset.draft) return;
  storage.set(KEY, { of: form.dataset.draft, at: Date.now(), fields: [...new FormData(form)] });
});

whenShown((page) => {
  const form = page.querySelector("[data-draft]");
  const draft = form && storage.get(KEY);
  if (!draft || draft.of !== form.dataset.draft || Date.now() - draft.at > KEEP_MS) return;
  for (const input of form.querySelectorAll("[data-names] input")) input.value = "";
  for (const [name, value] of draft.fields) {
    if (name === "name") addNames([value]);
    else if (form.elements[name] && name !== "today") form.elements[name].value = value;
  }
  form.elements.limit.dispatchEvent(new Event("input", { bubbles: true }));
});
