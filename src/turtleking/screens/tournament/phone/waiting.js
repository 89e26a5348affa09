// Keeps a cut's result back until the TV has shown it, and notes that a round is to come.
import { current, whenShown } from "../../../client/page.js";
import { ofTab } from "../../../client/storage.js";
import * as clock from "../../play/dealt_game/clock.js";
import { WAITS_FOR } from "../../play/game/way_back.js";

/** @type {ReturnType<typeof setTimeout>} */
let timer;

export function start() {
  whenShown(follow);
  addEventListener("clock-set", follow);
  follow();
}

function follow() {
  const { path, waitsFor } = current().dataset;
  if (path?.startsWith("/t/") && current().dataset.live === "") ofTab.set(WAITS_FOR, waitsFor ?? null);
  tellCut();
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
