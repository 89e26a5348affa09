// Someone with no phone peeks on the stage's device. When their cards or their verdict are gone,
// it is the stage again.
import { whenShown } from "../../../../client/page.js";

/** @param {import("../../../../client/shell.js").Shell} shell */
export function start(shell) {
  let isLeaving = false;
  whenShown(async (page) => {
    const isLent = page.dataset.live === "" && location.href.endsWith("?peek=1");
    if (!isLent || isLeaving || page.querySelector("[data-hand], .verdict")) return;
    isLeaving = true;
    await shell.go(`${page.dataset.path}`, "replace");
    isLeaving = false;
  });
}
