// Hands a link or a text to the share sheet. Plain http and Android's chat apps have none.
import { askWith } from "./dialog.js";
import { toast } from "./notices.js";
import { onClick } from "./touches.js";

/** Gives false where the phone has no share sheet for this. @param {ShareData} data */
export async function shared(data) {
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    // The person closed the sheet, or it is still open from an earlier tap.
    return ["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name);
  }
}

/** Gives false if the browser refuses. Plain http has no navigator.clipboard. @param {string} text */
export function copy(text) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const field = document.createElement("textarea");
  Object.assign(field, { value: text, readOnly: true, className: "unseen" });
  field.style.position = "fixed";
  document.body.prepend(field);
  field.select();
  field.setSelectionRange(0, text.length); // iOS selects nothing without this.
  const isCopied = document.execCommand("copy");
  field.remove();
  focused?.focus({ preventScroll: true });
  return isCopied;
}

onClick("[data-share]", async (/** @type {HTMLElement} */ { dataset }) => {
  const text = `${dataset.share}`;
  if (await shared(/^https?:\/\/\S+$/.test(text) ? { url: text } : { text })) return;
  if (copy(text)) toast(dataset.done);
  else askWith("copy-by-hand", text);
});
