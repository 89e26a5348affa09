// The time in seconds as the server has it, so that all screens show the same level and scene.
import { current, whenShown } from "../../../client/page.js";

const SAMPLES = 3;
/** @type {number | null} */
let offset = null;
/** @type {import("../../../client/shell.js").Shell | undefined} */
let shell;
let isAsking = false;

const isOwn = () => "fromPhone" in current().dataset;

export const now = () => Date.now() / 1000 + (isOwn() ? 0 : (offset ?? 0));
export const isSet = () => isOwn() || offset !== null;

/** @param {import("../../../client/shell.js").Shell} theShell */
export function keepSet(theShell) {
  if (shell) return;
  shell = theShell;
  const setIfNeeded = () => isSet() || current().dataset.live === undefined || set(theShell);
  whenShown(setIfNeeded);
  document.addEventListener("visibilitychange", () => document.hidden || isOwn() || set(theShell));
  setIfNeeded();
}

/** The quickest answer says most. @param {import("../../../client/shell.js").Shell} shell */
async function set({ fetchPage }) {
  if (isAsking) return;
  isAsking = true;
  let quickest = Infinity;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const asked = Date.now();
    const theirs = Number((await fetchPage({ method: "GET", path: "/now" })).text);
    const took = Date.now() - asked;
    if (theirs && took < quickest) [quickest, offset] = [took, theirs - (asked + took / 2) / 1000];
  }
  isAsking = false;
  dispatchEvent(new Event("clock-set"));
}
