// Between rounds: keeps a cut's result back until the TV has shown it, and sees to it that someone
// who looks at the standings or an old sheet does not miss their next game.
import { current, whenShown } from "../../../client/page.js";
import { ofTab } from "../../../client/storage.js";
import * as clock from "../../play/dealt_game/clock.js";
import { WAITS_FOR } from "../../play/game/way_back.js";

/** @type {ReturnType<typeof setTimeout>} */
let timer;
let wasWaiting = false;

/** @param {import("../../../client/shell.js").Shell} shell */
export function start(shell) {
  const follow = () => {
    awaitRound(shell);
    tellCut();
  };
  whenShown(follow);
  addEventListener("clock-set", tellCut);
  follow();
}

/** @param {import("../../../client/shell.js").Shell} shell */
function awaitRound(shell) {
  const { path, live, waitsFor } = current().dataset;
  if (path?.startsWith("/t/") && live === "") ofTab.set(WAITS_FOR, waitsFor ?? null);
  const own = current().querySelector("[data-plays]");
  const plays = own?.getAttribute("data-plays");
  if (wasWaiting && plays === "true") shell.follow(`${own?.getAttribute("href")}`);
  wasWaiting = plays === "false";
}

function tellCut() {
  clearTimeout(timer);
  const waiting = current().querySelector("[data-until-told]");
  if (!waiting || !clock.isSet()) return;
  const left = Number(waiting.getAttribute("data-until-told")) - clock.now();
  if (left > 0) timer = setTimeout(tellCut, 1000 * left);
  waiting.toggleAttribute("hidden", left <= 0);
  for (const part of current().querySelectorAll("[data-once-told]"))
    part.toggleAttribute("hidden", left > 0);
}
