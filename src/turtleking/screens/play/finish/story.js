// Shares the evening's story. Plain http has no share sheet, so there it is saved or copied.
import { toast } from "../../../client/notices.js";
import { whenShown } from "../../../client/page.js";
import { onClick } from "../../../client/touches.js";
import { fitTexts, picture } from "./poster.js";

/** Gives false where the phone has no way to. @param {ShareData} what */
async function shared(what) {
  try {
    await navigator.share(what);
    return true;
  } catch (error) {
    return /** @type {Error} */ (error).name === "AbortError";
  }
}

/** @param {import("../../../client/shell.js").Shell} shell */
export function start(shell) {
  whenShown(fitTexts);
  fitTexts();

  onClick("[data-share-picture]", async (/** @type {HTMLElement} */ button) => {
    const file = await picture(`${button.dataset.sharePicture}`);
    if (!(await shared({ files: [file] }))) shell.save(file);
  });

  onClick("[data-share-text]", async (/** @type {HTMLElement} */ button) => {
    const text = /** @type {HTMLTextAreaElement} */ (document.getElementById("story-text"));
    if (await shared({ text: text.value })) return;
    text.closest("details")?.setAttribute("open", "");
    text.select();
    if (document.execCommand("copy")) toast(button.dataset.done);
  });
}
