// Takes a screen from a tournament's game that is over back to the tournament, which says where
// it belongs next.
import { current, whenShown } from "../../../client/page.js";
import { ofTab } from "../../../client/storage.js";
import * as clock from "../dealt_game/clock.js";

const SAW_PLAYING = "turtleking:saw-playing";
// The tournament in which this phone has a round to come. See tournament/phone/waiting.js.
export const WAITS_FOR = "turtleking:waits-for";
const AGAIN_MS = 3000;
const STOOD_STILL_MS = 120_000;

/** @type {import("../../../client/shell.js").Shell} */
let shell;
/** @type {ReturnType<typeof setTimeout>} */
let timer;

/** @param {import("../../../client/shell.js").Shell} theShell */
export function start(theShell) {
  shell = theShell;
  whenShown(plan);
  addEventListener("clock-set", plan);
  document.addEventListener("visibilitychange", plan);
  plan();
}

function plan() {
  clearTimeout(timer);
  const { game, path = "", live, wayBack, backAt } = current().dataset;
  if (path.startsWith("/t/")) ofTab.remove(SAW_PLAYING);
  if (!wayBack) return;
  if (!backAt) {
    ofTab.set(SAW_PLAYING, game);
    ofTab.remove(WAITS_FOR);
    // Its phone may be gone with the host. The tournament's pages say so, and offer to take over.
    if (live === "/guess") after(STOOD_STILL_MS, () => shell.follow(`${wayBack}/standings`));
  } else if (ofTab.get(SAW_PLAYING) === game) {
    clock.keepSet(shell);
    if (clock.isSet()) after(1000 * (Number(backAt) - clock.now()), () => shell.follow(wayBack));
  } else if (ofTab.get(WAITS_FOR) === wayBack) after(AGAIN_MS, () => followIfBegun(wayBack));
}

/** Someone who looks at an old sheet must not miss the next round. @param {string} path */
async function followIfBegun(path) {
  const { page } = await shell.fetchPage({ method: "GET", path });
  if (page?.dataset.wayBack && current().dataset.backAt) await shell.follow(path);
}

/** It is tried again for as long as the page stays. @param {number} ms @param {() => Promise<void>} go */
function after(ms, go) {
  const mine = setTimeout(async () => {
    await go();
    if (timer === mine && current().dataset.backAt) after(AGAIN_MS, go);
  }, ms);
  timer = mine;
}
